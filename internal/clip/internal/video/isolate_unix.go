//go:build unix

package video

import (
	"os/exec"
	"syscall"
)

// isolate gives ffmpeg a process group, so that Ctrl+C reaches only us, and
// so that cancelling also ends the real program behind a wrapper script.
func isolate(process *exec.Cmd) {
	process.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	process.Cancel = func() error { return syscall.Kill(-process.Process.Pid, syscall.SIGKILL) }
}
