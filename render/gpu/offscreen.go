package gpu

import (
	"fmt"
	"image"

	"beamscope/render"

	"github.com/hajimehoshi/ebiten/v2"
)

// Offscreen runs work with a function that draws a picture into an image of its size,
// behind a hidden window. It needs a display. A process may call it once, from its
// main goroutine; draw may be called from any one goroutine at a time.
func Offscreen(work func(draw func(*image.RGBA, render.Picture)) error) error {
	game := &offscreen{renderer: New(), work: work}
	ebiten.SetWindowSize(64, 64)
	ebiten.SetWindowVisible(false)
	ebiten.SetRunnableOnUnfocused(true)
	if err := ebiten.RunGameWithOptions(game, &ebiten.RunGameOptions{InitUnfocused: true, SkipTaskbar: true}); err != nil {
		return fmt.Errorf("the gpu back end needs a display (%w); use the cpu back end", err)
	}
	return game.result
}

type offscreen struct {
	renderer *Renderer
	target   scratch
	work     func(draw func(*image.RGBA, render.Picture)) error
	result   error
}

// Update does all the work at once, as a hidden window gets only 60 updates a second.
func (o *offscreen) Update() error {
	o.result = o.work(func(dst *image.RGBA, p render.Picture) {
		target := o.target.sized(p.Size)
		o.renderer.Draw(target, p)
		target.ReadPixels(dst.Pix)
	})
	return ebiten.Termination
}

func (*offscreen) Draw(*ebiten.Image) {}

func (*offscreen) Layout(width, height int) (int, int) { return width, height }
