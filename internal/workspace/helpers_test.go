package workspace

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"beamscope/configs"
	"beamscope/scene"
)

func configText(colour, width string) string {
	return fmt.Sprintf("# mine\r\n[Server - Visual]\r\nBeam Color = %s\r\nBeam Width = %s\r\nExtra = a=b\r\n", colour, width)
}

func sceneText(top string, x int) string {
	return fmt.Sprintf("version = 1\n%s\n[[dish]]\nid = 1\nkind = \"transmitter\"\nposition = [%d, 0, 0]\n", top, x)
}

func worldText(x int) string {
	return fmt.Sprintf("<WorldData><AllThings><ThingSaveData><ReferenceId>1</ReferenceId><PrefabName>StructurePowerTransmitter</PrefabName>"+
		"<WorldPosition><x>%d</x><y>0</y><z>0</z></WorldPosition></ThingSaveData></AllThings></WorldData>", x)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// write also moves the file's time on, as tests write faster than a file system's clock ticks.
func write(t testing.TB, path, text string) string {
	t.Helper()
	before := stampOf(path)
	must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	must(t, os.WriteFile(path, []byte(text), 0o644))
	if before.exists() {
		must(t, os.Chtimes(path, time.Time{}, before.info.ModTime().Add(time.Second)))
	}
	return path
}

func wantFile(t testing.TB, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
}

// bench is a workspace in an empty working directory, on a clock that the test moves.
type bench struct {
	*Workspace
	t *testing.T
}

func onBench(t *testing.T, test func(t *testing.T, b bench)) {
	t.Chdir(t.TempDir())
	synctest.Test(t, func(t *testing.T) {
		w := New("")
		defer w.Close()
		test(t, bench{w, t})
	})
}

func (b bench) open(files ...string) {
	b.t.Helper()
	must(b.t, b.Open(Inputs{Files: files}))
	must(b.t, b.Wait())
	b.pass(500 * time.Millisecond)
}

// pass runs frames for a while, as the window would.
func (b bench) pass(duration time.Duration) {
	for end := time.Now().Add(duration); time.Now().Before(end); time.Sleep(10 * time.Millisecond) {
		synctest.Wait()
		b.Poll()
	}
}

// rewrite changes a file from outside, and allows the half second in which that has to show.
func (b bench) rewrite(path, text string) {
	b.t.Helper()
	write(b.t, path, text)
	b.pass(500 * time.Millisecond)
}

func (b bench) set(key configs.Key, text string) {
	b.t.Helper()
	must(b.t, b.Set(key, text))
}

func (b bench) wantLook(colour string, width float32) {
	b.t.Helper()
	if look := b.Document().Host.Look; look.Color != colour || look.WidthMetres != width {
		b.t.Errorf("the look is %s at %v m, want %s at %v m", look.Color, look.WidthMetres, colour, width)
	}
}

func (b bench) moveToMars() {
	b.EditScene("Set the environment", func(doc *scene.Document) *scene.Document {
		return doc.Edit(func(d *scene.Document) { d.Environment = "mars" })
	})
}

func (b bench) wantScene(environment string, x float64) {
	b.t.Helper()
	if doc := b.Document(); doc.Environment != environment || doc.Dishes[0].Root.X() != x {
		b.t.Errorf("the scene is on %s with its dish at x = %v, want %s and %v", doc.Environment, doc.Dishes[0].Root.X(), environment, x)
	}
}
