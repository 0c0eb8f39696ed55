package gpu

import (
	"image"
	"math"
	"slices"

	"beamscope/shaders"

	"github.com/hajimehoshi/ebiten/v2"
)

// Solids cover little of most pictures, so only the tiles that they touch are resolved and wiped.
const tilePx = 8

// drawSolids makes three passes over the solids, as Ebitengine has no depth buffer: two
// find the nearest key and one colours. It returns the keys, one for each sample of the
// layer, which the caller has to wipe: both scratch images are blank between layers.
func (p *pass) drawSolids() (keys *ebiten.Image) {
	solids, size := &p.layer.Solids, p.layer.Rect.Size().Mul(p.samples)
	keys, colours := p.keys.sized(size), p.colours.sized(size)
	p.findRuns()
	p.gatherSolids()
	keepLarger := ebiten.Blend{BlendOperationRGB: ebiten.BlendOperationMax, BlendOperationAlpha: ebiten.BlendOperationMax}
	p.shade(colours, solids.Indices, shaders.DepthHigh, keepLarger)
	p.shade(keys, solids.Indices, shaders.DepthLow, keepLarger, colours)
	// Each sample that holds a high byte is coloured next, so the image needs no wiping between.
	p.indices = append(append(p.indices, solids.Shadows...), solids.Indices...)
	p.flush(colours, shaders.Solid, ebiten.BlendCopy, keys)

	corner, scale := p.dst.Bounds().Min, float32(p.samples)
	vertex := func(at image.Point) ebiten.Vertex {
		return ebiten.Vertex{DstX: float32(corner.X + at.X), DstY: float32(corner.Y + at.Y), SrcX: float32(at.X) * scale, SrcY: float32(at.Y) * scale}
	}
	for _, run := range p.runs {
		p.quad(vertex(run.Min), vertex(run.Max))
	}
	p.flush(p.dst, shaders.Resolve, ebiten.BlendSourceOver, colours)
	p.wipe(colours)
	return keys
}

func (p *pass) wipe(samples *ebiten.Image) {
	vertex := func(at image.Point) ebiten.Vertex {
		return ebiten.Vertex{DstX: float32(at.X * p.samples), DstY: float32(at.Y * p.samples)}
	}
	for _, run := range p.runs {
		p.quad(vertex(run.Min), vertex(run.Max))
	}
	p.flush(samples, shaders.Blank, ebiten.BlendCopy)
}

// findRuns joins the tiles that solids touch into runs along each row.
func (p *pass) findRuns() {
	rect := p.layer.Rect
	columns, rows := rect.Dx()/tilePx+2, rect.Dy()/tilePx+1 // the last column stays empty, and ends a run
	p.tiles, p.runs = append(p.tiles[:0], make([]bool, columns*rows)...), p.runs[:0]
	for _, extent := range p.layer.Solids.Extents {
		extent = extent.Intersect(rect).Sub(rect.Min)
		for y := extent.Min.Y / tilePx; y*tilePx < extent.Max.Y && !extent.Empty(); y++ {
			for x := extent.Min.X / tilePx; x*tilePx < extent.Max.X; x++ {
				p.tiles[y*columns+x] = true
			}
		}
	}
	for i := 0; i < len(p.tiles); i++ {
		if p.tiles[i] {
			x, y, length := i%columns, i/columns, slices.Index(p.tiles[i:], false)
			p.runs = append(p.runs, image.Rect(x*tilePx, y*tilePx, (x+length)*tilePx, (y+1)*tilePx))
			i += length
		}
	}
}

// gatherSolids puts the vertices in samples from the layer's corner, and fits the depth key to them.
func (p *pass) gatherSolids() {
	left, top, scale := float32(p.layer.Rect.Min.X), float32(p.layer.Rect.Min.Y), float32(p.samples)
	solid := p.layer.Solids.Vertices
	p.vertices = slices.Grow(p.vertices, len(solid))[:len(solid)]
	// Positive floats are in the order of their bits, which compare faster. Less 1, a shadow's 0 is last.
	furthest, nearest := math.Float32bits(math.MaxFloat32), uint32(0)
	for i := range solid {
		v, out := &solid[i], &p.vertices[i]
		furthest, nearest = min(furthest, math.Float32bits(v.Nearness)-1), max(nearest, math.Float32bits(v.Nearness))
		out.DstX, out.DstY = (v.X-left)*scale, (v.Y-top)*scale
		out.SrcX, out.SrcY, out.ColorR, out.ColorG, out.ColorB, out.ColorA, out.Custom0 = out.DstX, out.DstY, v.R, v.G, v.B, v.A, v.Nearness
	}
	low, high := math.Log2(float64(math.Float32frombits(furthest))), math.Log2(float64(math.Float32frombits(nearest)))
	p.uniforms["KeyRange"] = [2]float32{float32(low), float32(65000 / max(high-low, 0.25))}
}
