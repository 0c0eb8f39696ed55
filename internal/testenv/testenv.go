// Package testenv gives tests what Go alone does not: programs, a display and sample files.
package testenv

import (
	"bufio"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Need skips the test if err is not nil. In CI, where everything is installed, it fails it.
func Need(t testing.TB, err error) {
	t.Helper()
	switch {
	case err == nil:
	case os.Getenv("CI") != "":
		t.Fatalf("CI lacks something that this test needs: %v", err)
	default:
		t.Skipf("this machine lacks something that this test needs: %v", err)
	}
}

// Programs is Need for programs on the PATH.
func Programs(t testing.TB, names ...string) {
	t.Helper()
	for _, name := range names {
		_, err := exec.LookPath(name)
		Need(t, err)
	}
}

// Data returns the absolute path of a sample file that is kept outside the
// repository. It skips the test, in CI too, when the file is absent.
func Data(t testing.TB, name string) string {
	t.Helper()
	module, err := exec.Command("go", "env", "GOMOD").Output()
	if err != nil {
		t.Fatalf("finding the module: %v", err)
	}
	path := filepath.Join(filepath.Dir(strings.TrimSpace(string(module))), "../shared/data", name)
	if _, err := os.Stat(path); err != nil {
		t.Skipf("the sample files are not on this machine: %v", err)
	}
	return path
}

// Display runs an X server until the test ends, and returns the value for DISPLAY.
func Display(t testing.TB) string {
	t.Helper()
	display, stop, err := StartDisplay()
	Need(t, err)
	t.Cleanup(stop)
	return display
}

// StartDisplay runs an X server for a TestMain, whose tests pass the error to Need.
// The server ends when stop is called or this process dies.
func StartDisplay() (display string, stop func(), err error) {
	if _, err := exec.LookPath("Xvfb"); err != nil {
		return "", nil, err
	}
	// The shell outlives a test binary that crashes, sees its input close, and ends the server.
	server := exec.Command("sh", "-c",
		"Xvfb -displayfd 1 -screen 0 1920x1200x24 -nolisten tcp -noreset & exec >&-; read -r _; kill $!; wait")
	lifeline, err := server.StdinPipe()
	if err != nil {
		return "", nil, err
	}
	output, err := server.StdoutPipe()
	if err != nil {
		return "", nil, err
	}
	if err := server.Start(); err != nil {
		return "", nil, err
	}
	stop = func() {
		_ = lifeline.Close()
		_ = server.Wait()
	}
	number, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		stop()
		return "", nil, fmt.Errorf("the X server Xvfb did not start: %w", err)
	}
	return ":" + strings.TrimSpace(number), stop, nil
}
