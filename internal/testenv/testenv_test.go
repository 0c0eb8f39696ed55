package testenv

import (
	"errors"
	"os"
	"testing"
)

// verdict records how a test would have ended.
type verdict struct {
	testing.TB
	ending string
}

func (v *verdict) Fatalf(string, ...any) { v.ending = "fail" }
func (v *verdict) Skipf(string, ...any)  { v.ending = "skip" }

func TestAMissingToolSkipsExceptInCI(t *testing.T) {
	for _, c := range []struct {
		ci   string
		err  error
		want string
	}{
		{"", nil, ""},
		{"1", nil, ""},
		{"", errors.New("no ffmpeg"), "skip"},
		{"1", errors.New("no ffmpeg"), "fail"},
	} {
		t.Setenv("CI", c.ci)
		got := verdict{TB: t}
		Need(&got, c.err)
		if got.ending != c.want {
			t.Errorf("CI=%q, error %v: ended with %q, want %q", c.ci, c.err, got.ending, c.want)
		}
	}
}

func TestTheDisplayLastsUntilStopped(t *testing.T) {
	display, stop, err := StartDisplay()
	Need(t, err)
	socket := "/tmp/.X11-unix/X" + display[1:]
	running, err := os.Stat(socket)
	stop()
	if err != nil {
		t.Fatalf("no server on %s: %v", display, err)
	}
	// Another test's server may have taken the number since.
	if now, err := os.Stat(socket); err == nil && now.ModTime().Equal(running.ModTime()) {
		t.Errorf("the server on %s is still there", display)
	}
}
