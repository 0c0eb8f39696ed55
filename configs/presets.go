package configs

import (
	"embed"
	"fmt"
	"path"
	"strings"
)

//go:embed looks/*.cfg
var lookFiles embed.FS

// Preset is a built-in look.
type Preset struct {
	Name  string
	About string
	Look  Look
}

// Presets lists the built-in looks: "default", then the rest by name.
func Presets() []Preset {
	presets := []Preset{{Name: "default", About: "The mod's own azure", Look: Default().Look}}
	// Embedded files always read and parse; a test holds that each is free of warnings.
	entries, _ := lookFiles.ReadDir("looks")
	for _, entry := range entries {
		data, _ := lookFiles.ReadFile(path.Join("looks", entry.Name()))
		file := parseText(entry.Name(), nil, string(data))
		presets = append(presets, Preset{
			Name:  strings.TrimSuffix(entry.Name(), ".cfg"),
			About: strings.Trim(file.lines[0].text, "# "),
			Look:  file.Settings().Look,
		})
	}
	return presets
}

// FindPreset returns the built-in look of that name, in any case. Its error lists the names.
func FindPreset(name string) (Preset, error) {
	var names []string
	for _, preset := range Presets() {
		if strings.EqualFold(preset.Name, name) {
			return preset, nil
		}
		names = append(names, preset.Name)
	}
	return Preset{}, fmt.Errorf("there is no look %s; choose from %s", quote(name), strings.Join(names, ", "))
}
