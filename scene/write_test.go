package scene

import (
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"beamscope/internal/testenv"
	"beamscope/sim"

	"github.com/go-gl/mathgl/mgl64"
	"pgregory.net/rapid"
)

func reopen(t *testing.T, doc *Document) *Document {
	t.Helper()
	text, err := doc.Marshal(".")
	if err != nil {
		t.Fatal(err)
	}
	again, err := parse("again.toml", text, func(path string) (*Save, error) { return ImportSave(t.Context(), path, nil) })
	if err != nil {
		t.Fatalf("%v in\n%s", err, text)
	}
	return again
}

func TestWrittenPathsFollowTheFolder(t *testing.T) {
	doc, err := Open(t.Context(), filepath.Join("testdata", "version1.toml"), nil)
	if err != nil {
		t.Fatal(err)
	}
	if diff := contentDiff(doc, reopen(t, doc)); diff != "" {
		t.Error(diff)
	}
	if text, _ := doc.Marshal(filepath.Join("testdata", "other")); !strings.Contains(string(text), "config = \"../host.cfg\"\nclient_config = \"client.cfg\"\n") {
		t.Errorf("got\n%s", text)
	}
}

func TestWriterKeepsWhatPeopleType(t *testing.T) {
	const text = `version = 1

[[dish]]
id = 1
kind = "receiver"
position = [0.1, -2, 3]
mount = "wall-x"
yaw = 270
horizontal = 36.87
vertical = 101.3
load = 0.1

[[event]]
at = 1.5
dish = 1
on = false
horizontal = 5

[clip]
load = 0

[[clip.compare]]
name = "ember"

[[clip.compare]]
name = "ember"
set = { "Beam Color" = "F00", "Beam Width" = 0.3 }

[[clip.compare]]
name = "stock"
set = {  }
`
	if got, err := mustParse(t, text).Marshal("."); string(got) != text {
		t.Errorf("got %v\n%s", err, got)
	}
}

func TestAnyDishReopensTheSame(t *testing.T) {
	point := rapid.Custom(func(t *rapid.T) mgl64.Vec3 {
		return mgl64.Vec3(rapid.SliceOfN(rapid.Float64Range(-MaxMetres, MaxMetres), 3, 3).Draw(t, "point"))
	})
	documents := rapid.Custom(func(t *rapid.T) *Document {
		dish := sim.NewDish(sim.ID(rapid.Int64Min(1).Draw(t, "id")), sim.Kind(rapid.IntRange(0, 2).Draw(t, "kind")))
		dish.Name, dish.Root = rapid.String().Draw(t, "name")+"\"\n[[dish]]\\", point.Draw(t, "root")
		dish.Rotation = mgl64.Quat{W: 1e6, V: point.Draw(t, "axis")}.Normalize()
		dish.Pose = sim.Pose{H: rapid.Float64Range(-1, 1).Draw(t, "h"), V: rapid.Float64Range(0, 1).Draw(t, "v")}
		dish.LoadWatts = rapid.Float32Range(0, math.MaxFloat32).Draw(t, "load")
		write := Event{Seconds: rapid.Float64Range(0, MaxSeconds).Draw(t, "at"), Command: sim.Command{Dish: dish.ID, Value: rapid.Float64().Draw(t, "value")}}
		return New().WithDish(dish).Edit(func(d *Document) { d.Events = []Event{write, write} })
	})
	for seed := range 300 {
		doc := documents.Example(seed)
		if diff := contentDiff(doc, reopen(t, doc)); diff != "" {
			t.Fatalf("seed %d: %s", seed, diff)
		}
	}
}

func TestMarshalRefusesWhatWouldNotOpen(t *testing.T) {
	doc := New().Edit(func(d *Document) { d.FPS = math.NaN() })
	if _, err := doc.Marshal("."); err == nil {
		t.Error("a scene with no frame rate was written")
	}
}

