package configs

import (
	"io/fs"
	"math"
	"testing"
)

func TestColours(t *testing.T) {
	fallback := [3]float32{0, 0.049, 1}
	for text, want := range map[string][3]float32{
		"000DFF": {0, 13.0 / 255, 1}, "f80": {1, 136.0 / 255, 0}, "F800": {1, 136.0 / 255, 0}, "ff000080": {1, 0, 0},
		"#FF0000": fallback, "red": fallback, `"FF0000"`: fallback, "": fallback, "FF000": fallback, "FF00000000": fallback, "+F0": fallback,
	} {
		if got := (Look{Color: text}).RGB(); got != want {
			t.Errorf("%q is %v, want %v", text, got, want)
		}
	}
	if got := Default().Look.ClampedRGB(); got != [3]uint8{0, 130, 255} {
		t.Errorf("the default's vertex colour is %v", got)
	}
}

func TestLimitsAtUse(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	for _, c := range []struct {
		value float32
		want  [5]float32 // width, gain, wavelength, speed, trough
	}{
		{0.5, [5]float32{0.5, 0.5, 0.5, 0.5, 0.5}},
		{0.01, [5]float32{0.01, 0.01, 0.05, 0.01, 0.01}},
		{0, [5]float32{0.1, 1, 0.05, 0, 0}},
		{-3, [5]float32{0.1, 1, 0.05, -3, 0}},
		{7, [5]float32{7, 7, 7, 7, 1}},
		{nan, [5]float32{0.1, 1, 0.05, 0, 0}},
		{inf, [5]float32{1000, 1e4, 1e30, 1e30, 1}},
		{-inf, [5]float32{0.1, 1, 0.05, -1e30, 0}},
	} {
		l := Look{WidthMetres: c.value, Emission: c.value, WavelengthMetres: c.value, SpeedMetresPerSecond: c.value, Trough: c.value}
		if got := [5]float32{l.Width(), l.Gain(), l.Wavelength(), l.Speed(), l.TroughLevel()}; got != c.want {
			t.Errorf("%v is used as %v, want %v", c.value, got, c.want)
		}
	}
}

func TestAliasFPS(t *testing.T) {
	look := Default().Look
	look.SpeedMetresPerSecond = -30 // half of the 2 m wavelength in a frame at 30 frames/s
	for intensity, want := range map[float64]float64{0: 0, 0.25: 15, 1: 30, 4: 30} {
		if got := look.AliasFPS(intensity); got != want {
			t.Errorf("at intensity %v: %v, want %v", intensity, got, want)
		}
	}
	look.Trough = 1
	if got := look.AliasFPS(1); got != 0 {
		t.Errorf("a beam with no stripes aliases below %v", got)
	}
}

func TestPresetsReallyDiffer(t *testing.T) {
	presets := Presets()
	if len(presets) < 9 {
		t.Fatalf("%d looks, want the default and at least eight more", len(presets))
	}
	for i, a := range presets {
		if found, err := FindPreset(a.Name); err != nil || found != a || a.About == "" || a.Look.AliasFPS(1) > 30 {
			t.Errorf("%+v: found as %+v, %v; aliases below %v frames/s", a, found, err, a.Look.AliasFPS(1))
		}
		for _, b := range presets[:i] {
			apart := 0.0
			for channel, level := range a.Look.ClampedRGB() {
				apart = max(apart, math.Abs(float64(level)-float64(b.Look.ClampedRGB()[channel])))
			}
			if apart < 90 {
				t.Errorf("%s and %s are drawn as %v and %v", a.Name, b.Name, a.Look.ClampedRGB(), b.Look.ClampedRGB())
			}
		}
	}
}

func TestPresetFilesHoldOnlyTheSixVisualSettings(t *testing.T) {
	paths, _ := fs.Glob(lookFiles, "looks/*")
	for _, path := range paths {
		data, _ := lookFiles.ReadFile(path)
		file := read(t, string(data))
		for _, key := range Keys() {
			if has := file.source[key] >= 0; has != key.Info().Visual {
				t.Errorf("%s: holds %s: %v", path, key, has)
			}
		}
		if warnings := file.Warnings(); len(warnings) > 0 {
			t.Errorf("%s: %v", path, warnings)
		}
	}
}
