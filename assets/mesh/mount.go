package mesh

import "github.com/go-gl/mathgl/mgl32"

// The yoke's arms stand outside the reflector, so that the head clears them at any tilt.
const armOffsetMetres = 0.85

func base(body, accent material, level int) (m Mesh) {
	plate := func(y, half, chamfer float32) []vec { return outline(vec{0, y, 0}, half, half, chamfer) }
	switch level {
	case speck:
		m.turn(graphite, upright(4), mgl32.Vec2{0.65, 0}, mgl32.Vec2{0, 1.3})
		m.Vertices[4].Albedo = body.albedo // the tip stands for the yoke
		return m
	case coarse:
		m.face(graphite, m.sleeve(graphite, plate(0, 0.53, 0), plate(0.27, 0.46, 0)), plate(0.27, 0.46, 0)...)
		return m
	}
	m.loft(soot, plate(0, 0.56, 0.14), plate(0.04, 0.56, 0.14))
	m.loft(graphite, plate(0.04, 0.5, 0.14), plate(0.23, 0.5, 0.14), plate(0.27, 0.45, 0.125))
	for _, side := range []float32{-1, 1} {
		m.box(accent, vec{side * 0.505, 0.19, 0}, vec{0.008, 0.018, 0.3})
		m.box(soot, vec{0, 0.15, side * 0.5}, vec{0.28, 0.065, 0.006})
		if level > fine {
			continue
		}
		for _, z := range []float32{-1, 1} {
			m.drum(steel, spindle{vec{side * 0.46, 0, z * 0.46}, vec{0, 1, 0}, 6}, 0.026, 0.04, 0.07)
			m.drum(steel, axle(vec{side * 0.5, 0.105, z * 0.13}, 10), 0.04, -0.04, 0.04) // cable ports
		}
	}
	m.lightFrom(vec{0, 1.6, 0}, 0.25)
	return m
}

// yoke is the turntable and the fork on it.
func yoke(body, accent material, level int) (m Mesh) {
	if level >= coarse {
		return plainYoke(body, level)
	}
	table := upright(roundSides(level))
	chamfer := [Levels]float32{fine: 0.018}[level]
	m.turn(soot, table, mgl32.Vec2{0.33, 0.27}, mgl32.Vec2{0.33, 0.3})
	m.turnSharp(accent, table, mgl32.Vec2{0.33, 0.3}, mgl32.Vec2{0.39, 0.3}, mgl32.Vec2{0.39, 0.335})
	m.turnSharp(steel, table, mgl32.Vec2{0.39, 0.335}, mgl32.Vec2{0.36, 0.37}, mgl32.Vec2{0.24, 0.4}, mgl32.Vec2{0.22, 0.43}, mgl32.Vec2{0, 0.43})
	// section cuts the fork from its outer edge to its inner one.
	section := func(side float32, outer, inner mgl32.Vec2, halfDepth float32) []vec {
		ring, span := outline(vec{}, inner.Sub(outer).Len()/2, halfDepth, chamfer), inner.Sub(outer).Normalize()
		for i, p := range ring {
			at := outer.Add(inner).Mul(0.5).Add(span.Mul(p.X()))
			ring[i] = vec{side * at.X(), at.Y(), p.Z()}
		}
		return ring
	}
	elbow := func(side float32) []vec { return section(side, mgl32.Vec2{0.66, 0.42}, mgl32.Vec2{0.6, 0.54}, 0.12) }
	m.sleeve(body, elbow(-1), elbow(1))
	for _, side := range []float32{-1, 1} {
		knee := section(side, mgl32.Vec2{armOffsetMetres + 0.05, 0.68}, mgl32.Vec2{armOffsetMetres - 0.05, 0.74}, 0.105)
		m.sleeve(body, elbow(side), knee)
		m.sleeve(body, knee, section(side, mgl32.Vec2{armOffsetMetres + 0.045, PivotHeightMetres}, mgl32.Vec2{armOffsetMetres - 0.045, PivotHeightMetres}, 0.08))
		bearing := axle(vec{side * armOffsetMetres, PivotHeightMetres, 0}, table.sides/2)
		m.drum(graphite, bearing, 0.125, -0.06, 0.06)
		m.drum(accent, bearing, 0.075, -0.075, 0.075)
	}
	m.lightFrom(vec{0, 1.45, 0.9}, 0.3)
	return m
}

// plainYoke is the fork as one bent bar of three sides, on a cone.
func plainYoke(body material, level int) (m Mesh) {
	if level == speck {
		return m
	}
	m.turn(steel, upright(6), mgl32.Vec2{0.42, 0.27}, mgl32.Vec2{0, 0.55})
	var last []uint32
	for _, bend := range []vec{{-armOffsetMetres, 1.2}, {-armOffsetMetres, 0.69}, {-0.62, 0.47}, {0.62, 0.47}, {armOffsetMetres, 0.69}, {armOffsetMetres, 1.2}} {
		inwards := vec{0, 1.2, 0}.Sub(bend).Normalize()
		var ring []uint32
		for _, offset := range []vec{inwards.Mul(-0.06), inwards.Mul(0.06).Add(vec{0, 0, 0.11}), inwards.Mul(0.06).Sub(vec{0, 0, 0.11})} {
			ring = append(ring, m.vertex(bend.Add(offset), offset, body))
		}
		m.band(last, ring)
		last = ring
	}
	return m
}
