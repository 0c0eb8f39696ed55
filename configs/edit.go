package configs

import (
	"runtime"
	"slices"
	"strings"
	"unicode"
)

// New returns a file that holds the defaults, laid out as BepInEx would on this system.
func New(name string) *File {
	f := parseText(name, nil, "").insert(0,
		"## Settings file was created by Beamscope for plugin PowerTransmitterPlus v1.9.0",
		"## Plugin GUID: net.powertransmitterplus")
	f = f.withMissingKeys()
	return f.insert(len(f.lines), "")
}

// Set returns the file with one value changed and every other byte kept. It changes
// the last of duplicates, adds a missing key or section, and refuses what Settings.With
// refuses. A file with only the sections from before mod 1.3.0 first has its values
// copied to the current ones, as they would otherwise stop being read.
func (f *File) Set(key Key, text string) (*File, error) {
	text = strings.TrimSpace(text)
	if err := key.check(text); err != nil {
		return nil, err
	}
	if table[key].Kind == Boolean {
		text = strings.ToLower(text)
	}
	return f.put(key, text), nil
}

// SetLook returns the file with those of the six visual settings changed that differ from the look's.
func (f *File) SetLook(look Look) (*File, error) {
	want := f.settings
	want.Look = look
	for _, key := range f.settings.Differences(want) {
		var err error
		if f, err = f.Set(key, want.Text(key)); err != nil {
			return nil, err
		}
	}
	return f, nil
}

// put writes text as a setting's value in its current section.
func (f *File) put(key Key, text string) *File {
	if old := f; old.oldLayout && strings.HasPrefix(table[key].Section, serverPrefix) {
		for _, other := range Keys() {
			if table[other].oldSection != "" && old.source[other] >= 0 {
				f = f.addEntry(other, old.lines[old.source[other]].value)
			}
		}
	}
	if f.source[key] < 0 {
		return f.addEntry(key, text)
	}
	return f.replaceValue(f.source[key], text)
}

func (f *File) withMissingKeys() *File {
	for _, key := range Keys() {
		if f.source[key] < 0 {
			f = f.put(key, table[key].Default)
		}
	}
	return f
}

// replaceValue keeps the spacing around a value. A remark after the old value moves to its own line above.
func (f *File) replaceValue(index int, value string) *File {
	l := f.lines[index]
	name, rest, _ := strings.Cut(l.text, "=")
	after := strings.TrimLeftFunc(rest, unicode.IsSpace)
	f = f.replace(index, name+"="+rest[:len(rest)-len(after)]+value+after[len(l.value):])
	if _, comment := splitComment(l.value); comment != "" {
		f = f.insert(index, asComment(comment))
	}
	return f
}

// addEntry adds a setting after the last entry of its section, or in a new section at the end.
func (f *File) addEntry(key Key, value string) *File {
	info := table[key].Info
	entry := []string{
		"",
		"## " + info.Help,
		"# Setting type: " + [...]string{Boolean: "Boolean", Number: "Single", Color: "String"}[info.Kind],
		"# Default value: " + info.Default,
		info.Name + " = " + value,
	}
	for i, l := range slices.Backward(f.lines) {
		if l.section == info.Section && (l.kind == entryLine || l.kind == headerLine) {
			return f.insert(i+1, entry...)
		}
	}
	header := []string{"[" + info.Section + "]"}
	if n := len(f.lines); n > 0 && strings.TrimSpace(f.lines[n-1].text) != "" {
		header = slices.Insert(header, 0, "")
	}
	return f.insert(len(f.lines), append(header, entry...)...)
}

// insert adds lines before an index, ended as their neighbours are.
func (f *File) insert(index int, texts ...string) *File {
	end := f.lineEndNear(index)
	lines := slices.Clone(f.lines[:index])
	if index > 0 {
		lines[index-1].end = end
	}
	for _, text := range texts {
		lines = append(lines, line{text: text, end: end})
	}
	return f.withLines(append(lines, f.lines[index:]...))
}

func (f *File) lineEndNear(index int) string {
	for i := max(index-1, 0); i >= 0 && i < len(f.lines); i-- {
		if f.lines[i].end != "" {
			return f.lines[i].end
		}
	}
	if runtime.GOOS == "windows" {
		return "\r\n"
	}
	return "\n"
}

func (f *File) replace(index int, text string) *File {
	lines := slices.Clone(f.lines)
	lines[index].text = text
	return f.withLines(lines)
}

// commentOut turns lines into comments, so that a fix never deletes what a person wrote.
func (f *File) commentOut(indexes ...int) *File {
	lines := slices.Clone(f.lines)
	for _, i := range indexes {
		lines[i].text = asComment(lines[i].text)
	}
	return f.withLines(lines)
}

func asComment(text string) string {
	if strings.HasPrefix(text, "#") {
		return text
	}
	return "# " + text
}

func (f *File) withLines(lines []line) *File { return parseText(f.name, f.mark, joinLines(lines)) }
