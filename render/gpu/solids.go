package gpu

import (
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"
)

// drawSolids makes three passes over the solids, as Ebitengine has no depth buffer: two
// find the nearest key and one colours. It returns the keys, one for each sample of the layer.
func (p *pass) drawSolids() (keys *ebiten.Image) {
	solids, size := &p.layer.Solids, p.layer.Rect.Size().Mul(p.samples)
	keys = p.keys.sized(size)
	p.keys.whole.Clear()
	covered := p.gatherSolids()
	if covered.Empty() {
		p.vertices = p.vertices[:0]
		return keys
	}
	keepLarger := ebiten.Blend{BlendOperationRGB: ebiten.BlendOperationMax, BlendOperationAlpha: ebiten.BlendOperationMax}
	colours := p.colours.sized(size)
	sampled := image.Rectangle{Min: covered.Min.Mul(p.samples), Max: covered.Max.Mul(p.samples)}
	part(colours, sampled).Clear()
	p.shade(colours, solids.Indices, p.depthHigh, keepLarger)
	p.shade(keys, solids.Indices, p.depthLow, keepLarger, colours)
	// Each sample that holds a high byte is coloured next, so the image needs no second clearing.
	p.indices = append(append(p.indices, solids.Shadows...), solids.Indices...)
	p.flush(colours, p.solid, ebiten.BlendCopy, keys)

	at := covered.Add(p.dst.Bounds().Min)
	p.quad(ebiten.Vertex{DstX: float32(at.Min.X), DstY: float32(at.Min.Y), SrcX: float32(sampled.Min.X), SrcY: float32(sampled.Min.Y)},
		ebiten.Vertex{DstX: float32(at.Max.X), DstY: float32(at.Max.Y), SrcX: float32(sampled.Max.X), SrcY: float32(sampled.Max.Y)})
	p.flush(p.dst, p.resolve[p.samples-1], ebiten.BlendSourceOver, colours)
	return keys
}

// gatherSolids puts the vertices in samples from the layer's corner, fits the depth
// key to them, and returns the layer's pixels that they may cover.
func (p *pass) gatherSolids() (covered image.Rectangle) {
	left, top, scale := float32(p.layer.Rect.Min.X), float32(p.layer.Rect.Min.Y), float32(p.samples)
	covered = image.Rectangle{Min: p.layer.Rect.Size()}
	// Positive floats are in the order of their bits, which compare faster.
	furthest, nearest := math.Float32bits(math.MaxFloat32), uint32(0)
	for i := range p.layer.Solids.Vertices {
		v := &p.layer.Solids.Vertices[i]
		x, y, nearness := v.X-left, v.Y-top, v.Nearness
		if nearness > 0 {
			covered.Min.X, covered.Min.Y = min(covered.Min.X, int(x)), min(covered.Min.Y, int(y))
			covered.Max.X, covered.Max.Y = max(covered.Max.X, int(x)+1), max(covered.Max.Y, int(y)+1)
		}
		if v.A < 1 { // a shadow, or unused
			nearness = 0
		} else {
			furthest, nearest = min(furthest, math.Float32bits(nearness)), max(nearest, math.Float32bits(nearness))
		}
		p.vertices = append(p.vertices, ebiten.Vertex{DstX: x * scale, DstY: y * scale, SrcX: x * scale, SrcY: y * scale,
			ColorR: v.R, ColorG: v.G, ColorB: v.B, ColorA: v.A, Custom0: nearness})
	}
	low, high := math.Log2(float64(math.Float32frombits(furthest))), math.Log2(float64(math.Float32frombits(nearest)))
	p.uniforms["KeyRange"] = [2]float32{float32(low), float32(65000 / max(high-low, 0.25))}
	return covered.Intersect(image.Rectangle{Max: p.layer.Rect.Size()})
}
