// Package configs holds the settings of the mod PowerTransmitterPlus, and reads
// and edits its BepInEx file by the game's own rules.
package configs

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
