package scene_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"beamscope/scene"
)

const (
	txPrefab    = "StructurePowerTransmitter"
	rxPrefab    = "StructurePowerTransmitterReceiver"
	sideCarName = "pwrxmplus-autoaim.xml"
	switchedOn  = "<States><State><StateName>OnOff</StateName><State>1</State></State></States>"
)

func thingXML(id int, prefab string, x, y, z float64, more string) string {
	return fmt.Sprintf("<ThingSaveData xsi:type=\"SaveData\">\n<ReferenceId>%d</ReferenceId><PrefabName>%s</PrefabName>"+
		"<WorldPosition><x>%g</x><y>%g</y><z>%g</z></WorldPosition>%s</ThingSaveData>\n", id, prefab, x, y, z, more)
}

func rotationXML(x, y, z, w float64) string {
	return fmt.Sprintf("<WorldRotation><x>%g</x><y>%g</y><z>%g</z><w>%g</w>"+
		"<eulerAngles><x>270</x><y>90</y><z>5</z></eulerAngles></WorldRotation>", x, y, z, w)
}

func targetXML(h, v float64) string {
	return fmt.Sprintf("<TargetHorizontal>%g</TargetHorizontal><TargetVertical>%g</TargetVertical>", h, v)
}

func worldXML(things ...string) string {
	return "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n<WorldData xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\">\n" +
		"<GameVersion>0.2.6403.27689</GameVersion><AllThings>\n" + strings.Join(things, "") + "</AllThings></WorldData>\n"
}

// pairXML is a floor pair 100 m apart, aimed at each other.
func pairXML() string {
	return thingXML(101, txPrefab, 0, 0, 0, "<CustomName>Crête TX</CustomName>"+switchedOn+targetXML(0, 0.499968)) +
		thingXML(102, rxPrefab, 0, 0, 100, "<CustomName />"+switchedOn+targetXML(0.5, 0.5))
}

func sideCarXML(dishThenTarget ...int) string {
	text := "<?xml version=\"1.0\"?><AutoAimSideCar><Entries>"
	for i := 0; i < len(dishThenTarget); i += 2 {
		text += fmt.Sprintf("<Entry><DishReferenceId>%d</DishReferenceId><TargetReferenceId>%d</TargetReferenceId></Entry>",
			dishThenTarget[i], dishThenTarget[i+1])
	}
	return text + "</Entries></AutoAimSideCar>"
}

func zipped(tb testing.TB, nameThenText ...string) string {
	tb.Helper()
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for i := 0; i < len(nameThenText); i += 2 {
		entry, err := archive.Create(nameThenText[i])
		if err == nil {
			_, err = entry.Write([]byte(nameThenText[i+1]))
		}
		if err != nil {
			tb.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		tb.Fatal(err)
	}
	return buffer.String()
}

// saveFolder writes files into a new folder named Base, and returns the folder.
func saveFolder(tb testing.TB, nameThenText ...string) string {
	tb.Helper()
	dir := filepath.Join(tb.TempDir(), "Base")
	if err := os.Mkdir(dir, 0o755); err != nil {
		tb.Fatal(err)
	}
	for i := 0; i < len(nameThenText); i += 2 {
		if err := os.WriteFile(filepath.Join(dir, nameThenText[i]), []byte(nameThenText[i+1]), 0o644); err != nil {
			tb.Fatal(err)
		}
	}
	return dir
}

func importSave(tb testing.TB, path string) *scene.Save {
	tb.Helper()
	save, err := scene.ImportSave(tb.Context(), path, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return save
}

func importThings(tb testing.TB, things ...string) *scene.Save {
	tb.Helper()
	return importSave(tb, saveFolder(tb, "world.xml", worldXML(things...)))
}

// largeWorldXML lays frames and cables out as the game does, with a pair at the end.
func largeWorldXML(size int) string {
	var things strings.Builder
	for id := 1000; things.Len() < size; id++ {
		prefab := []string{"StructureFrame", "StructureCableStraight", "StructureCompositeWall", "ItemIronOre"}[id%4]
		place := func(name string) string {
			return fmt.Sprintf("<%[1]sPosition><x>%[2]d</x><y>%[3]d</y><z>-%[4]d</z></%[1]sPosition>"+
				"<%[1]sRotation><x>-3.09086232E-08</x><y>0.7071%[2]d</y><z>0</z><w>0.707106769</w>"+
				"<eulerAngles><x>-0</x><y>90.00001</y><z>0</z></eulerAngles></%[1]sRotation>", name, id%199, id%13, id/199)
		}
		thing := fmt.Sprintf("<ThingSaveData xsi:type=\"StructureSaveData\"><ReferenceId>%d</ReferenceId>"+
			"<PrefabName>%s</PrefabName><CustomName />%s%s<IsCustomName>false</IsCustomName>"+
			"<CustomColorIndex>-1</CustomColorIndex><OwnerSteamId>0</OwnerSteamId><Reagents /><DamageState>"+
			"<Brute>0</Brute><Burn>0</Burn><Oxygen>0</Oxygen><Toxic>0</Toxic><Stun>0</Stun><Decay>0</Decay></DamageState>"+
			"<CurrentBuildState>1</CurrentBuildState>%s</ThingSaveData>\r\n", id, prefab, place("World"), switchedOn, place("RegisteredWorld"))
		things.WriteString(strings.ReplaceAll(thing, "><", ">\r\n        <"))
	}
	return worldXML(things.String(), pairXML())
}
