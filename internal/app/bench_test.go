package app_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"beamscope/internal/app/apptest"
	"beamscope/internal/workspace"
)

// BenchmarkFrame times a playing frame at 1080p, up to the picture that a back end would draw.
func BenchmarkFrame(b *testing.B) {
	for _, pairs := range []int{1, 1000} {
		text := "version = 1\n"
		for i := range pairs {
			text += fmt.Sprintf("[[dish]]\nid = %d\nkind = 'transmitter'\nposition = [%d, 0, %d]\nauto_aim = %d\n", 2*i+1, i%40*6, i/40*60, 2*i+2) +
				fmt.Sprintf("[[dish]]\nid = %d\nkind = 'receiver'\nposition = [%d, 0, %d]\nauto_aim = %d\n", 2*i+2, i%40*6, i/40*60+30, 2*i+1)
		}
		path := write(b, filepath.Join(b.TempDir(), "pairs.toml"), text)
		for _, tab := range strings.Fields("Beam Client Aim Clip") {
			b.Run(fmt.Sprintf("%d pairs/%s", pairs, tab), func(b *testing.B) {
				a := apptest.Start(b, workspace.Inputs{Files: []string{path}})
				a.Input.Size.X, a.Input.Size.Y = 1920, 1080
				a.Desk.Tab, a.Desk.Playing, a.Desk.View.Selected = tab, true, 1
				a.Frame()
				for b.Loop() {
					a.Frame()
					a.App.Picture(1)
				}
			})
		}
	}
}
