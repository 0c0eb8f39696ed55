package configs

import (
	"encoding/binary"
	"encoding/json"
	"math"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
)

func read(t testing.TB, text string) *File {
	t.Helper()
	file, err := Read("host.cfg", strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func inUTF16(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

// encodings are the ways in which a person's editor may store the same text.
var encodings = map[string]func(string) string{
	"UTF-8":        func(s string) string { return s },
	"UTF-8 marked": func(s string) string { return "\uFEFF" + s },
	"UTF-16LE":     func(s string) string { return inUTF16(s, binary.LittleEndian) },
	"UTF-16BE":     func(s string) string { return inUTF16(s, binary.BigEndian) },
}

const tuned = `[Client - Debug]
Beam Diagnostic Logging = TRUE
[Server - Capacity]
Max Transfer Capacity (W) = 5000
[Server - Distance]
Cost Factor (k) = 2
[Server - Features]
Enable Auto-Aim = False
[Server - Placement]
Allow Non-Floor Placement = false
[Server - Pulse]
## Größe 📡
Stripe Wavelength = 4
Scroll Speed = -1.2E+01
Trough Brightness = .25
[Server - Visual]
Beam Color = ff4000
Beam Width = 0.7
Emission Intensity = 3
`

var tunedSettings = Settings{DiagnosticLogging: true, CapacityWatts: 5000, CostFactor: 2,
	Look: Look{WidthMetres: 0.7, Color: "ff4000", Emission: 3, WavelengthMetres: 4, SpeedMetresPerSecond: -12, Trough: 0.25}}

func TestDefaults(t *testing.T) {
	want := Settings{CostFactor: 5, AutoAim: true, NonFloorPlacement: true,
		Look: Look{WidthMetres: 0.1, Color: "000DFF", Emission: 10, WavelengthMetres: 2, SpeedMetresPerSecond: 25, Trough: 0.5}}
	if diff := cmp.Diff(want, Default()); diff != "" {
		t.Error(diff)
	}
}

func TestEncodingsLineEndsAndSpacingChangeNothing(t *testing.T) {
	for name, encode := range encodings {
		for _, end := range []string{"\n", "\r\n", "\r", " \t\r\n\u00a0", "\n\n  "} {
			for _, equals := range []string{" = ", "=", "\t=\u3000"} {
				text := strings.NewReplacer("\n", end, " = ", equals).Replace(tuned)
				file := read(t, encode(text))
				if file.Settings() != tunedSettings || len(file.Warnings()) > 0 {
					t.Errorf("%s, %q, %q: got %+v and %v", name, end, equals, file.Settings(), file.Warnings())
				}
				want := encode(strings.Replace(text, "0.7", "0.25", 1))
				if got := string(set(t, file, BeamWidth, "0.25").Bytes()); got != want {
					t.Errorf("%s, %q, %q: an edit gave %q", name, end, equals, got)
				}
			}
		}
	}
}

func TestNumbersAreReadAsTheGameReadsThem(t *testing.T) {
	const bad = "25"
	for text, want := range map[string]string{
		"0.7": "0.7", "0,7": "7", "1,000.5": "1000.5", "1,,2": "12", "5,": "5", "+3.": "3", "1e-5": "1E-05", "1E+07": "1E+07",
		"1E+30": "1E+30", "1e-60": "0", "NaN": "NaN", "Infinity": "Infinity", "-Infinity": "-Infinity", "0.0001": "0.0001",
		",5": bad, "1.000,5": bad, "0.5f": bad, "0x10": bad, "1_000": bad, "1e": bad, ".": bad, "": bad, "1e39": bad,
		"nan": bad, "inf": bad, "0.2 # wide": bad, "- 1": bad, `"1"`: bad, "１": bad,
	} {
		if got := read(t, "[Server - Pulse]\nScroll Speed = "+text).Settings().Text(ScrollSpeed); got != want {
			t.Errorf("%q is read as %s, want %s", text, got, want)
		}
	}
}

func TestStringsAreUnescaped(t *testing.T) {
	for text, want := range map[string]string{
		`"FF0000"`: `"FF0000"`, `a\tb\\n\q\`: "a\tb\\n\\q\\", `C:\new`: `C:\new`, `"C:\new"`: `"C:\new"`, `C:\\new\t`: "C:\\new\t", "a=b": "a=b", "": "",
	} {
		if got := read(t, "[Server - Visual]\nBeam Color = "+text).Settings().Look.Color; got != want {
			t.Errorf("%s is read as %q, want %q", text, got, want)
		}
	}
}

func TestWhichLineGivesTheValue(t *testing.T) {
	for name, c := range map[string]struct {
		text string
		want float32
	}{
		"the last duplicate":         {"[Server - Visual]\nBeam Width = 1\n[B]\n[Server - Visual]\nBeam Width = 2", 2},
		"the last, even if bad":      {"[Server - Visual]\nBeam Width = 1\nBeam Width = wide", 0.1},
		"no header":                  {"Beam Width = 1", 0.1},
		"wrong case":                 {"[Server - Visual]\nbeam width = 1", 0.1},
		"a header with a remark":     {"[Server - Visual]\n[B] # x\nBeam Width = 1", 1},
		"a commented line":           {"[Server - Visual]\n  # Beam Width = 1", 0.1},
		"mod 1.0":                    {"[Advanced]\nShader Name = Legacy Shaders/Particles/Additive\n[Visual]\nBeam Width = 3", 3},
		"old beside another section": {"[Visual]\nBeam Width = 3\n[Server - Distance]\n", 0.1},
		"padded with zero bytes":     {"[Server - Visual]\nBeam Width = 1\n\x00\x00", 1},
	} {
		if got := read(t, c.text).Settings().Look.WidthMetres; got != c.want {
			t.Errorf("%s: width %v, want %v", name, got, c.want)
		}
	}
}

type endlessComment struct{}

func (endlessComment) Read(p []byte) (int, error) { return copy(p, strings.Repeat("#", len(p))), nil }

func TestWhatIsNotAConfigIsRefused(t *testing.T) {
	little := inUTF16(tuned, binary.LittleEndian)
	for text, want := range map[string]string{
		little[:len(little)-1]:          "cut off",
		little[2:]:                      "no byte-order mark",
		"\xFF\xFE\x00\x00[\x00\x00\x00": "UTF-32",
		"\x89PNG\r\n\x1a\n\x00\x00":     "binary",
		strings.Repeat("#", 1<<20+1):    "1 MiB",
	} {
		_, err := Read("host.cfg", strings.NewReader(text))
		if err == nil || !strings.HasPrefix(err.Error(), "host.cfg: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that says %q", err, want)
		}
	}
	if _, err := Read("host.cfg", endlessComment{}); err == nil {
		t.Error("an endless file was read")
	}
	read(t, strings.Repeat("#", 1<<20))
}

func TestJSONHasEveryKeyAndNullForWhatIsNotFinite(t *testing.T) {
	s := Default()
	s.CostFactor, s.Look.Trough = float32(math.NaN()), float32(math.Inf(1))
	got, err := json.Marshal(s)
	const want = `{"Allow Non-Floor Placement":true,"Beam Color":"000DFF","Beam Diagnostic Logging":false,"Beam Width":0.1,` +
		`"Cost Factor (k)":null,"Emission Intensity":10,"Enable Auto-Aim":true,"Max Transfer Capacity (W)":0,` +
		`"Scroll Speed":25,"Stripe Wavelength":2,"Trough Brightness":null}`
	if err != nil || string(got) != want {
		t.Errorf("got %s, %v", got, err)
	}
	if diff := cmp.Diff([]Key{CostFactor, TroughBrightness}, s.Differences(Default())); diff != "" || len(s.Differences(s)) > 0 {
		t.Errorf("NaN must differ from a number and not from itself: %s", diff)
	}
}

func TestParseKeySuggests(t *testing.T) {
	if key, err := ParseKey("Cost Factor (k)"); key != CostFactor || err != nil {
		t.Errorf("got %v, %v", key, err)
	}
	for name, want := range map[string]string{"Beam Colour": "Beam Color", "beam width": "Beam Width", "trough": "Trough Brightness", "Cost Factor": "Cost Factor (k)"} {
		if _, err := ParseKey(name); err == nil || !strings.Contains(err.Error(), `mean "`+want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, encode := range encodings {
		f.Add([]byte(encode(tuned)))
	}
	for _, c := range traps {
		f.Add([]byte(c.text))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := Read("fuzz.cfg", strings.NewReader(string(data)))
		if err != nil {
			return
		}
		if string(file.Bytes()) != string(data) {
			t.Fatalf("came back as %q", file.Bytes())
		}
		want := file.Settings()
		want.Look.WidthMetres = 0.375
		if got := read(t, string(set(t, file, BeamWidth, "0.375").Bytes())).Settings(); len(got.Differences(want)) > 0 {
			t.Fatalf("an edit gave %+v, want %+v", got, want)
		}
		for _, warning := range file.Warnings() {
			if strings.ContainsFunc(warning.Message, func(r rune) bool { return r < ' ' }) {
				t.Fatalf("control character in %q", warning.Message)
			}
			for _, fix := range warning.Fixes {
				if string(fix.Apply().Bytes()) == string(data) {
					t.Fatalf("%q does nothing for %s", fix.Label, warning)
				}
			}
		}
	})
}
