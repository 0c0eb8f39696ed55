package app

import (
	"fmt"
	"image"
	"testing"

	"beamscope/internal/ui"
	"beamscope/internal/workspace"
)

func TestTheWindowFitsTheMonitor(t *testing.T) {
	for name, c := range map[string]struct {
		last      workspace.Preferences
		monitor   image.Point
		maximized bool
	}{
		"small monitor":        {monitor: image.Pt(1280, 720), maximized: true},
		"laptop":               {monitor: image.Pt(1366, 768), maximized: true},
		"desktop":              {monitor: image.Pt(1920, 1080)},
		"from a larger screen": {workspace.Preferences{WindowWidth: 3000, WindowHeight: 900}, image.Pt(1920, 1080), true},
		"as it was left":       {workspace.Preferences{WindowWidth: 900, WindowHeight: 600}, image.Pt(1280, 720), false},
	} {
		size, maximized := windowSize(c.last, c.monitor)
		if size.X > c.monitor.X || size.Y > c.monitor.Y-60 || size.X < 900 || maximized != c.maximized {
			t.Errorf("%s: the size is %v, maximised: %v", name, size, maximized)
		}
	}
}

func TestTabAndTextInOneFrameTakeTurns(t *testing.T) {
	for keysFirst, want := range map[bool]string{false: "[]1 [Tab] []2 [Enter]3 [] ", true: "[Tab] []1 []2 [Enter]3 [] "} {
		var dev devices
		got := ""
		for _, frame := range []ui.Events{{Keys: []ui.Key{"Tab"}, Text: "1"}, {Text: "2"}, {}, {Keys: []ui.Key{"Enter"}, Text: "3"}, {}} {
			keys, text := dev.inTurn(frame.Keys, frame.Text, keysFirst)
			got += fmt.Sprintf("%v%s ", keys, text)
		}
		if got != want {
			t.Errorf("with keys first %v, the frames are %q, want %q", keysFirst, got, want)
		}
	}
}
