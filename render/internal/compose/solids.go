package compose

import (
	"math"
	"slices"

	"beamscope/assets/mesh"
	"beamscope/render/internal/draw"
	"beamscope/render/internal/lens"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// frame places a model: its origin and axes, in the world.
type frame struct{ origin, x, y, z mgl64.Vec3 }

func (f frame) at(x, y, z float64) mgl64.Vec3 {
	return f.origin.Add(f.x.Mul(x)).Add(f.y.Mul(y)).Add(f.z.Mul(z))
}

// local returns a world direction's components along the frame's axes.
func (f *frame) local(d mgl64.Vec3) (x, y, z float32) {
	return float32(d.Dot(f.x)), float32(d.Dot(f.y)), float32(d.Dot(f.z))
}

// finish is what one use of a model adds to its materials, in linear light.
type finish struct{ tint, glow, beam mgl32.Vec3 }

// corner is a vertex in view space.
type corner struct {
	x, y, z float64
	colour  mgl32.Vec4
}

// solids lights, clips and projects triangles into a layer.
type solids struct {
	out     *draw.Solids
	lens    *lens.Lens
	light   lighting
	toSun   mgl64.Vec3
	planes  [5]mgl64.Vec4
	groundY float64
	shadow  float32
	// Nearness is depthScale/z − depthBias.
	depthScale, depthBias float64

	corners []corner
	outside []uint8 // for each corner, the planes that it lies beyond
}

func (s *solids) begin(v *view) {
	s.out, s.lens, s.light, s.toSun, s.groundY = &v.layer.Solids, &v.lens, v.env.lighting, toSun(), v.groundY
	s.out.Vertices, s.out.Indices, s.out.Shadows = s.out.Vertices[:0], s.out.Indices[:0], s.out.Shadows[:0]
	s.planes = v.lens.ClipPlanes(float64(v.Rect.Dy()) / 2)
	s.shadow, s.depthScale, s.depthBias = 0, 1, 0
	if v.eyeHeight() > 0 {
		s.shadow = v.env.shadow
	}
	if v.lens.Orthographic {
		// From so far away all depths are nearly equal; spread the scene's out again.
		bounds := v.Moment.Document.Bounds()
		reach := bounds.Min.Sub(v.Camera.LookAt).Len() + bounds.Max.Sub(bounds.Min).Len() + 20
		far := v.lens.FocusMetres + 2*reach
		s.depthScale = far * far / reach
		s.depthBias = s.depthScale / far
	}
}

// addMesh lights a model's vertices and adds the triangles that face the eye.
func (s *solids) addMesh(m *mesh.Mesh, f frame, with finish) {
	s.place(m, f)
	toEye := s.lens.Eye.Sub(f.origin)
	toEye = toEye.Mul(1 / max(toEye.Len(), 1e-6))
	half := toEye.Add(s.toSun)
	sunX, sunY, sunZ := f.local(s.toSun)
	eyeX, eyeY, eyeZ := f.local(toEye)
	halfX, halfY, halfZ := f.local(half.Mul(1 / max(half.Len(), 1e-6)))
	upX, upY, upZ := float32(f.x[1]), float32(f.y[1]), float32(f.z[1])
	for i := range m.Vertices {
		v := &m.Vertices[i]
		x, y, z := v.Normal[0], v.Normal[1], v.Normal[2]
		sun := positive(x*sunX + y*sunY + z*sunZ)
		shine := positive(x*halfX + y*halfY + z*halfZ)
		shine *= shine
		shine *= shine
		shine *= shine
		shine *= shine * v.Gloss * 0.45 * sun
		colour := &s.corners[i].colour
		sun, sky, bounce := diffuse(sun, x*upX+y*upY+z*upZ, x*eyeX+y*eyeY+z*eyeZ)
		for c := range 3 {
			light := s.light.sun[c]*sun + s.light.sky[c]*sky + s.light.bounce[c]*bounce + with.beam[c]*v.BeamLight
			colour[c] = display(v.Albedo[c]*with.tint[c]*light + s.light.sun[c]*shine + with.glow[c])
		}
		colour[3] = 1
	}
	s.out.Indices = s.emit(s.out.Indices, m.Indices)
}

// diffuse returns how much of each light a surface takes, from how it faces the sun,
// the zenith and the eye. A little comes from the eye, to keep the shaded side readable.
func diffuse(toSun, toZenith, toEye float32) (sun, sky, bounce float32) {
	return toSun + 0.1*positive(toEye), 0.55 + 0.45*toZenith, 0.6 - 0.4*toZenith
}

func positive(x float32) float32 { return (x + math.Float32frombits(math.Float32bits(x)&^(1<<31))) / 2 }

func display(linear float32) float32 {
	if linear > 1 {
		return 1
	}
	return float32(math.Sqrt(float64(linear)))
}

// addShadow lays a model flat on the ground, along the sun's rays.
func (s *solids) addShadow(m *mesh.Mesh, f frame, strength float64) {
	flat := func(d mgl64.Vec3) mgl64.Vec3 { return d.Sub(s.toSun.Mul(d[1] / s.toSun[1])) }
	s.place(m, frame{s.shadowOf(f.origin), flat(f.x), flat(f.y), flat(f.z)})
	for i := range s.corners {
		s.corners[i].colour = mgl32.Vec4{3: s.shadow * float32(strength)}
	}
	s.out.Shadows = s.emit(s.out.Shadows, m.Indices)
}

// shadowOf returns where a point's shadow falls.
func (s *solids) shadowOf(p mgl64.Vec3) mgl64.Vec3 {
	return p.Sub(s.toSun.Mul((p[1] - s.groundY) / s.toSun[1]))
}

// place puts a model's vertices in view space, as s.corners.
func (s *solids) place(m *mesh.Mesh, f frame) {
	s.corners = slices.Grow(s.corners[:0], len(m.Vertices))[:len(m.Vertices)]
	o, ax, ay, az := s.lens.View(f.origin), s.lens.Turn(f.x), s.lens.Turn(f.y), s.lens.Turn(f.z)
	for i := range m.Vertices {
		p, c := &m.Vertices[i].Position, &s.corners[i]
		x, y, z := float64(p[0]), float64(p[1]), float64(p[2])
		c.x = o[0] + x*ax[0] + y*ay[0] + z*az[0]
		c.y = o[1] + x*ax[1] + y*ay[1] + z*az[1]
		c.z = o[2] + x*ax[2] + y*ay[2] + z*az[2]
	}
}
