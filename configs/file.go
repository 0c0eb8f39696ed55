package configs

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// FileName is what the mod calls its file, in the folder BepInEx/config.
const FileName = "net.powertransmitterplus.cfg"

// MaxFileBytes is the size of the largest file that Read takes.
const MaxFileBytes = 1 << 20

// File is a config with every byte kept. It never changes: an edit returns a new File.
type File struct {
	name  string
	mark  *byteOrderMark // nil for none
	lines []line
	// oldLayout says that no section has a current name, so the names from before mod 1.3.0 are read.
	oldLayout bool
	// source holds, for each setting, the index of the line that gives its value, or -1.
	source   [len(table)]int
	settings Settings
}

type byteOrderMark struct {
	bytes    string
	encoding encoding.Encoding
}

// UTF-8 is not decoded, so that bytes which are not valid in it survive an edit.
var marks = [...]byteOrderMark{
	{"\xEF\xBB\xBF", encoding.Nop},
	{"\xFF\xFE", unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)},
	{"\xFE\xFF", unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)},
}

type lineKind uint8

const (
	skippedLine lineKind = iota // blank, or fits no rule
	commentLine
	headerLine
	entryLine
)

type line struct {
	text, end  string
	kind       lineKind
	header     int // index of the header in force, or -1
	section    string
	key, value string
}

// Read parses a config by BepInEx's rules. The name is for messages. Whatever the
// game would get through is a warning; only what is not a config at all is an error.
func Read(name string, r io.Reader) (*File, error) {
	data, err := io.ReadAll(io.LimitReader(r, MaxFileBytes+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(data) > MaxFileBytes {
		return nil, fmt.Errorf("%s: the file is over the limit of 1 MiB for a config; open the mod's %s", name, FileName)
	}
	var mark *byteOrderMark
	text := data
	for i := range marks {
		if body, ok := bytes.CutPrefix(data, []byte(marks[i].bytes)); ok {
			mark = &marks[i]
			text, _ = mark.encoding.NewDecoder().Bytes(body) // damage decodes to U+FFFD, and is caught below
		}
	}
	file := parseText(name, mark, string(text))
	if !bytes.Equal(file.Bytes(), data) {
		return nil, fmt.Errorf("%s: the file's UTF-16 text is cut off or damaged; save it again as UTF-8", name)
	}
	if bytes.IndexByte(text, 0) >= 0 && !file.HasSettings() {
		return nil, fmt.Errorf("%s: the file is binary, UTF-32, or UTF-16 with no byte-order mark; save the config as UTF-8", name)
	}
	return file, nil
}

func parseText(name string, mark *byteOrderMark, text string) *File {
	f := &File{name: name, mark: mark, lines: parseLines(text), oldLayout: true, settings: Default()}
	for _, l := range f.lines {
		if l.kind == headerLine && strings.HasPrefix(l.section, serverPrefix) {
			f.oldLayout = false
		}
	}
	for _, key := range Keys() {
		section := table[key].Section
		if f.oldLayout && table[key].oldSection != "" {
			section = table[key].oldSection
		}
		if f.source[key] = f.lastEntry(section, key); f.source[key] >= 0 {
			f.settings.read(key, f.lines[f.source[key]].value)
		}
	}
	return f
}

func parseLines(text string) []line {
	lines := make([]line, 0, 1+max(strings.Count(text, "\n"), strings.Count(text, "\r")))
	header, section := -1, ""
	for text != "" {
		l := line{text: text}
		if i := strings.IndexAny(text, "\r\n"); i >= 0 {
			l.text, l.end = text[:i], text[i:i+1]
			if strings.HasPrefix(text[i:], "\r\n") {
				l.end = "\r\n"
			}
		}
		text = text[len(l.text)+len(l.end):]

		trimmed := strings.TrimSpace(l.text)
		switch key, value, hasEquals := strings.Cut(trimmed, "="); {
		case strings.HasPrefix(trimmed, "#"):
			l.kind = commentLine
		case strings.HasPrefix(trimmed, "[") && strings.HasSuffix(trimmed, "]"):
			l.kind, header, section = headerLine, len(lines), trimmed[1:len(trimmed)-1]
		case hasEquals:
			l.kind, l.key, l.value = entryLine, strings.TrimSpace(key), strings.TrimSpace(value)
		}
		l.header, l.section = header, section
		lines = append(lines, l)
	}
	return lines
}

// lastEntry returns the index of the line that wins for a key in a section, or -1.
func (f *File) lastEntry(section string, key Key) int {
	for i := len(f.lines) - 1; i >= 0; i-- {
		if l := &f.lines[i]; l.kind == entryLine && l.section == section && l.key == key.String() {
			return i
		}
	}
	return -1
}

// HasSettings reports whether the mod would find any of its settings in the file.
func (f *File) HasSettings() bool {
	return slices.ContainsFunc(f.source[:], func(index int) bool { return index >= 0 })
}

// Name returns the name that messages give the file.
func (f *File) Name() string { return f.name }

// Named returns the same contents under another name.
func (f *File) Named(name string) *File {
	named := *f
	named.name = name
	return &named
}

// Settings returns the values that the mod would hold after reading the file.
func (f *File) Settings() Settings { return f.settings }

// Bytes returns the file's contents, in the encoding that it was read in.
func (f *File) Bytes() []byte {
	text := []byte(joinLines(f.lines))
	if f.mark == nil {
		return text
	}
	body, _ := f.mark.encoding.NewEncoder().Bytes(text) // each of these encodings holds all of Unicode
	return append([]byte(f.mark.bytes), body...)
}

func joinLines(lines []line) string {
	var text strings.Builder
	for _, l := range lines {
		text.WriteString(l.text)
		text.WriteString(l.end)
	}
	return text.String()
}
