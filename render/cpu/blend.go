package cpu

import (
	"encoding/binary"

	"beamscope/render/internal/draw"

	"github.com/go-gl/mathgl/mgl32"
)

// blend draws some of a batch's triangles.
func (b *band) blend(batch *draw.Batch, triangles []int32) {
	for _, i := range triangles {
		b.blendTriangle(batch.Texture, &batch.Vertices[batch.Indices[i]], &batch.Vertices[batch.Indices[i+1]], &batch.Vertices[batch.Indices[i+2]])
	}
}

func (b *band) blendTriangle(texture *draw.Texture, p, q, r *draw.Vertex) {
	corners := [3]point{{p.X, p.Y}, {q.X, q.Y}, {r.X, r.Y}}
	s := newSlopes(corners[0], corners[1], corners[2])
	u, v := s.of(p.U, q.U, r.U), s.of(p.V, q.V, r.V)
	var tint [4]gradient
	for c := range tint {
		tint[c] = s.of(p.Colour[c], q.Colour[c], r.Colour[c])
	}
	untinted := p.Colour == mgl32.Vec4{1, 1, 1, 1} && q.Colour == p.Colour && r.Colour == p.Colour
	white := p.U == q.U && p.U == r.U // only the atlas's white square is drawn from a single texel

	eachSpan(corners[0], corners[1], corners[2], &b.rect, func(y, from, to int) {
		dx, dy := float32(from)+0.5-p.X, float32(y)+0.5-p.Y
		row := b.out.row(y, from, to)
		fixedU, fixedV := int((u.at(dx, dy)-0.5)*65536), int((v.at(dx, dy)-0.5)*65536)
		stepU, stepV := int(u.perX*65536), int(v.perX*65536)
		for i := range row {
			colour := wide(lowBytes)
			if !white {
				if colour = bilinear(texture, fixedU+i*stepU, fixedV+i*stepV); colour == 0 {
					continue
				}
			}
			if !untinted {
				channel := func(c, shift int) uint32 {
					return toByte(float32(int32(colour>>shift&255)) * tint[c].at(dx+float32(i), dy))
				}
				colour = wideOf(channel(0, 0), channel(1, 32), channel(2, 16), channel(3, 48))
			}
			row[i] = over(colour, row[i])
		}
	})
}

// bilinear samples between texel centres, at a position with 16 fraction bits.
func bilinear(texture *draw.Texture, u, v int) wide {
	offset := v>>16*texture.Stride + u>>16*4
	if offset < 0 || offset+texture.Stride+8 > len(texture.Pix) {
		return 0
	}
	upper, lower := binary.LittleEndian.Uint64(texture.Pix[offset:]), binary.LittleEndian.Uint64(texture.Pix[offset+texture.Stride:])
	if upper|lower == 0 {
		return 0
	}
	tx, ty := wide(u>>8&255), wide(v>>8&255)
	left := (widen(uint32(upper))*(256-ty) + widen(uint32(lower))*ty + 0x0080008000800080) >> 8 & lowBytes
	right := (widen(uint32(upper>>32))*(256-ty) + widen(uint32(lower>>32))*ty + 0x0080008000800080) >> 8 & lowBytes
	return (left*(256-tx) + right*tx + 0x0080008000800080) >> 8 & lowBytes
}
