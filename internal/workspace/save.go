package workspace

import (
	"fmt"
	"path/filepath"
	"strings"

	"beamscope/scene"
)

// extension returns how the names of a part's files end.
func (p Part) extension() string { return [...]string{ConfigPart: ".cfg", ScenePart: ".toml"}[p] }

// SaveQuestion returns what the user must agree to before a part is saved to path, or "" for nothing.
func (w *Workspace) SaveQuestion(part Part, path string) string {
	var points []string
	w.askedClash[part] = w.clashOnSaving(part, path)
	if clash := w.askedClash[part]; clash != "" {
		points = append(points, clash+" Saving replaces what is on disk.")
	}
	if part == ScenePart && w.isOwnFile(part, path) && w.savedScene.HasComments {
		points = append(points, fmt.Sprintf("%s has comments, and saving will lose them. Save As keeps the original.", filepath.Base(path)))
	}
	if part == ConfigPart && !w.toldToStopGame {
		points = append(points, "Stop the game or server before you save its config. It reads the file only when it starts, "+
			"and writes over it while it runs, so a change saved now would do nothing and could be lost.")
	}
	return strings.Join(points, "\n\n")
}

func (w *Workspace) isOwnFile(part Part, path string) bool {
	return w.Path(part) != "" && absolute(w.Path(part)) == absolute(path)
}

// clashOnSaving says what on disk a save would discard. It looks now, as the watcher may be a moment behind.
func (w *Workspace) clashOnSaving(part Part, path string) string {
	if !w.isOwnFile(part, path) {
		return ""
	}
	own := w.Path(part)
	onDisk := stampOf(own)
	if part == ConfigPart {
		w.reloadConfig(own)
	}
	unread := part == ConfigPart && w.problems[own] != "" || part == ScenePart && !onDisk.same(w.sceneStamps[own])
	if unread && onDisk.exists() {
		return fmt.Sprintf("%s has changed on disk since it was last read.", filepath.Base(own))
	}
	return w.Conflict(part)
}

// Save writes a part to path, which becomes its file. It refuses to discard a
// change on disk that the last SaveQuestion did not put to the user.
func (w *Workspace) Save(part Part, path string) error {
	if !hasExtension(path, part.extension()) {
		return fmt.Errorf("%s: the name must end in %s", path, part.extension())
	}
	if clash := w.clashOnSaving(part, path); clash != "" && clash != w.askedClash[part] {
		return fmt.Errorf("nothing was saved: %s", clash)
	}
	save := w.saveConfig
	if part == ScenePart {
		save = w.saveScene
	}
	if err := save(path); err != nil {
		return err
	}
	w.askedClash[part] = ""
	w.noteProblem(path, nil)
	w.remember(path)
	w.refresh()
	return nil
}

func (w *Workspace) saveConfig(path string) error {
	file := w.now.config.file.Named(path)
	// A new config saved over a real one brings its look and edits, and leaves the rest of that file alone.
	existing, err := ReadConfig(path)
	merging := err == nil && w.configPath == "" && existing.HasSettings()
	if merging {
		if file, err = w.now.config.rebased(w.savedConfig, existing).file.SetLook(w.document.Host.Look); err != nil {
			return err
		}
	}
	if err := WriteConfig(file); err != nil {
		return err
	}
	w.rewriteStates(func(s *state) {
		if merging {
			s.config = s.config.rebased(w.savedConfig, existing)
		}
		s.config = editedConfig{file: s.config.file.Named(path)}
	})
	w.configPath, w.savedConfig, w.now.config.file, w.toldToStopGame = path, file, file, true
	return nil
}

// saveScene names the open configs in the file, so that it opens as it looks now.
func (w *Workspace) saveScene(path string) error {
	doc := w.document.Edit(func(d *scene.Document) {
		d.Path, d.HasComments = path, false
		d.ConfigPath, d.ClientConfigPath = w.configPath, w.ClientConfigPath()
	})
	data, err := doc.Marshal(filepath.Dir(path))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	if err := writeFile(path, data); err != nil {
		return err
	}
	if w.job != nil && w.job.reload {
		w.CancelLoading()
		w.sceneStale = true
	}
	// The save is as it was when last read, whatever has become of it since.
	delete(w.sceneStamps, w.Path(ScenePart))
	w.source, w.sceneStamps[path] = sceneSource{path: path}, stampOf(path)
	w.savedScene, w.now.scene, w.newerScene = doc, doc, nil
	return nil
}
