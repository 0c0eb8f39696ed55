package tomltree

import "bytes"

// maxValueParts lets a scene list all of its dishes in one value. The parser holds a
// whole value at once, and a file of nothing but commas would cost it a gigabyte.
const maxValueParts = 1_500_000

// beforeCrowd returns the text up to the first statement with too many parts, if it has one. It only
// counts punctuation outside strings and comments, and takes the end of a line for the end of a string.
func beforeCrowd(text []byte) (before []byte, crowded bool) {
	var start, depth, parts int
	for i := 0; i < len(text); i++ {
		switch c := text[i]; c {
		case '"', '\'':
			for i++; i < len(text) && text[i] != c && text[i] != '\n'; i++ {
				if c == '"' && text[i] == '\\' {
					i++
				}
			}
		case '#':
			comment, _, _ := bytes.Cut(text[i+1:], []byte("\n"))
			i, parts = i+len(comment), parts+1
		case '[', '{':
			depth, parts = depth+1, parts+1
		case ']', '}':
			depth--
		case ',', '.':
			parts++
		case '\n':
			if depth <= 0 {
				start, depth, parts = i+1, 0, 0
			}
		}
		if parts > maxValueParts {
			return text[:start], true
		}
	}
	return text, false
}
