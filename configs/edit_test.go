package configs

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"beamscope/internal/testenv"

	"pgregory.net/rapid"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line is parsed later, and can choose another
	os.Exit(m.Run())
}

func set(t testing.TB, file *File, key Key, text string) *File {
	t.Helper()
	edited, err := file.Set(key, text)
	if err != nil {
		t.Fatal(err)
	}
	return edited
}

func TestAnEditChangesOnlyItsValue(t *testing.T) {
	for name, c := range map[string]struct{ before, after string }{
		"odd but legal lines": {
			"# mine\r\n## too\n[Other]\rK = a=b\r\nBare=\n[Server - Visual]\n\tBeam Width  =  @ \r\n; caf\xe9",
			"",
		},
		"the last duplicate": {"[Server - Visual]\nBeam Width = 1\nBeam Width = @\n[Visual]\nBeam Width = 1", ""},
		"an empty value":     {"[Server - Visual]\nBeam Width = \n", "[Server - Visual]\nBeam Width = 2\n"},
		"a trailing comment": {"[Server - Visual]\r\nBeam Width = 1 # wide", "[Server - Visual]\r\n# wide\r\nBeam Width = 2"},
		"a missing key": {
			"[Server - Visual]\r\nBeam Color = F00\r\n\r\n# about B\r\n[B]\r\n",
			"[Server - Visual]\r\nBeam Color = F00\r\n\r\n## …\r\n# Setting type: Single\r\n# Default value: 0.1\r\nBeam Width = 2\r\n\r\n# about B\r\n[B]\r\n",
		},
		"a missing section": {
			"[B]\nK = 1",
			"[B]\nK = 1\n\n[Server - Visual]\n\n## …\n# Setting type: Single\n# Default value: 0.1\nBeam Width = 2\n",
		},
	} {
		if c.after == "" {
			c.after = strings.Replace(c.before, "@", "2", 1)
		}
		before := strings.Replace(c.before, "@", "0.50", 1)
		file := read(t, before)
		got := strings.Replace(string(set(t, file, BeamWidth, " 2 ").Bytes()), BeamWidth.Info().Help, "…", 1)
		if got != c.after {
			t.Errorf("%s: got %q, want %q", name, got, c.after)
		}
		if string(file.Bytes()) != before {
			t.Errorf("%s: the original changed", name)
		}
	}
}

func TestEditingAnOldFileKeepsItsOtherValuesInForce(t *testing.T) {
	const old = "[Distance]\nCost Factor (k) = 2\n[Visual]\nBeam Color = FF0000\nBeam Width = 1\n"
	edited := set(t, read(t, old), BeamWidth, "3")
	want := Default()
	want.CostFactor, want.Look.Color, want.Look.WidthMetres = 2, "FF0000", 3
	if edited.Settings() != want || !strings.HasPrefix(string(edited.Bytes()), old+"\n[Server - Distance]\n") {
		t.Errorf("got %+v from\n%s", edited.Settings(), edited.Bytes())
	}
}

func TestWhatTheGameWouldMisreadIsNeverWritten(t *testing.T) {
	for _, c := range []struct {
		key          Key
		text, advice string
	}{
		{BeamWidth, "0,5", "write 0.5"}, {BeamWidth, "1,250", "write 1.25"}, {Capacity, "5,000", "write 5000"},
		{BeamWidth, "0.5 # wide", "write 0.5"}, {BeamWidth, "NaN", "a number"}, {BeamWidth, "1e99", "a number"},
		{BeamWidth, "1\n[X]", "a number"}, {BeamWidth, "", "a number"},
		{BeamColor, "#FF0000", "write FF0000"}, {BeamColor, "red", "write FF0000"}, {BeamColor, "12345", "hex digits"},
		{AutoAim, "1", "write true"}, {AutoAim, "maybe", "true or false"},
	} {
		_, fileErr := New("a.cfg").Set(c.key, c.text)
		_, err := Default().With(c.key, c.text)
		if fileErr == nil || err == nil || !strings.Contains(err.Error(), c.advice) {
			t.Errorf("%s = %q: got %v and %v, want advice to %s", c.key, c.text, fileErr, err, c.advice)
		}
	}
}

func TestAdviceTakesWhatAPersonMeans(t *testing.T) {
	for _, c := range []struct {
		key         Key
		typed, want string
	}{
		{BeamWidth, "0,5", "0.5"}, {BeamWidth, ",5", "0.5"}, {BeamWidth, " 0.50 m", "0.5"}, {BeamWidth, "0.5f", "0.5"},
		{ScrollSpeed, "−12 m/s", "-12"}, {Capacity, "20,000", "20000"}, {Capacity, "20 000 W", "20000"},
		{Capacity, "1,000,000", "1000000"}, {Capacity, "2,5", "2.5"},
		{BeamColor, "#F00", "FF0000"}, {BeamColor, `"#ff4000"`, "FF4000"}, {BeamColor, "0x00ff0080", "00FF00"}, {BeamColor, "Orange", "FFA500"},
		{AutoAim, "No", "false"},
		{BeamWidth, "wide", ""}, {BeamWidth, "Infinity", ""}, {BeamWidth, "1.000,5", ""}, {Capacity, "5 kW", ""}, {BeamColor, "#12", ""},
	} {
		if got, ok := c.key.meant(c.typed); ok != (c.want != "") || ok && got != c.want {
			t.Errorf("%s: %q gives %q, %v; want %q", c.key, c.typed, got, ok, c.want)
		}
	}
}

