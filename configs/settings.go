// Package configs holds the settings of the mod PowerTransmitterPlus, and reads
// and edits its BepInEx file by the game's own rules.
package configs

import (
	"encoding/json"
	"slices"
	"strconv"
	"strings"
)

// Settings holds the mod's eleven values as parsed, before the limits that apply at use.
type Settings struct {
	DiagnosticLogging bool
	CapacityWatts     float32
	CostFactor        float32
	AutoAim           bool
	NonFloorPlacement bool
	Look              Look
}

// Look holds the six visual settings, which a host sends to its clients as one group.
type Look struct {
	WidthMetres          float32
	Color                string // hex digits with no "#"
	Emission             float32
	WavelengthMetres     float32
	SpeedMetresPerSecond float32
	Trough               float32
}

// Default returns the values that the mod uses when it has no file.
func Default() Settings {
	var s Settings
	for _, key := range Keys() {
		s.read(key, table[key].Default)
	}
	return s
}

// Number returns a setting of kind Number, and 0 for any other.
func (s Settings) Number(key Key) float32 {
	if table[key].Kind != Number {
		return 0
	}
	return *table[key].number(&s)
}

// Flag returns a setting of kind Boolean, and false for any other.
func (s Settings) Flag(key Key) bool {
	return table[key].Kind == Boolean && *table[key].flag(&s)
}

// Text returns a setting as the file writes it. Two values are the same if their texts are, NaN included.
func (s Settings) Text(key Key) string {
	switch table[key].Kind {
	case Boolean:
		return strconv.FormatBool(s.Flag(key))
	case Number:
		return FormatNumber(s.Number(key))
	default:
		return escape(s.Look.Color)
	}
}

// With returns the settings with one changed. It refuses text that the game
// would misread, and numbers that are not finite, saying what to write instead.
func (s Settings) With(key Key, text string) (Settings, error) {
	text = strings.TrimSpace(text)
	if err := key.check(text); err != nil {
		return s, err
	}
	s.read(key, text)
	return s, nil
}

// Differences lists the settings whose values are not the same in s and other.
func (s Settings) Differences(other Settings) []Key {
	if s == other {
		return nil
	}
	return slices.DeleteFunc(Keys(), func(key Key) bool { return s.Text(key) == other.Text(key) })
}

// MarshalJSON maps each key's name to its value; a number that is not finite is null.
func (s Settings) MarshalJSON() ([]byte, error) {
	values := make(map[string]any, len(table))
	for _, key := range Keys() {
		switch number := s.Number(key); {
		case table[key].Kind == Boolean:
			values[key.String()] = s.Flag(key)
		case table[key].Kind == Color:
			values[key.String()] = s.Look.Color
		case finite(number):
			values[key.String()] = number
		default:
			values[key.String()] = nil
		}
	}
	return json.Marshal(values)
}

// read takes a value from trimmed text as BepInEx does, which leaves the setting alone if the text is bad.
func (s *Settings) read(key Key, text string) {
	switch table[key].Kind {
	case Boolean:
		if flag, ok := readBoolean(text); ok {
			*table[key].flag(s) = flag
		}
	case Number:
		if number, ok := readNumber(text); ok {
			*table[key].number(s) = number
		}
	case Color:
		s.Look.Color = readString(text)
	}
}
