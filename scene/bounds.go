package scene

import (
	"math"

	"beamscope/sim"

	"github.com/go-gl/mathgl/mgl64"
)

const (
	// dishReachMetres is how far any part of a dish can be from its root.
	dishReachMetres = 2.0
	// hangingClearanceMetres is the room left under a dish that does not stand on a floor.
	hangingClearanceMetres = 3.0
)

func up() mgl64.Vec3 { return mgl64.Vec3{0, 1, 0} }

// GroundY returns the height of the flat ground: that of the lowest root, block or
// obstacle, with room for wall and ceiling mounts to hang above it. It visits every block.
func (d *Document) GroundY() float64 {
	y := math.Inf(1)
	for i := range d.Dishes {
		dish := &d.Dishes[i]
		foot := dish.Root.Y()
		if dish.Normal().Y() < 0.9 {
			foot -= hangingClearanceMetres
		}
		y = min(y, foot)
	}
	for box := range d.solids {
		y = min(y, box.Min.Y())
	}
	if math.IsInf(y, 1) {
		return 0
	}
	return y
}

// Bounds returns a box round the dishes in any pose, the blocks and the obstacles.
// An empty scene has a small one at the origin. It visits every block.
func (d *Document) Bounds() sim.Box {
	bounds := emptyBox()
	for i := range d.Dishes {
		bounds = union(bounds, boxAround(d.Dishes[i].Root, dishReachMetres))
	}
	for box := range d.solids {
		bounds = union(bounds, box)
	}
	if bounds == emptyBox() {
		return boxAround(mgl64.Vec3{}, dishReachMetres)
	}
	return bounds
}

// solids yields the obstacles and the blocks.
func (d *Document) solids(yield func(sim.Box) bool) {
	for _, box := range d.Obstacles {
		if !yield(box) {
			return
		}
	}
	for _, block := range d.Blocks {
		if !yield(block.Box) {
			return
		}
	}
}

func emptyBox() sim.Box { return boxAround(mgl64.Vec3{}, math.Inf(-1)) }

func boxAround(centre mgl64.Vec3, reach float64) sim.Box {
	corner := mgl64.Vec3{reach, reach, reach}
	return sim.Box{Min: centre.Sub(corner), Max: centre.Add(corner)}
}

func union(a, b sim.Box) sim.Box {
	for axis := range 3 {
		a.Min[axis] = min(a.Min[axis], b.Min[axis])
		a.Max[axis] = max(a.Max[axis], b.Max[axis])
	}
	return a
}