func TestNewFileHasBepInExLayout(t *testing.T) {
	file := New("a.cfg")
	text := strings.ReplaceAll(string(file.Bytes()), "\r\n", "\n")
	layout := regexp.MustCompile(`^## Settings file .*\n## Plugin GUID: net\.powertransmitterplus\n\n` +
		`(\[.+\]\n(\n## .+\n# Setting type: (Boolean|Single|String)\n# Default value: .+\n.+ = .+\n)+\n){7}$`)
	if !layout.MatchString(text) || strings.Count(text, " = ") != 11 || file.Settings() != Default() || len(file.Warnings()) > 0 {
		t.Errorf("got %v from\n%s", file.Warnings(), text)
	}
	names := regexp.MustCompile(`(?m)^(\[.*|[^#\n]+ =)`)
	if got, want := names.FindAllString(text, -1), names.FindAllString(tuned, -1); fmt.Sprint(got) != fmt.Sprint(want) {
		t.Errorf("the order is %v, want %v", got, want)
	}
}

func TestOtherModsFilesSurviveAnEdit(t *testing.T) {
	paths, _ := filepath.Glob(filepath.Join(testenv.Data(t, "cfg"), "*.cfg"))
	if len(paths) == 0 {
		t.Fatal("the folder of samples has no config")
	}
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		file := read(t, string(data))
		if w := file.Warnings(); len(w) != 1 || !strings.Contains(w[0].Message, "none of") {
			t.Errorf("%s: warnings %v, want only that it has none of the settings", path, w)
		}
		added := string(set(t, file, BeamColor, "ABCDEF").Bytes())
		if !strings.HasPrefix(added, string(data)) || read(t, added).Settings().Look.Color != "ABCDEF" {
			t.Errorf("%s: adding a key changed what was there", path)
		}
		if got := string(set(t, read(t, added), BeamColor, "123").Bytes()); got != strings.Replace(added, "= ABCDEF", "= 123", 1) {
			t.Errorf("%s: changing a key changed more", path)
		}
	}
}

// The generator builds a file around one value's place, so it knows the right bytes without parsing.
func TestEditsAreLossless(t *testing.T) {
	space := rapid.SampledFrom([]string{"", " ", "  ", "\t", "\u00a0"})
	end := rapid.SampledFrom([]string{"\n", "\r\n", "\r"})
	noise := rapid.OneOf(
		rapid.SampledFrom([]string{"", "K = a=b", "Empty =", `Path = C:\new`, "; old = 1", "stray words", "# [Server - Visual]"}),
		rapid.StringMatching(`#[^\r\n\x00]{0,20}`),
		rapid.StringMatching(`Z[a-z ]{0,6}=[^\r\n\x00]{0,12}`))
	header := rapid.SampledFrom([]string{"[]", "[Other]", "[Visual]", "[Server - Pulse]", "[Server - Visual]"})
	lines := func(t *rapid.T, of *rapid.Generator[string]) (text string) {
		for _, line := range rapid.SliceOfN(of, 0, 6).Draw(t, "lines") {
			text += space.Draw(t, "indent") + line + end.Draw(t, "end")
		}
		return text
	}
	rapid.Check(t, func(rt *rapid.T) {
		key := rapid.SampledFrom(Keys()).Draw(rt, "key")
		value := map[Kind]*rapid.Generator[string]{
			Boolean: rapid.SampledFrom([]string{"true", "false"}),
			Number:  rapid.Map(rapid.Float32Range(-1e9, 1e9), FormatNumber),
			Color:   rapid.StringMatching(`[0-9a-fA-F]{6}`),
		}[key.Info().Kind]
		duplicate := rapid.Just(key.String() + " = 1")
		before := lines(rt, rapid.OneOf(noise, header, duplicate)) + "[" + key.Info().Section + "]" + end.Draw(rt, "end") +
			lines(rt, rapid.OneOf(noise, duplicate)) + space.Draw(rt, "indent") + key.String() + space.Draw(rt, "gap") + "=" + space.Draw(rt, "gap")
		after := space.Draw(rt, "tail")
		if rapid.Bool().Draw(rt, "more") {
			after += end.Draw(rt, "end") + lines(rt, rapid.OneOf(noise, header))
		}
		encode := encodings[rapid.SampledFrom([]string{"UTF-8", "UTF-8 marked", "UTF-16LE", "UTF-16BE"}).Draw(rt, "encoding")]
		next := value.Draw(rt, "new")

		edited := set(t, read(t, encode(before+value.Draw(rt, "old")+after)), key, next)
		if got, want := string(edited.Bytes()), encode(before+next+after); got != want {
			rt.Fatalf("got %q, want %q", got, want)
		}
		if got := edited.Settings().Text(key); got != next {
			rt.Fatalf("%s reads back as %s, want %s", key, got, next)
		}
	})
}
