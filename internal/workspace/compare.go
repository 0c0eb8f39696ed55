package workspace

import (
	"fmt"

	"beamscope/configs"
	"beamscope/scene"
)

// comparison is a look shown beside the host's.
type comparison struct {
	configs.Preset
	file *configs.File // nil unless the look follows a file
}

func compareFile(file *configs.File) comparison {
	return comparison{configs.Preset{Name: lookName(file), About: file.Name(), Look: file.Settings().Look}, file}
}

func checkCompared(count int) error {
	if count > scene.MaxCompared {
		return fmt.Errorf("%d looks to compare are past the limit of %d", count, scene.MaxCompared)
	}
	return nil
}

func readComparisons(names []string) ([]comparison, error) {
	if err := checkCompared(len(names)); err != nil {
		return nil, err
	}
	var list []comparison
	for _, name := range names {
		if isConfig(name) {
			file, err := ReadConfig(name)
			if err != nil {
				return nil, err
			}
			list = append(list, compareFile(file))
			continue
		}
		preset, err := configs.FindPreset(name)
		if err != nil {
			return nil, fmt.Errorf("%w, or give a .cfg file", err)
		}
		list = append(list, comparison{Preset: preset})
	}
	return list, nil
}

func presetsOf(list []comparison) []configs.Preset {
	var presets []configs.Preset
	for _, c := range list {
		presets = append(presets, c.Preset)
	}
	return presets
}
