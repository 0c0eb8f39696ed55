package configs

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/image/colornames"
)

// Where what a person means by a value and what the game reads part ways.

var (
	// Commas that can only be group separators: there are several, or a point follows.
	plainlyGrouped = regexp.MustCompile(`^[+-]?[1-9]\d{0,2}((,\d{3}){2,}|(,\d{3})+\.\d*)$`)
	oneGroup       = regexp.MustCompile(`^[+-]?[1-9]\d{0,2},\d{3}$`)
	commentedValue = regexp.MustCompile(`^(.+?)\s*((#|;|//).*)$`)
)

// meant returns the text to write for what a person typed, such as 0.5 for "0,5" and FF0000 for "#F00".
func (k Key) meant(typed string) (string, bool) {
	typed, _ = splitComment(strings.TrimSpace(typed))
	typed = strings.ToLower(strings.Trim(typed, `"'“”‘’ `))
	switch table[k].Kind {
	case Boolean:
		return meantBoolean(typed)
	case Number:
		return k.meantNumber(typed)
	default:
		return meantColor(typed)
	}
}

func meantBoolean(typed string) (string, bool) {
	switch typed {
	case "true", "1", "yes", "on", "enabled":
		return "true", true
	case "false", "0", "no", "off", "disabled":
		return "false", true
	}
	return "", false
}

func (k Key) meantNumber(typed string) (string, bool) {
	typed = strings.TrimSuffix(strings.TrimSuffix(typed, strings.ToLower(table[k].Unit)), "f")
	typed = strings.ReplaceAll(strings.Join(strings.Fields(typed), ""), "−", "-")
	// Nobody gives watts to three decimals, so there "5,000" is five thousand.
	grouped := plainlyGrouped.MatchString(typed) || k == Capacity && oneGroup.MatchString(typed)
	if !grouped {
		typed = strings.ReplaceAll(typed, ",", ".")
	}
	number, ok := readNumber(typed)
	return FormatNumber(number), ok
}

func meantColor(typed string) (string, bool) {
	rgb, ok := readColor(strings.TrimPrefix(strings.TrimPrefix(typed, "#"), "0x"))
	if named, isName := colornames.Map[typed]; isName {
		rgb, ok = [3]uint8{named.R, named.G, named.B}, true
	}
	return fmt.Sprintf("%X", rgb), ok
}

// splitComment parts a value from a remark after it, which the game takes for more of the value.
func splitComment(text string) (value, comment string) {
	parts := commentedValue.FindStringSubmatch(text)
	if parts == nil || strings.Trim(parts[1], `"'“‘`) == "" {
		return text, ""
	}
	return parts[1], parts[2]
}

// check refuses trimmed text that must not be written.
func (k Key) check(text string) error {
	if fault := k.misreading(text); fault != "" {
		return fmt.Errorf("%s is %s, %s; write %s", k, quote(text), fault, k.advice(text))
	}
	return nil
}

// misreading says how the game would get trimmed text wrong, or returns "".
func (k Key) misreading(text string) string {
	cause := ""
	if _, comment := splitComment(text); comment != "" {
		cause = " (a comment must have its own line)"
	}
	replaced := "which the game cannot read" + cause + " and replaces with " + table[k].Default
	switch table[k].Kind {
	case Boolean:
		if _, ok := readBoolean(text); !ok {
			return replaced
		}
	case Number:
		switch number, ok := readNumber(text); {
		case !ok:
			return replaced
		case !finite(number):
			return "which is not a finite number"
		case strings.Contains(text, ",") && !plainlyGrouped.MatchString(text):
			return "which the game reads as " + FormatNumber(number) + " (it skips commas)"
		}
	case Color:
		if strings.HasPrefix(text, "#") {
			cause = " (it adds a # of its own)"
		}
		if _, ok := readColor(text); !ok {
			return "which the mod cannot read" + cause + " and draws as its fallback blue"
		}
	}
	return ""
}

// advice says what to write in place of misread text.
func (k Key) advice(text string) string {
	if meant, ok := k.meant(text); ok {
		return meant
	}
	return k.example()
}

func (k Key) example() string {
	switch table[k].Kind {
	case Boolean:
		return "true or false"
	case Number:
		return "a number such as " + table[k].Default
	default:
		return "six hex digits such as FF4000"
	}
}

// quote makes a user's text safe and short enough for a one-line message.
func quote(text string) string { return strconv.Quote(shorten(text)) }

func shorten(text string) string {
	const maxBytes = 60
	if len(text) <= maxBytes {
		return text
	}
	return strings.ToValidUTF8(text[:maxBytes], "") + "…"
}
