//go:build windows || (darwin && cgo) || (linux && gtk)

package picker

import (
	"errors"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/sqweek/dialog"
)

const hasNative = true

// askSystem blocks until the system's dialog closes.
func askSystem(request Request) (a answer) {
	ask := func() {
		file := dialog.File().Title(request.Title).SetStartDir(request.Start)
		if len(request.Extensions) > 0 {
			file = file.Filter(request.Kind, request.Extensions...)
		}
		switch request.Mode {
		case Open:
			a.path, a.err = file.Load()
		case Save:
			a.path, a.err = file.SetStartFile(request.Name).Save()
		case Folder:
			a.path, a.err = dialog.Directory().Title(request.Title).SetStartDir(request.Start).Browse()
		}
	}
	if runtime.GOOS == "linux" {
		ebiten.RunOnMainThread(ask) // GTK was started on that thread
	} else {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		ask()
	}
	if errors.Is(a.err, dialog.ErrCancelled) {
		return answer{}
	}
	return a
}

// Alert shows an error in the system's message box, for when there is no window to show it in.
func Alert(title, text string) {
	if runtime.GOOS != "linux" { // where no window opens, GTK's cannot either
		dialog.Message("%s", text).Title(title).Error()
	}
}
