package gpu

import (
	"beamscope/render/internal/draw"
	"beamscope/shaders"

	"github.com/hajimehoshi/ebiten/v2"
)

func (p *pass) drawSky() {
	sky, rect := &p.layer.Sky, p.dst.Bounds()
	for i, node := range sky.Nodes {
		column, row := i%sky.Columns, i/sky.Columns
		p.vertices = append(p.vertices, ebiten.Vertex{
			DstX: float32(rect.Min.X + column*draw.SkyCellWidthPx), DstY: float32(rect.Min.Y + row*draw.SkyCellHeightPx),
			ColorR: node[0], ColorG: node[1], ColorB: node[2],
		})
		if this, above := uint32(i), uint32(i-sky.Columns); column > 0 && row > 0 {
			p.indices = append(p.indices, above-1, above, this, above-1, this, this-1)
		}
	}
	p.flush(p.dst, shaders.Sky, ebiten.BlendCopy)
}

func (p *pass) drawGround() {
	ground, rect := &p.layer.Ground, p.dst.Bounds()
	if len(ground.Strips) == 0 {
		return
	}
	for i := range ground.Strips {
		strip := &ground.Strips[i]
		corner := func(e *draw.GroundEdge, x, y int) ebiten.Vertex {
			at := e.Start.Add(strip.PerPixel.Mul(float32(x)))
			return ebiten.Vertex{DstX: float32(rect.Min.X + x), DstY: float32(y) + p.shiftY, ColorR: e.Colour[0], ColorG: e.Colour[1], ColorB: e.Colour[2],
				ColorA: e.Level, SrcX: at[0], SrcY: at[1], Custom0: e.Scale, Custom1: e.Fine, Custom2: e.Coarse}
		}
		p.polygon(corner(&strip.Upper, 0, strip.From), corner(&strip.Upper, rect.Dx(), strip.From), corner(&strip.Lower, rect.Dx(), strip.To), corner(&strip.Lower, 0, strip.To))
	}
	p.flush(p.dst, shaders.Ground, ebiten.BlendCopy, p.upload(ground.Texture))
}

func (p *pass) blend(batch *draw.Batch) {
	if len(batch.Indices) == 0 {
		return
	}
	for i := range batch.Vertices {
		v := &batch.Vertices[i]
		p.vertices = append(p.vertices, ebiten.Vertex{DstX: v.X + p.shiftX, DstY: v.Y + p.shiftY, SrcX: v.U, SrcY: v.V,
			ColorR: v.Colour[0], ColorG: v.Colour[1], ColorB: v.Colour[2], ColorA: v.Colour[3]})
	}
	p.dst.DrawTriangles32(p.vertices, batch.Indices, p.upload(batch.Texture), &ebiten.DrawTrianglesOptions{
		ColorScaleMode: ebiten.ColorScaleModePremultipliedAlpha, Filter: ebiten.FilterLinear, DisableMipmaps: true})
	p.vertices = p.vertices[:0]
}
