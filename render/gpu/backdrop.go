package gpu

import (
	"beamscope/render/internal/draw"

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
	p.flush(p.dst, p.sky, ebiten.BlendCopy)
}

func (p *pass) drawGround() {
	ground, rect := &p.layer.Ground, p.dst.Bounds()
	if len(ground.Rows) == 0 {
		return
	}
	for i := range ground.Rows {
		row, y := &ground.Rows[i], float32(rect.Max.Y-len(ground.Rows)+i)
		corner := func(x, y float32) ebiten.Vertex {
			fine, coarse := row.Fine.Start.Add(row.Fine.PerPixel.Mul(x)), row.Coarse.Start.Add(row.Coarse.PerPixel.Mul(x))
			return ebiten.Vertex{DstX: float32(rect.Min.X) + x, DstY: y, SrcX: fine[0], SrcY: fine[1],
				ColorR: row.Colour[0], ColorG: row.Colour[1], ColorB: row.Colour[2], ColorA: row.FineLevel,
				Custom0: coarse[0], Custom1: coarse[1], Custom2: row.Fine.Weight, Custom3: row.Coarse.Weight}
		}
		width := float32(rect.Dx())
		p.polygon(corner(0, y), corner(width, y), corner(width, y+1), corner(0, y+1))
	}
	p.flush(p.dst, p.ground, ebiten.BlendCopy, p.upload(ground.Texture))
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
