package gif

import (
	"cmp"
	"slices"
)

// mix is eight palette indices, from dark to light, whose mean is a colour.
type mix [8]uint8

// thresholds picks from a mix by place on the screen (a Bayer matrix). Unlike
// error diffusion it does not crawl between frames, and it compresses well.
const thresholds = "\x00\x04\x01\x05" + "\x06\x02\x07\x03" + "\x01\x05\x00\x04" + "\x07\x03\x06\x02"

// ditherer finds the mixes for colours of seven bits a channel as they are met.
type ditherer struct {
	palette []rgb // entry 0 stands for transparent, so a zero mix is one not yet found
	mixes   *[1 << 21]mix
}

func (d *ditherer) index(c rgb, x, y int) uint8 {
	m := &d.mixes[c.r>>1<<14|c.g>>1<<7|c.b>>1]
	if m[0] == transparent {
		// The top bit fills the lost one, so that black and white are kept.
		*m = d.find(rgb{c.r&^1 | c.r>>7, c.g&^1 | c.g>>7, c.b&^1 | c.b>>7})
	}
	return m[thresholds[y&3<<2|x&3]&7]
}

// find picks each entry to make up for the error of those before it.
func (d *ditherer) find(c rgb) (m mix) {
	var owed rgb
	for i := range m {
		m[i] = uint8(1 + nearest(d.palette[1:], c.add(owed.threeQuarters())))
		owed = owed.add(c.sub(d.palette[m[i]]))
	}
	slices.SortStableFunc(m[:], func(a, b uint8) int { return cmp.Compare(d.palette[a].norm(), d.palette[b].norm()) })
	return m
}
