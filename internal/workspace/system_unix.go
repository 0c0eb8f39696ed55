//go:build unix

package workspace

import (
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// SteamFolders lists where Steam may be installed.
func SteamFolders() []string {
	home, err := os.UserHomeDir()
	if err != nil {
		return nil
	}
	var folders []string
	for _, folder := range []string{
		".local/share/Steam",
		".steam/steam",
		".var/app/com.valvesoftware.Steam/.local/share/Steam", // Flatpak
		"snap/steam/common/.local/share/Steam",
		"Steam", // SteamCMD
		"Library/Application Support/Steam",
	} {
		folders = append(folders, filepath.Join(home, folder))
	}
	return folders
}

// restoreOwner hands a replaced file back, so that a server can still write a config that root has edited.
func restoreOwner(path string, before fs.FileInfo) {
	if owner, ok := before.Sys().(*syscall.Stat_t); ok {
		_ = os.Chown(path, int(owner.Uid), int(owner.Gid)) // only root may give a file away
	}
}
