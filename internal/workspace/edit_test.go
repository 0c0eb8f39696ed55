package workspace

import (
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"beamscope/configs"
)

func TestUndoCrossesConfigAndSceneAndADragIsOneStep(t *testing.T) {
	onBench(t, func(t *testing.T, b bench) {
		b.open(write(t, "host.cfg", configText("F00", "1")), write(t, "a.toml", sceneText("", 3)))
		for _, width := range []string{"2", "3", "4"} {
			b.BeginStep()
			b.set(configs.BeamWidth, width)
		}
		b.EndStep()
		b.moveToMars()
		b.set(configs.BeamColor, "0F0")

		b.Undo()
		b.Undo()
		b.wantLook("F00", 4)
		b.wantScene("moon", 3)
		if b.Unsaved(ScenePart) || !b.Unsaved(ConfigPart) || b.UndoLabel() != "Set Beam Width" {
			t.Errorf("unsaved scene %v, config %v; next undo %q", b.Unsaved(ScenePart), b.Unsaved(ConfigPart), b.UndoLabel())
		}
		b.Undo()
		b.wantLook("F00", 1)
		if b.Unsaved(ConfigPart) || b.UndoLabel() != "" {
			t.Error("the drag took more than one step")
		}
		b.Redo()
		b.Redo()
		b.wantLook("F00", 4)
		b.wantScene("mars", 3)
		b.set(configs.BeamWidth, "5")
		if b.RedoLabel() != "" {
			t.Error("a new edit left a step to redo")
		}
	})
}

func TestAValuePutBackIsNoEdit(t *testing.T) {
	onBench(t, func(t *testing.T, b bench) {
		b.open(write(t, "host.cfg", configText("F00", "0.50")))
		b.set(configs.BeamWidth, "2")
		b.set(configs.BeamWidth, "0.5")
		if b.Unsaved(ConfigPart) {
			t.Error("the config counts as unsaved")
		}
	})
}

func TestSaveIsLosslessAndKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("symbolic links need a privilege on Windows")
	}
	onBench(t, func(t *testing.T, b bench) {
		must(t, os.Chmod(write(t, "real/host.cfg", configText("F00", "1")), 0o640))
		must(t, os.Symlink("real/host.cfg", "link.cfg"))
		b.open("link.cfg")
		b.set(configs.BeamWidth, "2")
		if !strings.Contains(b.SaveQuestion(ConfigPart, "link.cfg"), "Stop the game") {
			t.Error("no notice before the first save")
		}
		must(t, b.Save(ConfigPart, "link.cfg"))
		b.pass(time.Second)

		wantFile(t, "real/host.cfg", configText("F00", "2"))
		target, _ := os.Readlink("link.cfg")
		entries, _ := os.ReadDir("real")
		if mode := stampOf("link.cfg").info.Mode(); mode != 0o640 || target != "real/host.cfg" || len(entries) != 1 {
			t.Errorf("mode %v, link to %q, %d files", mode, target, len(entries))
		}
		if question, notices := b.SaveQuestion(ConfigPart, "link.cfg"), b.TakeNotices(); b.Unsaved(ConfigPart) || question != "" || len(notices) > 0 {
			t.Errorf("after saving: unsaved %v, question %q, notices %v", b.Unsaved(ConfigPart), question, notices)
		}
		b.Undo()
		b.wantLook("F00", 1)
		if !b.Unsaved(ConfigPart) {
			t.Error("undoing past a save left nothing to save")
		}
	})
}

func TestAFailedSaveLosesNothing(t *testing.T) {
	onBench(t, func(t *testing.T, b bench) {
		b.open(write(t, "world.xml", worldText(1)))
		b.set(configs.BeamWidth, "2")
		if b.Save(ConfigPart, "gone/host.cfg") == nil || b.Save(ScenePart, "world.xml") == nil {
			t.Error("saved into a missing folder, or over a game's save")
		}
		wantFile(t, "world.xml", worldText(1))
		if !b.Unsaved(ConfigPart) || b.Path(ConfigPart) != "" || b.Path(ScenePart) != "" {
			t.Error("a failed save changed the workspace")
		}
	})
}

func TestANewConfigSavedOverARealOneKeepsItsOtherSettings(t *testing.T) {
	onBench(t, func(t *testing.T, b bench) {
		const rest = "[Server - Distance]\r\nCost Factor (k) = 2\r\n"
		b.set(configs.BeamWidth, "3")
		must(t, b.Save(ConfigPart, write(t, "host.cfg", configText("F00", "1")+rest)))
		wantFile(t, "host.cfg", configText("000DFF", "3")+rest)
		if b.Unsaved(ConfigPart) || b.Document().Host.CostFactor != 2 {
			t.Error("the workspace does not show the file")
		}
	})
}

