package cpu

import (
	"encoding/binary"

	"beamscope/render/internal/draw"

	"github.com/go-gl/mathgl/mgl32"
)

// lanes is a colour as three 21-bit numbers with 12 fraction bits, so that one
// addition steps all three. The lowest 5 bits of each start at 0, which makes a
// difference exactly divisible by up to 32.
type lanes = int64

const eachLane = 1 | 1<<21 | 1<<42

func toLanes(c mgl32.Vec3, scale float32) lanes {
	channel := func(v float32) lanes { return min(lanes(v*scale), 255<<7) }
	return channel(c[0]) | channel(c[1])<<21 | channel(c[2])<<42
}

// ramp fills a row by interpolating and dithering nodes that lie 1<<shift pixels apart.
func ramp(row []uint32, nodes []lanes, shift uint, x, y int) {
	var dither [4]lanes
	for i := range dither {
		dither[i] = lanes(draw.Bayer(x+i, y)<<8+1<<7) * eachLane
	}
	shift &= 7
	var colour, step lanes
	for i := range row {
		if i&(1<<shift-1) == 0 {
			colour = nodes[i>>shift]
			step = (nodes[i>>shift+1] - colour) >> shift
		}
		c := colour + dither[i&3]
		row[i] = uint32(c>>12&0xFF|c>>25&0xFF00|c>>38&0xFF0000) | opaque
		colour += step
	}
}

func (b *band) groundTop() int { return b.layer.Rect.Max.Y - len(b.layer.Ground.Rows) }

func (b *band) drawSky() {
	sky := &b.layer.Sky
	b.nodes = resized(b.nodes, sky.Columns)
	for y := b.rect.Min.Y; y < min(b.rect.Max.Y, b.groundTop()); y++ {
		cell, within := (y-b.layer.Rect.Min.Y)/draw.SkyCellHeightPx, (y-b.layer.Rect.Min.Y)%draw.SkyCellHeightPx
		above, below := sky.Nodes[cell*sky.Columns:], sky.Nodes[(cell+1)*sky.Columns:]
		t := (float32(within) + 0.5) / draw.SkyCellHeightPx
		for i := range b.nodes {
			b.nodes[i] = (toLanes(above[i], (1-t)*(255<<7)) + toLanes(below[i], t*(255<<7))) << 5
		}
		ramp(b.out.row(y, b.rect.Min.X, b.rect.Max.X), b.nodes, 5, b.rect.Min.X, y)
	}
}

// drawGround samples the texture only every few pixels, about once for each texel that shows.
func (b *band) drawGround() {
	ground := &b.layer.Ground
	for y := max(b.rect.Min.Y, b.groundTop()); y < b.rect.Max.Y; y++ {
		row := &ground.Rows[y-b.groundTop()]
		level := int(row.FineLevel)
		blend := row.FineLevel - float32(level)
		shift := uint(1)
		for texelsPerPx := row.Fine.PerPixel.Len() / float32(int(1)<<level); shift < 5 && texelsPerPx*float32(int(2)<<shift) < 1.5; {
			shift++
		}
		b.shades = resized(b.shades, b.rect.Dx()>>shift+2)
		clear(b.shades)
		addWalk(b.shades, ground.Texture, &row.Fine, level, 1-blend, shift)
		addWalk(b.shades, ground.Texture, &row.Fine, level+1, blend, shift)
		addWalk(b.shades, ground.Texture, &row.Coarse, 0, 1, shift)

		b.nodes = resized(b.nodes, len(b.shades))
		colour := toLanes(row.Colour, 255<<3)
		brightest := int32(512 / max(row.Colour[0], row.Colour[1], row.Colour[2], 0.5))
		for i, shade := range b.shades {
			b.nodes[i] = colour * lanes(min(max(512+shade>>15, 0), brightest)) &^ (31 * eachLane)
		}
		ramp(b.out.row(y, b.rect.Min.X, b.rect.Max.X), b.nodes, shift, b.rect.Min.X, y)
	}
}

// addWalk adds weight·(texel − ½), with 24 fraction bits, at every 1<<shift pixels.
func addWalk(shades []int32, texture *draw.Texture, walk *draw.Walk, level int, share float32, shift uint) {
	weight := int32(walk.Weight*share*256 + 0.5)
	if weight == 0 {
		return
	}
	fixed := func(texels float32) uint32 { return uint32(int64(texels*65536) >> level) }
	u, v := fixed(walk.Start[0]+walk.PerPixel[0]/2)-1<<15, fixed(walk.Start[1]+walk.PerPixel[1]/2)-1<<15
	du, dv := fixed(walk.PerPixel[0]*float32(int(1)<<shift)), fixed(walk.PerPixel[1]*float32(int(1)<<shift))
	texels, wrap := texture.Pix[4*draw.GroundLevelX(level):], uint32(draw.GroundTexels>>level-1)
	for i := range shades {
		four := binary.LittleEndian.Uint32(texels[4*(v>>16&wrap*2*draw.GroundTexels+u>>16&wrap):])
		tx, ty := u>>8&255, v>>8&255
		pair := four&0xFF00FF*(256-tx) + four>>8&0xFF00FF*tx
		grey := (pair&0xFFFF*(256-ty) + pair>>16*ty) >> 8
		shades[i] += (int32(grey) - 1<<15) * weight
		u, v = u+du, v+dv
	}
}
