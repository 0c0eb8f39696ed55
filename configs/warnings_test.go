package configs

import (
	"strings"
	"testing"
)

const visual = "[Server - Visual]\n"

// Each trap gives one warning. The key's value is inGame as the file stands, and fixed after the first fix.
var traps = map[string]struct {
	text          string
	line          int
	says          string
	key           Key
	inGame, fixed string
}{
	"decimal comma":      {visual + "Beam Width = 0,7", 2, "reads as 7 (it skips commas); write 0.7", BeamWidth, "7", "0.7"},
	"hash in a colour":   {visual + "Beam Color = #FF0000", 2, "fallback blue; write FF0000", BeamColor, "#FF0000", "FF0000"},
	"colour by name":     {visual + "Beam Color = red", 2, "write FF0000", BeamColor, "red", "FF0000"},
	"empty colour":       {visual + "Beam Color =", 2, "hex digits", BeamColor, "", "000DFF"},
	"trailing comment":   {visual + "Beam Width = 0.2 # wide", 2, "own line", BeamWidth, "0.1", "0.2"},
	"comment and hash":   {visual + "Beam Color = #F00 ; red", 2, "write FF0000", BeamColor, "#F00 ; red", "FF0000"},
	"number for a flag":  {"[Server - Features]\nEnable Auto-Aim = 0", 2, "write false", AutoAim, "true", "false"},
	"not finite":         {visual + "Beam Width = NaN", 2, "finite", BeamWidth, "NaN", "0.1"},
	"no emission":        {visual + "Emission Intensity = 0", 2, "takes as 1", EmissionIntensity, "0", "1"},
	"negative width":     {visual + "Beam Width = -2", 2, "takes as 0.1", BeamWidth, "-2", "0.1"},
	"trough in per cent": {"[Server - Pulse]\nTrough Brightness = 50", 2, "from 0 to 1", TroughBrightness, "50", "1"},
	"short wavelength":   {"[Server - Pulse]\nStripe Wavelength = 0", 2, "takes as 0.05", StripeWavelength, "0", "0.05"},
	"key's case":         {visual + "beam width = 2", 2, "case", BeamWidth, "0.1", "2"},
	"key's spelling":     {visual + "Beam Color = 000DFF\nBeam Colour = F00", 3, "write Beam Color", BeamColor, "000DFF", "F00"},
	"section's case":     {"[server - visual]\nBeam Width = 2", 2, "write [Server - Visual]", BeamWidth, "0.1", "2"},
	"wrong section":      {"[Server - Pulse]\nBeam Width = 2", 2, "under [Server - Visual]", BeamWidth, "0.1", "2"},
	"no section":         {"Beam Width = 2", 1, "no section", BeamWidth, "0.1", "2"},
	"no equals sign":     {visual + "Beam Width: 2", 2, "no =", BeamWidth, "0.1", "2"},
	"duplicate":          {visual + "Beam Width = 2\nBeam Width = 3", 2, "line 3", BeamWidth, "3", "3"},
	"both layouts":       {"[Visual]\nBeam Color = FF0000\n" + visual + "Beam Color = 000DFF", 1, "ignored", BeamColor, "000DFF", "000DFF"},
	"only the old":       {"\n[Visual]\nBeam Color = FF0000\nBeam Width = 2", 2, "since 1.3.0", BeamColor, "FF0000", "FF0000"},
	"quoted key":         {visual + `"Beam Width" = 2`, 2, "stops the mod", BeamWidth, "0.1", "2"},
	"stray quote":        {visual + "Beam Width = 2\n; don't use k=0", 3, "stops the mod", BeamWidth, "2", "2"},
	"spaces in a header": {"[ Server - Visual ]\nBeam Width = 2\nBeam Color = F00", 2, "stops the mod", BeamWidth, "0.1", "2"},
	"another mod's file": {"[General]\nSpeed = 2\n", 1, "none of", ScrollSpeed, "25", "25"},
	"empty file":         {"", 1, "none of", ScrollSpeed, "25", "25"},
}

