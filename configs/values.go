package configs

import (
	"encoding/hex"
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
	if len(digits) == 3 || len(digits) == 4 {
		var doubled []byte
		for _, digit := range []byte(digits) {
			doubled = append(doubled, digit, digit)
		}
		digits = string(doubled)
	}
	channels, err := hex.DecodeString(digits)
	if err != nil || len(channels) != 3 && len(channels) != 4 {
		return rgb, false
	}
	return [3]uint8(channels), true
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
