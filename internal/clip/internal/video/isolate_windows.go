package video

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// isolate keeps ffmpeg off our console, so that it opens no window and Ctrl+C reaches only us.
func isolate(process *exec.Cmd) {
	process.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW}
}