func TestSceneWithSaveKey(t *testing.T) {
	dir := t.TempDir()
	thing := func(id, prefab string) string {
		return "<ThingSaveData><ReferenceId>" + id + "</ReferenceId><PrefabName>" + prefab + "</PrefabName>" +
			"<WorldPosition><x>" + id + "</x><y>1</y><z>1</z></WorldPosition></ThingSaveData>"
	}
	for name, text := range map[string]string{
		"world.xml": "<WorldData><AllThings>" + thing("5", "StructurePowerTransmitter") + thing("9", "StructureFrame") + "</AllThings></WorldData>",
		"a.toml":    "save = 'world.xml'\n" + pairText + "[[event]]\nat = 1\ndish = 5\non = true",
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	doc, err := Open(t.Context(), filepath.Join(dir, "a.toml"), nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(doc.Dishes) != 3 || doc.Dishes[0].Root != (mgl64.Vec3{5, 1, 1}) || len(doc.Blocks) != 1 {
		t.Fatalf("got dishes %v and blocks %v", doc.Dishes, doc.Blocks)
	}
	moved := doc.Dishes[0]
	moved.Root[1]++
	for name, c := range map[string]struct {
		doc    *Document
		linked bool
	}{
		"untouched":          {doc, true},
		"own dish deleted":   {doc.WithoutDish(101), true},
		"saved dish moved":   {doc.WithDish(moved), false},
		"saved dish deleted": {doc.WithoutDish(5), false},
	} {
		again := reopen(t, c.doc)
		if diff := contentDiff(c.doc, again); diff != "" || (again.Save != nil) != c.linked {
			t.Errorf("%s: names the save: %t; %s", name, again.Save != nil, diff)
		}
	}
}

func TestMissingFilesAreNamed(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.toml")
	if _, err := Open(t.Context(), path, nil); !errors.Is(err, fs.ErrNotExist) || strings.Count(err.Error(), "a.toml") != 1 {
		t.Errorf("with no scene: %v", err)
	}
	if err := os.WriteFile(path, []byte("\nsave = 'absent.save'"), 0o600); err != nil {
		t.Fatal(err)
	}
	if _, err := Open(t.Context(), path, nil); err == nil || !strings.HasPrefix(err.Error(), path+":2: ") || !strings.Contains(err.Error(), "absent.save") {
		t.Errorf("with no save: %v", err)
	}
}

func TestRealSaveReopensTheSameAsAScene(t *testing.T) {
	save, err := ImportSave(t.Context(), testenv.Data(t, "saves/game-0.2.5935.save"), nil)
	if err != nil {
		t.Fatal(err)
	}
	if diff := contentDiff(save.Document(), reopen(t, save.Document())); diff != "" {
		t.Error(diff)
	}
}

func TestEditsLeaveTheOriginalAlone(t *testing.T) {
	text := pairText + "auto_aim = 101\n[[pair]]\ntransmitter = 101\nreceiver = 102\n" +
		"[[event]]\nat = 1\ndish = 101\non = false\n[[event]]\nat = 2\ndish = 102\non = false\n[move]\ndish = 101"
	doc := mustParse(t, text)
	key := CameraKey{Seconds: 1, Camera: Camera{Position: up(), FOVDegrees: 50}}
	got := doc.WithoutDish(101).WithKey(CameraKey{Seconds: 1.001}).WithKey(key)
	want := mustParse(t, "[[dish]]\nid = 102\nkind = 'receiver'\nposition = [0, 0, 100]\n[[event]]\nat = 2\ndish = 102\non = false\n"+
		"[[camera]]\nat = 1\nposition = [0, 1, 0]\nlook_at = [0, 0, 0]")
	if diff := contentDiff(want, got); diff != "" {
		t.Errorf("the edit: %s", diff)
	}
	if diff := contentDiff(mustParse(t, text), doc); diff != "" {
		t.Errorf("the original: %s", diff)
	}
}
