//go:build unix

package workspace

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

// Root may write to any file but must hand it back; anyone else must respect a read-only one.
func TestWritingRespectsWhoseFileItIs(t *testing.T) {
	path := write(t, filepath.Join(t.TempDir(), "host.cfg"), "old")
	if os.Getuid() != 0 {
		must(t, os.Chmod(path, 0o444))
		if writeFile(path, []byte("new")) == nil {
			t.Error("a read-only file was replaced")
		}
		wantFile(t, path, "old")
		return
	}
	must(t, os.Chown(path, 1234, 5678))
	must(t, writeFile(path, []byte("new")))
	if owner := stampOf(path).info.Sys().(*syscall.Stat_t); owner.Uid != 1234 || owner.Gid != 5678 {
		t.Errorf("the file now belongs to %d:%d", owner.Uid, owner.Gid)
	}
}
