package workspace

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	preferencesVersion  = 1
	maxPreferencesBytes = 1 << 20
	maxRecentFiles      = 10
)

// Preferences is what the window remembers between runs. A zero field is unset.
type Preferences struct {
	// The window's size is in device-independent pixels.
	WindowWidth  int     `json:"window_width,omitempty"`
	WindowHeight int     `json:"window_height,omitempty"`
	Maximized    bool    `json:"maximized,omitempty"`
	Scale        float64 `json:"scale,omitempty"`
	SideBarWidth float64 `json:"side_bar_width,omitempty"`
	// Recent holds the absolute paths of the files last opened or saved, newest first.
	Recent []string `json:"recent,omitempty"`
	// Folders are where the user has said to look for the game or a server.
	Folders []string `json:"folders,omitempty"`
	// Welcomed tells that the configs found on this machine have been offered.
	Welcomed bool `json:"welcomed,omitempty"`
}

// PreferencesPath returns the usual file for New, or "" for a user with no folder for settings.
func PreferencesPath() string {
	folder, err := os.UserConfigDir()
	if err != nil {
		return ""
	}
	return filepath.Join(folder, "beamscope", "preferences.json")
}

// Preferences returns the present preferences. Change them with EditPreferences.
func (w *Workspace) Preferences() Preferences { return w.preferences.Preferences }

// EditPreferences changes the preferences. They are written on Close, and whenever a file is opened or saved.
func (w *Workspace) EditPreferences(edit func(*Preferences)) { edit(&w.preferences.Preferences) }

// remember puts a file at the top of the recent ones.
func (w *Workspace) remember(path string) {
	path = absolute(path)
	others := slices.DeleteFunc(slices.Clone(w.preferences.Recent), func(other string) bool { return other == path })
	w.preferences.Recent = append([]string{path}, others[:min(len(others), maxRecentFiles-1)]...)
	if err := w.preferences.write(); err != nil {
		w.complain(err)
	}
}

type preferencesFile struct {
	Version int `json:"version"`
	Preferences
	path string // "" if nothing is to be written
}

// read leaves usable preferences whatever the file holds; its error is for the user's information.
func (p *preferencesFile) read(path string) error {
	*p = preferencesFile{Version: preferencesVersion, path: path}
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		p.path = ""
		return fmt.Errorf("%w, so preferences are not kept", fileError(path, err))
	}
	defer file.Close()
	text := transform.NewReader(io.LimitReader(file, maxPreferencesBytes), unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	var stored preferencesFile
	// Decoding goes on past a field of the wrong type, so a newer version shows even if its fields differ.
	err = json.NewDecoder(text).Decode(&stored)
	switch {
	case stored.Version > preferencesVersion:
		p.path = ""
		return fmt.Errorf("%s: the file is from a newer Beamscope (format %d), so it is left alone and preferences are not kept; update Beamscope",
			path, stored.Version)
	case err != nil:
		return fmt.Errorf("%s: the file is damaged, so the preferences start afresh", path)
	}
	p.Preferences = stored.sane()
	return nil
}

// sane unsets the values that would make the window unusable.
func (p Preferences) sane() Preferences {
	if min(p.WindowWidth, p.WindowHeight) < 320 || max(p.WindowWidth, p.WindowHeight) > 8192 {
		p.WindowWidth, p.WindowHeight = 0, 0
	}
	if p.Scale < 0.5 || p.Scale > 4 {
		p.Scale = 0
	}
	p.Recent = p.Recent[:min(len(p.Recent), maxRecentFiles)]
	return p
}

// write gives up for good after a failure, so that the user hears of it once.
func (p *preferencesFile) write() error {
	if p.path == "" {
		return nil
	}
	data, err := json.MarshalIndent(p, "", "  ")
	if err == nil {
		err = os.MkdirAll(filepath.Dir(p.path), 0o755)
	}
	if err == nil {
		err = writeFile(p.path, append(data, '\n'))
	}
	if err != nil {
		p.path = ""
		return fmt.Errorf("%w, so preferences are not kept", err)
	}
	return nil
}
