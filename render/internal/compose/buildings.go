package compose

import (
	"math"
	"slices"

	"beamscope/render/internal/paint"
	"beamscope/scene"
	"beamscope/sim"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// linear turns a display colour into linear light, taking gamma as 2.
func linear(hex uint32) mgl32.Vec3 {
	c := paint.RGB(hex)
	return mgl32.Vec3{c[0] * c[0], c[1] * c[1], c[2] * c[2]}
}

const (
	concrete = 0x96948E
	girder   = 0x646A72
)

// addBuildings draws the scene's obstacles and a save's frames, walls and windows.
func (v *view) addBuildings() {
	for _, obstacle := range v.Moment.Document.Obstacles {
		v.addBox(boxFrame(obstacle, 0), linear(0x9C958A))
	}
	colours := [...]mgl32.Vec3{scene.Frame: linear(0x7D828A), scene.Wall: linear(0xC4C2BB), scene.Window: linear(0x6FA5C4)}
	for _, block := range v.Moment.Document.Blocks {
		// A gap between blocks lets the eye count them, and keeps their faces apart.
		v.addBox(boxFrame(block.Box, 0.025), colours[block.Kind])
	}
}

// boxFrame returns a frame whose axes reach from a box's centre to its faces.
func boxFrame(box sim.Box, gapMetres float64) frame {
	half := box.Max.Sub(box.Min).Mul(0.5)
	reach := func(axis int) (d mgl64.Vec3) {
		d[axis] = max(half[axis]-gapMetres, min(half[axis], 0.1), 0.001)
		return d
	}
	return frame{box.Min.Add(half), reach(0), reach(1), reach(2)}
}

// addBox draws the box that a frame's axes span, and its shadow.
func (v *view) addBox(f frame, albedo mgl32.Vec3) {
	radius := math.Sqrt(f.x.LenSqr() + f.y.LenSqr() + f.z.LenSqr())
	if v.lens.PxPerMetre(f.origin, radius)*radius > 0.4 {
		v.solids.addMesh(&v.models.Cube, &f, &finish{tint: albedo})
	}
	if strength := v.shadowStrength(f.origin, radius); strength > 0 {
		v.solids.addShadow(&v.models.Cube, &f, strength)
	}
}

// shadowStrength fades out the shadow of a sphere as it gets too small to matter.
func (v *view) shadowStrength(centre mgl64.Vec3, radiusMetres float64) float64 {
	if v.solids.shadow == 0 {
		return 0
	}
	return smoothstep(8, 16, radiusMetres*v.lens.PxPerMetre(v.solids.shadowOf(centre), radiusMetres/v.solids.toSun[1]))
}

// addSupport builds what a dish is mounted on: a pad, wall or ceiling, held up from the
// ground. A save has its own buildings, and so has a dish that is on an obstacle.
func (v *view) addSupport(root frame) {
	height := root.origin.Y() - v.groundY
	doc := v.Moment.Document
	onFloor := root.y.Y() > 0.7
	if len(doc.Blocks) > 0 || v.env.hazeMetres == 0 || onFloor && height < 0.02 ||
		slices.ContainsFunc(doc.Obstacles, func(box sim.Box) bool { return touches(box, root.origin) }) {
		return
	}
	thickness := 0.1
	if onFloor {
		thickness = min(thickness, height/2)
	}
	slab := frame{root.at(0, -thickness, 0), root.x, root.y.Mul(thickness), root.z}
	switch {
	case onFloor:
		v.addTower(root.at(0, -2*thickness, 0), 0.8)
	case root.y.Y() < -0.7: // a roof on a mast that stands clear of the dish
		slab.origin, slab.x = slab.origin.Add(root.x.Mul(0.5)), root.x.Mul(1.5)
		v.addTower(root.at(1.7, 0, 0), 0.22)
	default:
		v.addTower(root.at(0, -0.75, 0).Add(mgl64.Vec3{0, 0.9, 0}), 0.5)
	}
	v.addBox(slab, linear(concrete))
}

func touches(box sim.Box, p mgl64.Vec3) bool {
	const slack = 0.3
	for axis := range 3 {
		if p[axis] < box.Min[axis]-slack || p[axis] > box.Max[axis]+slack {
			return false
		}
	}
	return true
}

// addTower stands a lattice mast on the ground, up to a point.
func (v *view) addTower(top mgl64.Vec3, halfWidth float64) {
	height := top.Y() - v.groundY
	if height < 0.01 {
		return
	}
	middle := top.Sub(mgl64.Vec3{0, height / 2, 0})
	pxPerMetre := v.lens.FocalPx / max(min(top.Sub(v.lens.Eye).Len(), middle.Sub(v.lens.Eye).Len()), 1)
	if pxPerMetre < 3 { // the four legs are one line by now
		v.addGirder(top.Sub(mgl64.Vec3{0, height, 0}), top, 0.15)
		return
	}
	leg := func(i int, y float64) mgl64.Vec3 {
		return top.Add(mgl64.Vec3{[4]float64{1, 1, -1, -1}[i%4] * halfWidth, y - height, [4]float64{1, -1, -1, 1}[i%4] * halfWidth})
	}
	// Braces grow in as they come into sight.
	brace, bays := 0.028*smoothstep(6, 12, pxPerMetre), min(math.Round(height/(2.4*halfWidth)), 40)
	for i := range 4 {
		v.addGirder(leg(i, 0), leg(i, height), 0.03+0.04*halfWidth)
		for bay := 0; bay < int(bays) && brace > 0.002; bay++ {
			from, to := height*float64(bay)/bays, height*float64(bay+1)/bays
			v.addGirder(leg(i+bay%2, from), leg(i+1-bay%2, to), brace)
		}
	}
}

func (v *view) addGirder(from, to mgl64.Vec3, halfWidth float64) {
	along := to.Sub(from).Mul(0.5)
	x := along.Cross(mgl64.Vec3{0.01, 0, 1}).Normalize()
	v.addBox(frame{from.Add(along), x.Mul(halfWidth), along, x.Cross(along).Normalize().Mul(halfWidth)}, linear(girder))
}
