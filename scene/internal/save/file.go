// Package save reads the things of a Stationeers save, and the mod's list of
// auto-aim targets. It streams, and it never writes.
package save

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// The limits past which a save is refused.
const (
	MaxWorldBytes = 1 << 30
	MaxDepth      = 256

	maxSideCarBytes = 64 << 20
	maxTokenBytes   = 256 << 10
)

const (
	worldName   = "world.xml"
	sideCarName = "pwrxmplus-autoaim.xml"
)

// File is an open save.
type File struct {
	// Path is the archive or the bare XML file.
	Path string

	file    *os.File
	world   entry
	sideCar *entry
}

// entry is an XML file, in an archive or not.
type entry struct {
	name  string // as messages give it
	bytes uint64
	open  func() (io.ReadCloser, error)
}

// Files returns what Open reads, or would read if it were there.
func Files(name string) []string {
	switch file, err := locate(name); {
	case err != nil:
		return nil
	case strings.EqualFold(filepath.Ext(file), ".save"):
		return []string{file}
	default:
		return []string{file, sideCarBeside(file)}
	}
}

func sideCarBeside(world string) string { return filepath.Join(filepath.Dir(world), sideCarName) }

// locate returns the file that holds the save at name: name itself or, for a
// folder, the archive named after it, its world.xml or its only archive.
func locate(name string) (string, error) {
	info, err := os.Stat(name)
	if err != nil {
		return "", pathError(name, err)
	}
	if !info.IsDir() {
		return name, nil
	}
	entries, err := os.ReadDir(name)
	if err != nil {
		return "", pathError(name, err)
	}
	absolute, _ := filepath.Abs(name) // on failure, no archive is preferred
	var world string
	var archives []string
	for _, e := range entries {
		switch file := filepath.Join(name, e.Name()); {
		case strings.EqualFold(e.Name(), filepath.Base(absolute)+".save"):
			return file, nil
		case strings.EqualFold(e.Name(), worldName):
			world = file
		case strings.EqualFold(filepath.Ext(file), ".save"):
			archives = append(archives, file)
		}
	}
	switch {
	case world != "":
		return world, nil
	case len(archives) == 1:
		return archives[0], nil
	case len(archives) > 1:
		return "", fmt.Errorf("%s: the folder holds %d saves; name one, such as %s", name, len(archives), archives[0])
	}
	return "", fmt.Errorf("%s: the folder holds no .save file or world.xml; give the folder of one save", name)
}

// Open opens an archive, a bare world.xml, or a folder that holds either.
func Open(name string) (*File, error) {
	name, err := locate(name)
	if err != nil {
		return nil, err
	}
	bare, err := fileEntry(name)
	if err != nil {
		return nil, err
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, pathError(name, err)
	}
	f := &File{Path: name, file: file}
	if err := f.findEntries(bare); err != nil {
		file.Close()
		return nil, err
	}
	return f, nil
}

// Close releases the file.
func (f *File) Close() error { return f.file.Close() }

func (f *File) findEntries(bare entry) error {
	var magic [2]byte
	if _, err := f.file.ReadAt(magic[:], 0); errors.Is(err, io.EOF) {
		return fmt.Errorf("%s: the file is empty; if the game is still saving, wait and open it again", f.Path)
	}
	if string(magic[:]) == "PK" {
		if err := f.findInArchive(int64(bare.bytes)); err != nil {
			return err
		}
	} else {
		f.world = bare
		if sideCar, err := fileEntry(sideCarBeside(f.Path)); err == nil {
			f.sideCar = &sideCar
		}
	}
	if f.world.bytes > MaxWorldBytes {
		return fmt.Errorf("%s: the world is %d MiB unpacked, past the limit of %d GiB",
			f.Path, f.world.bytes>>20, MaxWorldBytes>>30)
	}
	return nil
}

func (f *File) findInArchive(size int64) error {
	archive, err := zip.NewReader(f.file, size)
	if err != nil {
		return fmt.Errorf("%s: the archive is cut off or damaged; if the game is still saving, wait and open it again", f.Path)
	}
	world := f.archiveEntry(archive, worldName)
	if world == nil {
		return fmt.Errorf("%s: the archive holds no world.xml, so it is not a Stationeers save", f.Path)
	}
	f.world, f.sideCar = *world, f.archiveEntry(archive, sideCarName)
	return nil
}

// archiveEntry also looks in subfolders, where zipping a save's folder puts its files.
func (f *File) archiveEntry(archive *zip.Reader, name string) *entry {
	var best *zip.File
	for _, file := range archive.File {
		base := path.Base(strings.ReplaceAll(file.Name, `\`, "/"))
		if strings.EqualFold(base, name) && (best == nil || len(file.Name) <= len(best.Name)) {
			best = file
		}
	}
	if best == nil {
		return nil
	}
	return &entry{name: f.Path + "/" + name, bytes: best.UncompressedSize64, open: best.Open}
}

func fileEntry(name string) (entry, error) {
	info, err := os.Stat(name)
	if err != nil {
		return entry{}, pathError(name, err)
	}
	if !info.Mode().IsRegular() {
		return entry{}, fmt.Errorf("%s: not a regular file; give a .save file, a world.xml or a folder with one", name)
	}
	open := func() (io.ReadCloser, error) { return os.Open(name) }
	return entry{name: name, bytes: uint64(info.Size()), open: open}, nil
}

// pathError drops the system call's name from err.
func pathError(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("%s: %w", name, err)
}
