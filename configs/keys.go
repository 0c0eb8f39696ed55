package configs

import (
	"fmt"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"
)

// Key names one of the mod's settings.
type Key uint8

// The settings, in the order that BepInEx writes them.
const (
	DiagnosticLogging Key = iota
	Capacity
	CostFactor
	AutoAim
	NonFloorPlacement
	StripeWavelength
	ScrollSpeed
	TroughBrightness
	BeamColor
	BeamWidth
	EmissionIntensity
)

// Kind is the type of a setting's value.
type Kind uint8

// The types of value.
const (
	Boolean Kind = iota
	Number
	Color
)

// Info describes a setting.
type Info struct {
	Section     string
	Name        string
	Kind        Kind
	Default     string // as the file writes it
	Unit        string
	Help        string
	Visual      bool // one of the six in Look
	ReadAtStart bool // cannot change while a world is loaded
	Slider      Slider
}

// Slider is the useful span of a number. The file may hold values outside it.
type Slider struct {
	Min, Max    float64
	Logarithmic bool
}

// serverPrefix starts the sections that mod 1.3.0 renamed, and all later ones that a host controls.
const serverPrefix = "Server - "

// row ties a setting's description to its field; the accessor that matches Kind is set.
type row struct {
	Info
	oldSection string // before mod 1.3.0
	flag       func(*Settings) *bool
	number     func(*Settings) *float32
}

var table = [...]row{
	DiagnosticLogging: {
		Info: Info{Section: "Client - Debug", Name: "Beam Diagnostic Logging", Kind: Boolean, Default: "false",
			Help: "Logs why each beam is shown or hidden. Applies to this machine only."},
		flag: func(s *Settings) *bool { return &s.DiagnosticLogging },
	},
	Capacity: {
		Info: Info{Section: "Server - Capacity", Name: "Max Transfer Capacity (W)", Kind: Number, Default: "0", Unit: "W",
			Help:   "The most power that one link delivers. 0 or less means no limit.",
			Slider: Slider{Min: 0, Max: 50000}},
		number: func(s *Settings) *float32 { return &s.CapacityWatts },
	},
	CostFactor: {
		Info: Info{Section: "Server - Distance", Name: "Cost Factor (k)", Kind: Number, Default: "5", Unit: "per km",
			Help:   "Extra watts drawn at the source for each watt delivered over a kilometre. 0 or less costs nothing extra.",
			Slider: Slider{Min: 0, Max: 20}},
		oldSection: "Distance",
		number:     func(s *Settings) *float32 { return &s.CostFactor },
	},
	AutoAim: {
		Info: Info{Section: "Server - Features", Name: "Enable Auto-Aim", Kind: Boolean, Default: "true", ReadAtStart: true,
			Help: "Lets logic aim a dish at another by its id. A client must match the host to join."},
		flag: func(s *Settings) *bool { return &s.AutoAim },
	},
	NonFloorPlacement: {
		Info: Info{Section: "Server - Placement", Name: "Allow Non-Floor Placement", Kind: Boolean, Default: "true", ReadAtStart: true,
			Help: "Lets dishes be built on walls and ceilings. A client must match the host to join."},
		flag: func(s *Settings) *bool { return &s.NonFloorPlacement },
	},
	StripeWavelength: {
		Info: Info{Section: "Server - Pulse", Name: "Stripe Wavelength", Kind: Number, Default: "2", Unit: "m", Visual: true,
			Help:   "The distance from one bright stripe to the next, at least 0.05 m.",
			Slider: Slider{Min: minWavelengthMetres, Max: 50, Logarithmic: true}},
		oldSection: "Pulse",
		number:     func(s *Settings) *float32 { return &s.Look.WavelengthMetres },
	},
	ScrollSpeed: {
		Info: Info{Section: "Server - Pulse", Name: "Scroll Speed", Kind: Number, Default: "25", Unit: "m/s", Visual: true,
			Help:   "How fast the stripes travel at 5 kW or more. Below 0 they run backwards.",
			Slider: Slider{Min: -100, Max: 100}},
		oldSection: "Pulse",
		number:     func(s *Settings) *float32 { return &s.Look.SpeedMetresPerSecond },
	},
	TroughBrightness: {
		Info: Info{Section: "Server - Pulse", Name: "Trough Brightness", Kind: Number, Default: "0.5", Visual: true,
			Help:   "Brightness between the stripes, from 0 (gaps) to 1 (a plain beam).",
			Slider: Slider{Min: 0, Max: 1}},
		oldSection: "Pulse",
		number:     func(s *Settings) *float32 { return &s.Look.Trough },
	},
	BeamColor: {
		Info: Info{Section: "Server - Visual", Name: "Beam Color", Kind: Color, Default: "000DFF", Visual: true,
			Help: "Red, green and blue as hex digits, with no # in front."},
		oldSection: "Visual",
	},
	BeamWidth: {
		Info: Info{Section: "Server - Visual", Name: "Beam Width", Kind: Number, Default: "0.1", Unit: "m", Visual: true,
			Help:   "The beam's full width. 0 or less is drawn as 0.1 m.",
			Slider: Slider{Min: 0.01, Max: 3, Logarithmic: true}},
		oldSection: "Visual",
		number:     func(s *Settings) *float32 { return &s.Look.WidthMetres },
	},
	EmissionIntensity: {
		Info: Info{Section: "Server - Visual", Name: "Emission Intensity", Kind: Number, Default: "10", Unit: "×", Visual: true,
			Help:   "Multiplies the colour, which adds glow and shifts the hue as channels fill up. 0 or less acts as 1.",
			Slider: Slider{Min: 0.1, Max: 50, Logarithmic: true}},
		oldSection: "Visual",
		number:     func(s *Settings) *float32 { return &s.Look.Emission },
	},
}

// Keys lists every setting, in the order that BepInEx writes them.
func Keys() []Key {
	keys := make([]Key, len(table))
	for i := range keys {
		keys[i] = Key(i)
	}
	return keys
}

// Info describes the setting.
func (k Key) Info() Info { return table[k].Info }

// String returns the setting's name in the file.
func (k Key) String() string { return table[k].Name }

// ParseKey finds a setting by its exact name in the file. Its error suggests the nearest name.
func ParseKey(name string) (Key, error) {
	if i := slices.IndexFunc(table[:], func(r row) bool { return r.Name == name }); i >= 0 {
		return Key(i), nil
	}
	nearest, _ := nearestKey(name)
	return 0, fmt.Errorf("there is no setting %s; did you mean %q?", quote(name), nearest) //nolint:revive,staticcheck // a question
}

// nearestKey returns the setting whose name is fewest edits away, ignoring case,
// spacing and the bracketed unit. A part of a name, such as "width", counts as three edits.
func nearestKey(name string) (nearest Key, edits int) {
	plain := plainName(shorten(name))
	for _, key := range Keys() {
		known := plainName(key.String())
		distance := levenshtein.ComputeDistance(plain, known)
		if plain != "" && strings.Contains(known, plain) {
			distance = min(distance, 3)
		}
		if key == 0 || distance < edits {
			nearest, edits = key, distance
		}
	}
	return nearest, edits
}

// plainName reduces a key or section to what stays the same however a person types it.
func plainName(name string) string {
	name, _, _ = strings.Cut(strings.ToLower(name), "(")
	return strings.Map(func(r rune) rune {
		if 'a' <= r && r <= 'z' || '0' <= r && r <= '9' {
			return r
		}
		return -1
	}, name)
}
