package configs

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// Warnings about where a value stands and what it is called, rather than about the value.

const forbiddenCharacters = "\t=\\\"'[]"

var (
	// Text pasted from a chat or another file can bring invisible characters with it.
	spoiltHeader = regexp.MustCompile(`^[\s\p{Cf}]*\[([^\]]*)\]?[\s\p{Cf}]*(.*)$`)
	noEquals     = regexp.MustCompile(`^(.+?)\s*(?::\s*|\s)(\S+)$`)
)

// forbidden reports whether BepInEx throws on a key or section of this name.
func forbidden(name string) bool {
	return strings.ContainsAny(name, forbiddenCharacters) || name != strings.TrimSpace(name)
}

func (f *File) forbiddenKeyWarning(index int) Warning {
	l := f.lines[index]
	fix := f.commentOutFix(index)
	if key, ok := meantKey(l.key); ok {
		fix = f.moveFix(index, key, l.value)
	}
	character := l.key[strings.IndexAny(l.key, forbiddenCharacters)]
	return f.warn(index, fmt.Sprintf("the key %s holds %q, which stops the mod from loading; remove it, or start the line with #",
		quote(l.key), character), fix)
}

// forbiddenSectionWarning is given at the section's first key, which is where BepInEx throws.
func (f *File) forbiddenSectionWarning(index int) Warning {
	l := f.lines[index]
	allowed := strings.TrimSpace(strings.Map(func(r rune) rune {
		if strings.ContainsRune(forbiddenCharacters, r) {
			return -1
		}
		return r
	}, l.section))
	return f.warn(index, fmt.Sprintf("the section name %s on line %d has outer spaces or a forbidden character, which stops the mod from loading; write %s",
		quote(l.section), l.header+1, quote("["+allowed+"]")), f.renameSectionFix(l.header, allowed))
}

func (f *File) renameSectionFix(header int, section string) Fix {
	return Fix{"Correct the section", func() *File { return f.replace(header, "["+section+"]") }}
}

// moveFix makes a line that the game ignores count.
func (f *File) moveFix(index int, key Key, value string) Fix {
	return Fix{"Use this value", func() *File {
		if f.lines[index].section == table[key].Section && f.source[key] < 0 {
			return f.replace(index, key.String()+" = "+value)
		}
		return f.commentOut(index).put(key, value)
	}}
}

func (f *File) misplacedWarning(index int, key Key) Warning {
	l, section := f.lines[index], table[key].Section
	fixes := []Fix{f.moveFix(index, key, l.value), f.commentOutFix(index)}
	var message string
	switch {
	case l.key != key.String() && l.section == section:
		message = fmt.Sprintf("the game ignores %s, as case and spelling must be exact; write %s", quote(l.key), key)
	case l.key != key.String():
		message = fmt.Sprintf("the game ignores %s, as case, spelling and section must be exact; write %s under [%s]", quote(l.key), key, section)
	case l.header < 0:
		message = fmt.Sprintf("the game ignores %s, as it is in no section; put it under [%s]", key, section)
	case plainName(l.section) == plainName(section):
		message = fmt.Sprintf("the game ignores %s, as the section %s on line %d must have the exact case and spacing; write [%s]",
			key, quote(l.section), l.header+1, section)
		fixes = []Fix{f.renameSectionFix(l.header, section)}
	default:
		message = fmt.Sprintf("the game ignores %s in the section %s; move it under [%s]", key, quote(l.section), section)
	}
	return f.warn(index, message, fixes...)
}

// skippedLineWarnings looks for a header or a setting in a line that the game passes over in silence.
func (f *File) skippedLineWarnings(index int) []Warning {
	text := strings.TrimSpace(f.lines[index].text)
	if parts := spoiltHeader.FindStringSubmatch(text); parts != nil && isModSection(parts[1]) {
		header := "[" + parts[1] + "]"
		return []Warning{f.warn(index,
			fmt.Sprintf("%s is not a section header to the game, so the keys below stay in the section before; write %s alone, with any comment on its own line", quote(text), header),
			Fix{"Correct the header", func() *File {
				if parts[2] == "" {
					return f.replace(index, header)
				}
				return f.replace(index, header).insert(index, asComment(parts[2]))
			}})}
	}
	if parts := noEquals.FindStringSubmatch(text); parts != nil {
		if key, ok := meantKey(parts[1]); ok {
			return []Warning{f.warn(index, fmt.Sprintf("the game skips %s, as it has no =; write %s = %s", quote(text), key, key.advice(parts[2])),
				f.moveFix(index, key, parts[2]), f.commentOutFix(index))}
		}
	}
	return nil
}

func isModSection(name string) bool {
	return name != "" && slices.ContainsFunc(table[:], func(r row) bool { return r.Section == name || r.oldSection == name })
}

func (l line) inOldSection(key Key) bool {
	return l.kind == entryLine && l.key == key.String() && l.section != "" && l.section == table[key].oldSection
}

// oldSectionWarnings gives one warning for each section from before mod 1.3.0 that still holds a setting.
func (f *File) oldSectionWarnings() []Warning {
	var warnings []Warning
	var sections []string
	for _, index := range f.oldEntries() {
		l := f.lines[index]
		if slices.Contains(sections, l.section) {
			continue
		}
		sections = append(sections, l.section)
		if f.oldLayout {
			warnings = append(warnings, f.warn(l.header,
				fmt.Sprintf("[%s] is an old section: its values are shown here, but the mod has ignored it since 1.3.0; move them to [%s%[1]s]", l.section, serverPrefix),
				Fix{"Move the values", f.withSectionsRenamed}))
			continue
		}
		warnings = append(warnings, f.warn(l.header,
			fmt.Sprintf("[%s] is an old section, ignored since mod 1.3.0; remove it, or move its values to [%s%[1]s]", l.section, serverPrefix),
			Fix{"Drop the old values", func() *File { return f.withoutOldSection(l.section) }},
			Fix{"Use the old values", func() *File { return f.withOldSectionMoved(l.section) }}))
	}
	return warnings
}

func (f *File) oldEntries() []int {
	var indexes []int
	keys := Keys()
	for i, l := range f.lines {
		if slices.ContainsFunc(keys, l.inOldSection) {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// withSectionsRenamed renames all the old sections together, since one current section would hide the rest.
func (f *File) withSectionsRenamed() *File {
	lines := slices.Clone(f.lines)
	for _, index := range f.oldEntries() {
		lines[lines[index].header].text = "[" + serverPrefix + lines[index].section + "]"
	}
	return f.withLines(lines)
}

func (f *File) withoutOldSection(section string) *File {
	return f.commentOut(slices.DeleteFunc(f.oldEntries(), func(i int) bool { return f.lines[i].section != section })...)
}

func (f *File) withOldSectionMoved(section string) *File {
	moved := f.withoutOldSection(section)
	for _, key := range Keys() {
		if index := f.lastEntry(section, key); index >= 0 && table[key].oldSection == section {
			moved = moved.put(key, f.lines[index].value)
		}
	}
	return moved
}
