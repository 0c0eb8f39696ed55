package compose

import (
	"beamscope/assets/mesh"
	"beamscope/render/internal/draw"

	"github.com/go-gl/mathgl/mgl64"
)

// beyond returns a bit for each clip plane that a view-space point is outside.
func (s *solids) beyond(p mgl64.Vec4) (planes uint8) {
	for i, plane := range s.planes {
		if !(plane.Dot(p) >= 0) {
			planes |= 1 << i
		}
	}
	return planes
}

// appendClipped adds the part of a triangle that lies within the clip planes, if it faces the eye.
func (s *solids) appendClipped(indices []uint32, m *mesh.Mesh, triangle []uint32, originDepth float64) []uint32 {
	type point struct{ view, colour mgl64.Vec4 }
	var buffers [2][3 + len(s.planes)]point
	polygon := buffers[0][:3]
	for i, index := range triangle {
		c, lit := &s.corners[index], draw.SolidVertex{}
		s.paint(&lit, &m.Vertices[index])
		polygon[i] = point{mgl64.Vec4{float64(c.x), float64(c.y), originDepth + float64(c.z), 1}, mgl64.Vec4{float64(lit.R), float64(lit.G), float64(lit.B), float64(lit.A)}}
	}
	if polygon[0].view.Vec3().Dot(polygon[1].view.Vec3().Cross(polygon[2].view.Vec3())) >= 0 {
		return indices
	}
	for i, plane := range s.planes {
		kept := buffers[(i+1)%2][:0]
		for j, p := range polygon {
			q := polygon[(j+1)%len(polygon)]
			inP, inQ := plane.Dot(p.view), plane.Dot(q.view)
			if inP >= 0 {
				kept = append(kept, p)
			}
			if t := inP / (inP - inQ); inP*inQ < 0 {
				kept = append(kept, point{p.view.Add(q.view.Sub(p.view).Mul(t)), p.colour.Add(q.colour.Sub(p.colour).Mul(t))})
			}
		}
		polygon = kept
	}
	first := uint32(len(s.out.Vertices))
	for i, p := range polygon {
		at := s.lens.Pixel(p.view.Vec3())
		v := draw.SolidVertex{X: float32(at[0]), Y: float32(at[1]), R: float32(p.colour[0]), G: float32(p.colour[1]), B: float32(p.colour[2]), A: float32(p.colour[3])}
		if s.shadowAlpha == 0 {
			v.Nearness = s.nearness(p.view[2])
		}
		s.out.Vertices = append(s.out.Vertices, v)
		if i >= 2 {
			indices = append(indices, first, first+uint32(i-1), first+uint32(i))
		}
	}
	return indices
}
