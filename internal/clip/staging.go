package clip

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// staging is a hidden folder on the destination's disk, where output is made
// before it is renamed into place. Removing it undoes a recording.
type staging struct {
	dir         string
	destination string // with links followed
	merge       bool   // the destination is a folder that exists
}

func newStaging(path string, folder bool) (*staging, error) {
	s := &staging{destination: filepath.Clean(path)}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		s.destination = target
	}
	parent := filepath.Dir(s.destination)
	switch info, err := os.Stat(s.destination); {
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return nil, cause(err)
	case folder && info.IsDir():
		parent, s.merge = s.destination, true
	case folder:
		return nil, errors.New("this is a file, not a folder; choose another name")
	case !info.Mode().IsRegular():
		return nil, errors.New("this is a folder or a device, not a file; choose another name")
	}
	var err error
	if s.dir, err = os.MkdirTemp(parent, ".beamscope-"); errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("the folder %s does not exist; create it first", parent)
	}
	return s, cause(err)
}

func (s *staging) remove() { _ = os.RemoveAll(s.dir) }

// publish moves a finished file or folder of frames to the destination.
func (s *staging) publish(path string) error {
	if !s.merge {
		return cause(os.Rename(path, s.destination))
	}
	frames, err := os.ReadDir(path)
	if err != nil {
		return cause(err)
	}
	for _, frame := range frames {
		if err := os.Rename(filepath.Join(path, frame.Name()), filepath.Join(s.destination, frame.Name())); err != nil {
			return cause(err)
		}
	}
	// The tail of a longer, earlier clip would play as part of this one.
	for stale := len(frames); os.Remove(filepath.Join(s.destination, frameName(stale))) == nil; {
		stale++
	}
	return nil
}

// cause strips the name of a temporary file, which means nothing to the user, from an error.
func cause(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return e.Err
	}
	if e, ok := errors.AsType[*os.LinkError](err); ok {
		return e.Err
	}
	return err
}

// diskBytes returns the size of a file or of a folder's files, or 0 before it exists.
func diskBytes(path string) (total int64) {
	_ = filepath.Walk(path, func(_ string, info fs.FileInfo, _ error) error {
		if info != nil && !info.IsDir() {
			total += info.Size()
		}
		return nil
	})
	return total
}
