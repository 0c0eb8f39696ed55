package compose

import (
	"math"

	"beamscope/render/internal/draw"
	"beamscope/render/internal/paint"
	"beamscope/render/internal/terrain"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// The ground is one texture at every scale, each this many halvings coarser than
// the last. A row blends the two scales that suit its pixels, so the ground has
// detail at any distance and never shimmers.
const (
	levelsPerScale    = draw.GroundLevels - 1
	finestTexelMetres = 0.004
	groundContrast    = 1.25
)

// eyeHeight is how far the eye is above the ground; at 0 or less no ground is drawn.
func (v *view) eyeHeight() float64 {
	if v.env.hazeMetres == 0 {
		return 0
	}
	return v.lens.Eye.Y() - v.groundY
}

// edgeOn tells whether the view is a side elevation, in which the ground is a line.
func (v *view) edgeOn() bool { return v.lens.Orthographic && math.Abs(v.lens.Forward.Y()) < 0.05 }

func (v *view) addGround() {
	ground := &v.layer.Ground
	ground.Texture, ground.Rows = v.env.groundTexture, ground.Rows[:0]
	if v.edgeOn() && v.env.hazeMetres > 0 {
		line, _ := v.lens.Project(mgl64.Vec3{v.Camera.LookAt.X(), v.groundY, v.Camera.LookAt.Z()})
		for range int(mgl64.Clamp(float64(v.Rect.Max.Y)-line.Y(), 0, float64(v.Rect.Dy()))) {
			ground.Rows = append(ground.Rows, draw.GroundRow{Colour: v.env.ground.Mul(0.6)})
		}
		return
	}
	for y := v.Rect.Min.Y; y < v.Rect.Max.Y && v.eyeHeight() > 0; y++ {
		if ray := v.lens.Ray(float64(v.Rect.Min.X), float64(y)+0.5); ray.Y() < -1e-12 {
			ground.Rows = append(ground.Rows, v.groundRow(ray))
		}
	}
}

// groundRow describes the row whose left edge lies along a ray.
func (v *view) groundRow(ray mgl64.Vec3) draw.GroundRow {
	depth := v.eyeHeight() / -ray.Y()
	distance := depth
	if v.lens.Orthographic {
		distance = 0
	}
	// Haze thins with height, so that a scene kilometres wide stays clear from above.
	haze := float32(distance / (distance + v.env.hazeMetres + 6*v.eyeHeight()))
	row := draw.GroundRow{Colour: mix(v.env.ground, v.env.haze, haze)}
	if v.env.terrain == terrain.Flat {
		return row
	}
	across := depth / v.lens.FocalPx
	footprintMetres := max(1.3*across, 0.62*across/-ray.Y())
	scale, blend := math.Modf(max(0, math.Log2(footprintMetres/finestTexelMetres)) / levelsPerScale)
	start := v.lens.Eye.Add(ray.Mul(depth))
	walk := func(scale, weight float64) draw.Walk {
		texelMetres := finestTexelMetres * math.Exp2(scale*levelsPerScale)
		wrap := func(metres float64) float32 { // the shift keeps the scales from lining up
			return float32(math.Mod(metres/texelMetres+scale*197, draw.GroundTexels) + draw.GroundTexels)
		}
		step := v.lens.Right.Mul(across / texelMetres)
		return draw.Walk{Start: mgl32.Vec2{wrap(start.X()), wrap(start.Z())}, PerPixel: mgl32.Vec2{float32(step.X()), float32(step.Z())},
			Weight: float32(weight) * groundContrast * (1 - 0.7*haze)}
	}
	row.Fine, row.Coarse = walk(scale, smoothstep(1, 0.55, blend)), walk(scale+1, smoothstep(0, 0.8, blend))
	row.FineLevel = float32(min(blend, 0.999) * levelsPerScale)
	return row
}

// addGrid rules the ground at powers of ten metres, fading out each spacing as it gets too fine.
func (v *view) addGrid() {
	height := v.eyeHeight()
	if v.env.grid.W() == 0 || height <= 0 || v.edgeOn() {
		return
	}
	centre := v.lens.Eye
	if v.lens.Orthographic {
		centre, height = v.Camera.LookAt, v.lens.FocusMetres/v.lens.FocalPx*float64(v.Rect.Dy())/2
	}
	decade, blend := math.Modf(max(0, math.Log10(height/3)))
	for i, strength := range [...]float64{1 - blend, 1, blend} {
		spacing := math.Pow(10, decade+float64(i))
		v.addGridLines(centre, spacing, min(60*spacing, 16*math.Sqrt(height*spacing)), v.env.grid.Mul(float32(strength)))
	}
}

func (v *view) addGridLines(centre mgl64.Vec3, spacing, reach float64, colour paint.Colour) {
	const pieces = 12
	for _, axes := range [2][2]int{{0, 2}, {2, 0}} {
		across, along := axes[0], axes[1]
		for n := math.Ceil((centre[across] - reach) / spacing); n*spacing < centre[across]+reach; n++ {
			point := func(piece int) (mgl64.Vec3, paint.Colour) {
				p, offset := mgl64.Vec3{0, v.groundY, 0}, reach*(2*float64(piece)/pieces-1)
				p[across], p[along] = n*spacing, centre[along]+offset
				return p, colour.Mul(float32(smoothstep(reach, 0, math.Hypot(offset, n*spacing-centre[across]))))
			}
			for piece := range pieces {
				from, start := point(piece)
				to, end := point(piece + 1)
				if a, b, visible := v.lens.Segment(from, to); visible && start.W()+end.W() > 0 {
					v.marks.Line(a, b, max(1, float64(v.Rect.Dy())/900), start, end)
				}
			}
		}
	}
}

// addPatch paints a round patch on the ground that fades out from its centre.
func (v *view) addPatch(centre mgl64.Vec3, radiusMetres float64, colour paint.Colour) {
	centre[1] = v.groundY
	radiusPx := radiusMetres * v.lens.PxPerMetre(centre, radiusMetres)
	if radiusPx < 12 || v.eyeHeight() <= 0 || v.edgeOn() {
		return
	}
	colour = colour.Mul(float32(smoothstep(12, 30, radiusPx)))
	// Textures are not drawn in perspective, so a near patch takes more pieces.
	pieces := min(1+int(radiusPx/70), 6)
	middle, east, north := v.lens.View(centre), v.lens.Turn(mgl64.Vec3{radiusMetres, 0, 0}), v.lens.Turn(mgl64.Vec3{0, 0, radiusMetres})
	for i := range pieces * pieces {
		var at, within [4]mgl64.Vec2
		ahead := true
		for c, step := range [4][2]int{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
			within[c] = mgl64.Vec2{2*float64(i%pieces+step[0])/float64(pieces) - 1, 2*float64(i/pieces+step[1])/float64(pieces) - 1}
			view := middle.Add(east.Mul(within[c][0])).Add(north.Mul(within[c][1]))
			at[c], ahead = v.lens.Pixel(view), ahead && view[2] > 0.1
		}
		if ahead {
			v.marks.SpotPiece(at, within, colour)
		}
	}
}
