package render

import (
	"image"

	"beamscope/render/internal/lens"
	"beamscope/sim"

	"github.com/go-gl/mathgl/mgl64"
)

// Pick returns the dish that shows at or near a pixel of the picture, or 0.
func Pick(v View, at image.Point) (picked sim.ID) {
	if !at.In(v.Rect) {
		return 0
	}
	l := lens.New(v.Camera, v.Rect)
	best := 1.0
	for i := range v.Moment.Poses {
		pivot := v.Moment.Head(i).Pivot
		centre, ahead := l.Project(pivot)
		reachPx := max(1.2*l.PxPerMetre(pivot, 1.2), float64(v.Rect.Dy())/40)
		if off := centre.Sub(mgl64.Vec2{float64(at.X), float64(at.Y)}).Len() / reachPx; ahead && off < best {
			picked, best = v.Moment.World.Dishes()[i].ID, off
		}
	}
	return picked
}