func TestEachTrapIsNamedAndFixed(t *testing.T) {
	for name, c := range traps {
		t.Run(name, func(t *testing.T) {
			file := read(t, c.text)
			warnings := file.Warnings()
			if len(warnings) != 1 || warnings[0].File != "host.cfg" || warnings[0].Line != c.line || !strings.Contains(warnings[0].Message, c.says) {
				t.Fatalf("got %v, want one warning on line %d that says %q", warnings, c.line, c.says)
			}
			if got := file.Settings().Text(c.key); got != c.inGame {
				t.Errorf("%s is %s, want %s", c.key, got, c.inGame)
			}
			fixed := warnings[0].Fixes[0].Apply()
			if got := fixed.Settings().Text(c.key); got != c.fixed || len(fixed.Warnings()) > 0 {
				t.Errorf("after the fix %s is %s, want %s; warnings %v in\n%s", c.key, got, c.fixed, fixed.Warnings(), fixed.Bytes())
			}
		})
	}
}

func TestHarmlessLinesGetNoWarning(t *testing.T) {
	file := read(t, tuned+"K = a=b\n; Beam Width = 3\n// Beam Width = 3\nBeam Width = 0.7\nstray words\n"+
		"[Server - Capacity]\nMax Transfer Capacity (W) = 5000\n[ unused ]\n[Advanced]\nShader Name = x\n[]\nA = #1")
	if warnings := file.Warnings(); len(warnings) > 0 {
		t.Error(warnings)
	}
}

func TestOldSectionsMoveTogether(t *testing.T) {
	file := read(t, "[Pulse]\r\n# note\r\nScroll Speed = 6\r\n[Visual]\r\nBeam Width = 2\r\n")
	const want = "[Server - Pulse]\r\n# note\r\nScroll Speed = 6\r\n[Server - Visual]\r\nBeam Width = 2\r\n"
	if got := string(file.Warnings()[1].Fixes[0].Apply().Bytes()); got != want {
		t.Errorf("got %q", got)
	}
}

func TestOldValuesCanReplaceCurrentOnes(t *testing.T) {
	file := read(t, visual+"Beam Color = 000DFF\n[Visual]\nBeam Color = FF0000\n")
	const want = visual + "Beam Color = FF0000\n[Visual]\n# Beam Color = FF0000\n"
	if got := string(file.Warnings()[0].Fixes[1].Apply().Bytes()); got != want {
		t.Errorf("got %q", got)
	}
}

func TestHeaderWithAComment(t *testing.T) {
	file := read(t, "[Server - Visual] # looks\nBeam Width = 2\n")
	warning := file.Warnings()[0]
	if got := string(warning.Fixes[0].Apply().Bytes()); warning.Line != 1 || got != "# looks\n"+visual+"Beam Width = 2\n" {
		t.Errorf("%s: fixed to %q", warning, got)
	}
}

func TestWarningsStayFewAndShort(t *testing.T) {
	warnings := read(t, strings.Repeat("\x1b[31m"+strings.Repeat("x", 500)+" = 1\n", 2000)).Warnings()
	if len(warnings) != 100 || len(warnings[0].Message) > 250 || strings.Contains(warnings[0].Message, "\x1b") {
		t.Errorf("%d warnings, the first %q", len(warnings), warnings[0].Message)
	}
}

func TestAHeaderSpoiltByInvisibleCharactersIsNamedAndFixed(t *testing.T) {
	for _, header := range []string{"\uFEFF\uFEFF[Server - Visual]", "\u200B[Server - Visual]", "[Server - Visual]\u200E"} {
		file, err := Read("a.cfg", strings.NewReader(header+"\nBeam Width = 0.5\n"))
		if err != nil {
			t.Fatal(err)
		}
		first := file.Warnings()[0]
		if fixed := first.Fixes[0].Apply(); first.Line != 1 || !strings.Contains(first.Message, `\u`) || fixed.Settings().Look.WidthMetres != 0.5 || len(fixed.Warnings()) > 0 {
			t.Errorf("%q: %v, fixed as %q", header, first, fixed.Bytes())
		}
	}
}
