package workspace

import (
	"fmt"
	"path/filepath"
	"testing"

	"beamscope/configs"

	"github.com/google/go-cmp/cmp"
)

func TestFindInstalls(t *testing.T) {
	root := t.TempDir()
	at := func(parts ...string) string { return filepath.Join(append([]string{root}, parts...)...) }
	install := func(role Role, folder, program string, hasConfig bool) Install {
		found := Install{Role: role, Folder: at(folder)}
		write(t, at(folder, program), "")
		if hasConfig {
			found.ConfigPath = write(t, at(folder, "BepInEx/config", configs.FileName), "")
		}
		return found
	}
	game := install(Game, "Steam/steamapps/common/Stationeers", "rocketstation.exe", true)
	server := install(DedicatedServer, "Second Drive/steamapps/common/Stationeers Dedicated Server", "rocketstation_DedicatedServer.exe", true)
	unmodded := install(Game, "Old/steamapps/common/Stationeers", "rocketstation.exe", false)
	rented := install(DedicatedServer, "srv", "rocketstation_DedicatedServer.x86_64", true)
	loose := Install{Folder: at("Downloads"), ConfigPath: write(t, at("Downloads", configs.FileName), "")}
	write(t, at("Steam/steamapps/libraryfolders.vdf"), fmt.Sprintf("\"libraryfolders\"\r\n{\r\n\t\"0\"\r\n\t{\r\n\t\t\"path\"\t\t%q\r\n\t}\r\n"+
		"\t\"1\"\r\n\t{\r\n\t\t\"path\"\t\t%q\r\n\t\t\"apps\"\r\n\t\t{\r\n\t\t\t\"600760\"\t\t\"123\"\r\n\t\t}\r\n\t}\r\n\t\"2\"\t\t%q\r\n}\r\n",
		at("Steam"), at("Second Drive"), at("Old")))

	for folder, want := range map[string][]Install{
		"Steam":                         {game, server, unmodded},
		"Second Drive/steamapps":        {server},
		"Second Drive/steamapps/common": {server},
		"srv":                           {rented},
		"srv/BepInEx":                   {rented},
		"srv/BepInEx/config":            {rented},
		"Downloads":                     {loose},
		"missing":                       nil,
	} {
		if diff := cmp.Diff(want, FindInstalls([]string{at(folder), at(folder)})); diff != "" {
			t.Errorf("%s: %s", folder, diff)
		}
	}
}
