package workspace

import (
	"path/filepath"
	"strings"
	"testing"

	"beamscope/configs"
	"beamscope/sim"
)

func TestLoadLayersTheInputs(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "base/scene.toml", sceneText("config = \"own.cfg\"\nclient_config = \"guest.cfg\"", 3))
	write(t, "base/own.cfg", configText("111111", "1")+"[Server - Distance]\nCost Factor (k) = 2")
	write(t, "base/guest.cfg", configText("222222", "1"))
	write(t, "OTHER.CFG", configText("333333", "1"))
	write(t, "old/world.xml", worldText(7))
	server := write(t, filepath.Join("My Server", "BepInEx", "config", configs.FileName), configText("444444", "1"))
	for _, c := range []struct {
		in                 Inputs
		host, client, name string
		k                  float32
		configOnly         bool
	}{
		{Inputs{}, "000DFF", "000DFF", "default", 5, false},
		{Inputs{Files: []string{"base/scene.toml"}}, "111111", "222222", "own", 2, false},
		{Inputs{Files: []string{"OTHER.CFG", "base/scene.toml"}}, "333333", "222222", "OTHER", 5, false},
		{Inputs{Files: []string{"base/scene.toml"}, Look: "laser", ClientConfig: "OTHER.CFG"}, "FF0000", "333333", "laser", 2, false},
		{Inputs{Files: []string{server}}, "444444", "000DFF", "My Server", 5, true},
		{Inputs{Files: []string{"old", server}}, "444444", "000DFF", "My Server", 5, false},
	} {
		got, err := Load(t.Context(), c.in, nil)
		must(t, err)
		if doc := got.Document; doc.Host.Look.Color != c.host || doc.Client.Look.Color != c.client || doc.Host.CostFactor != c.k ||
			got.Name != c.name || got.ConfigOnly != c.configOnly {
			t.Errorf("%+v: got host %+v, client %+v, name %q, config only %v", c.in, doc.Host, doc.Client, got.Name, got.ConfigOnly)
		}
	}
}

func TestLoadComparesAndWarnsOncePerFile(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "wide.cfg", configText("F00", "0,7"))
	got, err := Load(t.Context(), Inputs{Files: []string{"wide.cfg"}, Compare: []string{"ice", "wide.cfg"}, Rules: "vanilla"}, nil)
	must(t, err)
	if len(got.Compare) != 2 || got.Compare[0].Name != "ice" || got.Compare[1].Name != "wide" || got.Compare[1].Look.WidthMetres != 7 {
		t.Errorf("compared: %+v", got.Compare)
	}
	if len(got.Warnings) != 1 || !strings.HasPrefix(got.Warnings[0].String(), "wide.cfg:4: ") || got.Document.Rules != sim.Vanilla {
		t.Errorf("warnings %v under rules %v", got.Warnings, got.Document.Rules)
	}
}

func TestLoadNamesWhatIsWrong(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "a.cfg", "")
	write(t, "a.txt", "")
	write(t, "a.toml", sceneText(`config = "gone.cfg"`, 0))
	write(t, "dir.cfg/world.xml", "")
	for want, in := range map[string]Inputs{
		"gone.toml: ":             {Files: []string{"gone.toml"}},
		"a.txt: not a kind":       {Files: []string{"a.txt"}},
		"only one host config":    {Files: []string{"a.cfg", "a.cfg"}},
		"only one scene":          {Files: []string{"a.toml", "."}},
		"not both":                {Files: []string{"a.toml"}, Demo: "default"},
		"the config of a.toml":    {Files: []string{"a.toml"}},
		"vanilla":                 {Rules: "modded"},
		"choose from default, ":   {Look: "nope"},
		"or give a .cfg":          {Compare: []string{"nope"}},
		"past the limit of 24":    {Compare: make([]string, 25)},
		"dir.cfg: not a regular ": {ClientConfig: "dir.cfg"},
	} {
		if _, err := Load(t.Context(), in, nil); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", in, err, want)
		}
	}
}
