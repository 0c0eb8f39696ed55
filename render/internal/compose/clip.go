package compose

import (
	"math"
	"slices"

	"beamscope/render/internal/draw"
	"beamscope/render/internal/lens"

	"github.com/go-gl/mathgl/mgl64"
)

// emit projects s.corners, and appends to indices those triangles of them that face the eye.
func (s *solids) emit(indices, triangles []uint32) []uint32 {
	first := uint32(len(s.out.Vertices))
	s.outside = slices.Grow(s.outside[:0], len(s.corners))[:len(s.corners)]
	var anyOutside uint8
	for i := range s.corners {
		s.outside[i] = s.beyond(&s.corners[i])
		anyOutside |= s.outside[i]
		s.project(&s.corners[i], s.outside[i] == 0)
	}
	for ; len(triangles) >= 3; triangles = triangles[3:] {
		a, b, c := triangles[0], triangles[1], triangles[2]
		switch {
		case anyOutside == 0 || s.outside[a]|s.outside[b]|s.outside[c] == 0:
			indices = s.appendFacing(indices, first+a, first+b, first+c)
		case s.outside[a]&s.outside[b]&s.outside[c] == 0:
			indices = s.appendClipped(indices, s.corners[a], s.corners[b], s.corners[c])
		}
	}
	return indices
}

// beyond returns a bit for each clip plane that a corner is outside.
func (s *solids) beyond(c *corner) (planes uint8) {
	if c.z >= lens.NearMetres && math.Abs(c.x) <= c.z*s.planes[1][2] && math.Abs(c.y) <= c.z*s.planes[3][2] {
		return 0
	}
	for i, plane := range s.planes {
		if !(c.inside(plane) >= 0) {
			planes |= 1 << i
		}
	}
	return planes
}

func (c *corner) inside(plane mgl64.Vec4) float64 {
	return c.x*plane[0] + c.y*plane[1] + c.z*plane[2] + plane[3]
}

// project appends a corner to the layer's vertices. One that is not used only holds its place.
func (s *solids) project(c *corner, used bool) {
	var v draw.SolidVertex
	if used {
		perMetre := 1 / c.z
		v.X, v.Y = float32(s.lens.Centre[0]+c.x*perMetre*s.lens.FocalPx), float32(s.lens.Centre[1]-c.y*perMetre*s.lens.FocalPx)
		v.Nearness = float32(s.depthScale*perMetre - s.depthBias)
		v.R, v.G, v.B, v.A = c.colour[0], c.colour[1], c.colour[2], c.colour[3]
	}
	s.out.Vertices = append(s.out.Vertices, v)
}

func (s *solids) appendFacing(indices []uint32, ia, ib, ic uint32) []uint32 {
	a, b, c := &s.out.Vertices[ia], &s.out.Vertices[ib], &s.out.Vertices[ic]
	if (b.X-a.X)*(c.Y-a.Y) > (b.Y-a.Y)*(c.X-a.X) {
		return append(indices, ia, ib, ic)
	}
	return indices
}

func (s *solids) appendClipped(indices []uint32, a, b, c corner) []uint32 {
	var buffers [2][3 + len(s.planes)]corner
	polygon := append(buffers[0][:0], a, b, c)
	for i, plane := range s.planes {
		kept := buffers[(i+1)%2][:0]
		for j := range polygon {
			p, q := &polygon[j], &polygon[(j+1)%len(polygon)]
			inP, inQ := p.inside(plane), q.inside(plane)
			if inP >= 0 {
				kept = append(kept, *p)
			}
			if inP*inQ < 0 {
				t := inP / (inP - inQ)
				kept = append(kept, corner{p.x + (q.x-p.x)*t, p.y + (q.y-p.y)*t, p.z + (q.z-p.z)*t, p.colour.Add(q.colour.Sub(p.colour).Mul(float32(t)))})
			}
		}
		polygon = kept
	}
	first := uint32(len(s.out.Vertices))
	for i := range polygon {
		s.project(&polygon[i], true)
		if i >= 2 {
			indices = s.appendFacing(indices, first, first+uint32(i-1), first+uint32(i))
		}
	}
	return indices
}