func TestASavedSceneReopensWithItsConfig(t *testing.T) {
	onBench(t, func(t *testing.T, b bench) {
		b.open(write(t, "scenes/a.toml", sceneText("# my notes", 3)), write(t, "host.cfg", configText("F00", "1")))
		b.moveToMars()
		if !strings.Contains(b.SaveQuestion(ScenePart, "scenes/a.toml"), "comments") || b.SaveQuestion(ScenePart, "b.toml") != "" {
			t.Error("the question about comments is missing, or asked of Save As")
		}
		must(t, b.Save(ScenePart, "scenes/a.toml"))
		b.pass(time.Second)
		if b.Unsaved(ScenePart) || b.SaveQuestion(ScenePart, "scenes/a.toml") != "" || len(b.TakeNotices()) > 0 {
			t.Error("the save was taken for a change from outside")
		}
		loaded, err := Load(t.Context(), Inputs{Files: []string{"scenes/a.toml"}}, nil)
		must(t, err)
		if doc := loaded.Document; doc.Environment != "mars" || doc.Host.Look.Color != "F00" {
			t.Errorf("reopened on %s in %s", doc.Environment, doc.Host.Look.Color)
		}
	})
}

func TestOpenReplacesOnlyWhatItNames(t *testing.T) {
	onBench(t, func(t *testing.T, b bench) {
		b.open(write(t, "a.cfg", configText("F00", "1")), write(t, "a.toml", sceneText("", 3)))
		b.set(configs.BeamWidth, "2")
		b.moveToMars()
		next := Inputs{Files: []string{write(t, "b.toml", sceneText(`config = "b.cfg"`, 4))}}
		write(t, "b.cfg", configText("0F0", "5"))
		if parts := b.Replaces(next); len(parts) != 1 || parts[0] != ScenePart {
			t.Errorf("would replace %v", parts)
		}
		b.open(next.Files...)
		b.wantScene("moon", 4)
		b.wantLook("F00", 2)
		b.Undo()
		b.wantScene("moon", 4)
		b.wantLook("F00", 1)

		b.open("b.toml")
		b.wantLook("0F0", 5)
		b.TakeNotices()
		must(t, b.Open(Inputs{Files: []string{write(t, "bad.toml", "[[dish")}}))
		b.pass(time.Second)
		b.wantScene("moon", 4)
		if notices := b.TakeNotices(); len(notices) != 1 || !notices[0].Bad || b.SceneSerial() != 3 {
			t.Errorf("notices %v after %d scenes", notices, b.SceneSerial())
		}
	})
}

func TestALookOnTheCommandLineIsAnEditOnlyOfAFile(t *testing.T) {
	onBench(t, func(t *testing.T, b bench) {
		must(t, b.Open(Inputs{Look: "laser"}))
		if b.Unsaved(ConfigPart) || b.LookName() != "laser" {
			t.Errorf("unsaved %v, named %q", b.Unsaved(ConfigPart), b.LookName())
		}
		must(t, b.Open(Inputs{Look: "laser", Files: []string{write(t, "a.cfg", configText("0F0", "1"))}}))
		b.wantLook("FF0000", 0.05)
		b.Undo()
		b.wantLook("0F0", 1)
	})
}

func TestCancelledLoadingKeepsTheScene(t *testing.T) {
	onBench(t, func(t *testing.T, b bench) {
		before := b.Document()
		must(t, b.Open(Inputs{Files: []string{write(t, "world.xml", worldText(1))}}))
		if name, _, ok := b.Loading(); !ok || name != "world.xml" {
			t.Errorf("loading %q: %v", name, ok)
		}
		b.CancelLoading()
		b.pass(time.Second)
		if b.Document() != before || len(b.TakeNotices()) > 0 {
			t.Error("the cancelled load was heard of")
		}
	})
}

func TestAPreviewLoadIsNeitherAnEditNorSaved(t *testing.T) {
	onBench(t, func(t *testing.T, b bench) {
		b.open(write(t, "a.toml", "[[dish]]\nid = 1\nkind = \"receiver\"\nposition = [0, 0, 0]\nload = 70\n"))
		b.SetPreviewLoad(new(float32(4000)))
		if b.Unsaved(ScenePart) {
			t.Error("the preview counts as an edit")
		}
		b.moveToMars()
		must(t, b.Save(ScenePart, "a.toml"))
		shown := b.Document().Dishes[0].LoadWatts
		b.open("a.toml")
		if saved := b.Document().Dishes[0].LoadWatts; shown != 4000 || saved != 70 {
			t.Errorf("%v W shown and %v W saved", shown, saved)
		}
	})
}
