package configs

import (
	"math"
	"regexp"
	"strconv"
	"strings"
)

// How BepInEx turns text into values, and back.

var (
	// .NET's invariant culture lets commas stand anywhere in the integer part after its first digit.
	gameNumber  = regexp.MustCompile(`^[+-]?(\d[\d,]*(\.\d*)?|\.\d+)([eE][+-]?\d+)?$`)
	windowsPath = regexp.MustCompile(`^"?\w:\\`)

	unescaper = strings.NewReplacer(`\0`, "\x00", `\a`, "\a", `\b`, "\b", `\t`, "\t", `\n`, "\n", `\v`, "\v",
		`\f`, "\f", `\r`, "\r", `\'`, "'", `\"`, `"`, `\\`, `\`)
	escaper = strings.NewReplacer("\x00", `\0`, "\a", `\a`, "\b", `\b`, "\t", `\t`, "\n", `\n`, "\v", `\v`,
		"\f", `\f`, "\r", `\r`, "'", `\'`, `"`, `\"`)
)

func readBoolean(text string) (flag, ok bool) {
	text = strings.ToLower(text)
	return text == "true", text == "true" || text == "false"
}

func readNumber(text string) (float32, bool) {
	if text != "NaN" && text != "Infinity" && text != "-Infinity" && !gameNumber.MatchString(text) {
		return 0, false
	}
	number, err := strconv.ParseFloat(strings.ReplaceAll(text, ",", ""), 32)
	return float32(number), err == nil
}

func readString(text string) string {
	text = strings.ToValidUTF8(text, "\uFFFD")
	if windowsPath.MatchString(text) && !strings.Contains(text, `\\`) {
		return text
	}
	return unescaper.Replace(text)
}

func escape(text string) string { return escaper.Replace(text) }

// readColor takes the forms that Unity's HTML colour parser takes after a "#". Alpha is dropped.
func readColor(digits string) (rgb [3]uint8, ok bool) {
	width := len(digits) / 3 // digits for each channel
	bits, err := strconv.ParseUint(digits, 16, 32)
	if err != nil || width < 1 || width > 2 || len(digits) != 3*width && len(digits) != 4*width {
		return rgb, false
	}
	for c := range rgb {
		rgb[c] = uint8(bits >> (4 * (len(digits) - (c+1)*width)))
		if width == 1 {
			rgb[c] = rgb[c] & 15 * 17
		}
	}
	return rgb, true
}

// FormatNumber writes a number in BepInEx's style, with the fewest digits that read back as the same value.
func FormatNumber(number float32) string {
	switch size := math.Abs(float64(number)); {
	case math.IsInf(float64(number), 1):
		return "Infinity"
	case math.IsInf(float64(number), -1):
		return "-Infinity"
	case size == 0:
		return "0"
	case size >= 1e7 || float32(size) < 1e-4:
		return strconv.FormatFloat(float64(number), 'E', -1, 32)
	default:
		return strconv.FormatFloat(float64(number), 'f', -1, 32)
	}
}

func finite(number float32) bool { return math.Abs(float64(number)) <= math.MaxFloat32 }
