package configs

import (
	"fmt"
	"slices"
	"strings"
)

// Warning is something in a file that the game takes differently from how it was surely meant.
type Warning struct {
	File    string `json:"file"`
	Line    int    `json:"line"`    // from 1; 0 if it is about no one line
	Message string `json:"message"` // the cause and the cure
	Fixes   []Fix  `json:"-"`       // the likeliest first
}

// String gives the warning as "file:line: message", leaving out what is not known.
func (w Warning) String() string {
	switch {
	case w.File == "":
		return w.Message
	case w.Line == 0:
		return w.File + ": " + w.Message
	default:
		return fmt.Sprintf("%s:%d: %s", w.File, w.Line, w.Message)
	}
}

// Fix is an edit that cures a warning.
type Fix struct {
	Label string       // a few words for a button
	Apply func() *File // returns the file that was warned of, edited
}

// maxWarnings keeps a large file of some other kind from burying the reader.
const maxWarnings = 100

// Warnings lists the traps in the file, in order of line, up to about a hundred.
func (f *File) Warnings() []Warning {
	warnings := f.oldSectionWarnings()
	blockedHeader := -1
	for i, l := range f.lines {
		if len(warnings) >= maxWarnings {
			break
		}
		switch {
		case l.kind == skippedLine:
			warnings = append(warnings, f.skippedLineWarnings(i)...)
		case l.kind != entryLine:
		case forbidden(l.section):
			if blockedHeader != l.header {
				blockedHeader = l.header
				warnings = append(warnings, f.forbiddenSectionWarning(i))
			}
		case forbidden(l.key):
			warnings = append(warnings, f.forbiddenKeyWarning(i))
		default:
			warnings = append(warnings, f.entryWarnings(i)...)
		}
	}
	if !f.HasSettings() && len(warnings) == 0 {
		warnings = append(warnings, f.warn(0,
			"the file holds none of PowerTransmitterPlus's settings, so the defaults apply; open "+FileName+", or add them",
			Fix{"Add the settings", f.withMissingKeys}))
	}
	slices.SortStableFunc(warnings, func(a, b Warning) int { return a.Line - b.Line })
	return warnings
}

func (f *File) warn(index int, message string, fixes ...Fix) Warning {
	return Warning{File: f.name, Line: index + 1, Message: message, Fixes: fixes}
}

func (f *File) commentOutFix(index int) Fix {
	return Fix{"Comment it out", func() *File { return f.commentOut(index) }}
}

// entryWarnings looks at a line that the game takes as a key and a value.
func (f *File) entryWarnings(index int) []Warning {
	l := f.lines[index]
	key, ok := meantKey(l.key)
	switch {
	case !ok:
		return nil
	case f.source[key] == index:
		return f.valueWarnings(index, key)
	case l.key != key.String() || l.section != table[key].Section && !l.inOldSection(key):
		return []Warning{f.misplacedWarning(index, key)}
	case f.source[key] >= 0 && l.section == f.lines[f.source[key]].section && l.value != f.lines[f.source[key]].value:
		return []Warning{f.warn(index,
			fmt.Sprintf("%s is set again on line %d, and the game takes the last; keep only one", key, f.source[key]+1),
			f.commentOutFix(index))}
	}
	return nil
}

// meantKey finds the setting that a name is a slip for. Other languages' comments are meant to be ignored.
func meantKey(name string) (Key, bool) {
	if name == "" || strings.HasPrefix(name, ";") || strings.HasPrefix(name, "//") {
		return 0, false
	}
	key, edits := nearestKey(name)
	return key, edits <= 2
}

func (f *File) valueWarnings(index int, key Key) []Warning {
	value := f.lines[index].value
	write := func(text string) Fix {
		return Fix{"Write " + text, func() *File { return f.replaceValue(index, text) }}
	}
	if err := key.check(value); err != nil {
		meant, ok := key.meant(value)
		if !ok {
			meant = table[key].Default
		}
		return []Warning{f.warn(index, err.Error(), write(meant))}
	}
	if used, rule := f.settings.limited(key); rule != "" {
		text := FormatNumber(used)
		return []Warning{f.warn(index,
			fmt.Sprintf("%s is %s, which the mod takes as %s; write %s", key, quote(value), text, rule), write(text))}
	}
	return nil
}

// limited returns the value that the mod uses in place of one outside its limits, and those limits.
func (s Settings) limited(key Key) (used float32, rule string) {
	switch number := s.Number(key); {
	case key == BeamWidth && number <= 0:
		return s.Look.Width(), "a width above 0"
	case key == EmissionIntensity && number <= 0:
		return s.Look.Gain(), "a small number above 0 for a dim beam"
	case key == StripeWavelength && number < minWavelengthMetres:
		return s.Look.Wavelength(), "that or more"
	case key == TroughBrightness && number != s.Look.TroughLevel():
		return s.Look.TroughLevel(), "a number from 0 to 1"
	}
	return 0, ""
}
