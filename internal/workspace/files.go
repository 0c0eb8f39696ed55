package workspace

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"beamscope/configs"

	"github.com/natefinch/atomic"
)

// ReadConfig reads a config file. For a missing one, its error wraps fs.ErrNotExist.
func ReadConfig(path string) (*configs.File, error) {
	// Opening a pipe would wait for ever.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s: not a regular file; give the mod's %s", path, configs.FileName)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fileError(path, err)
	}
	defer file.Close()
	return configs.Read(path, file)
}

func readOptionalConfig(path string) (*configs.File, error) {
	if path == "" {
		return nil, nil
	}
	return ReadConfig(path)
}

// WriteConfig saves a config under its name, unless it has grown too large to be read again.
func WriteConfig(file *configs.File) error {
	data := file.Bytes()
	if len(data) > configs.MaxFileBytes {
		return fmt.Errorf("%s: the edit would take the file over the limit of 1 MiB for a config", file.Name())
	}
	return writeFile(file.Name(), data)
}

// writeFile replaces a file whole or not at all. It keeps the file's permissions and owner,
// writes through a symbolic link, and respects a read-only file.
func writeFile(path string, data []byte) error {
	before := stampOf(path)
	// Opening it proves the right to write, and gives a new file the user's usual permissions.
	probe, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE, 0o666)
	if err != nil {
		return fileError(path, err)
	}
	_ = probe.Close() // nothing was written
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return fileError(path, err)
	}
	if err := atomic.WriteFile(target, bytes.NewReader(data)); err != nil {
		if !before.exists() {
			_ = os.Remove(target) // the write's failure is the one to report
		}
		return fileError(path, err)
	}
	if before.exists() {
		restoreOwner(target, before.info)
	}
	return nil
}

// fileError words an error as "file: what", without the name of the system call.
func fileError(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", path, err)
}

// absolute returns path itself only where there is no working directory.
func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}
