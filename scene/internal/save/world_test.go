package save_test

import (
	"testing"

	"beamscope/internal/testenv"
	"beamscope/scene/internal/save"
)

func TestEveryThingOfRealSavesIsRead(t *testing.T) {
	for name, want := range map[string]int{"game-0.2.4258.save": 2336, "game-0.2.5935.save": 1523} {
		file, err := save.Open(testenv.Data(t, "saves/"+name))
		if err != nil {
			t.Fatal(err)
		}
		defer file.Close()
		things := 0
		_, err = file.ReadWorld(t.Context(), nil, func(thing *save.Thing) error {
			things++
			return thing.Fault
		})
		if err != nil || things != want {
			t.Errorf("%s: %d things and error %v, want %d", name, things, err, want)
		}
	}
}
