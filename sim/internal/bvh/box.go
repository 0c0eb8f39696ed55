package bvh

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Box is axis-aligned.
type Box struct{ Min, Max mgl64.Vec3 }

// Grown returns the box with a margin on every side.
func (b Box) Grown(margin float64) Box {
	m := mgl64.Vec3{margin, margin, margin}
	return Box{b.Min.Sub(m), b.Max.Add(m)}
}

func (b Box) union(o Box) Box {
	for axis := range 3 {
		b.Min[axis], b.Max[axis] = min(b.Min[axis], o.Min[axis]), max(b.Max[axis], o.Max[axis])
	}
	return b
}

// Entry returns how far along a ray the box begins: negative if the ray starts
// inside, and +Inf if it never gets there.
func (b Box) Entry(origin, direction mgl64.Vec3) float64 {
	enter, leave := math.Inf(-1), math.Inf(1)
	for axis := range 3 {
		low, high := b.Min[axis]-origin[axis], b.Max[axis]-origin[axis]
		if d := direction[axis]; d != 0 {
			low, high = low/d, high/d
			if d < 0 {
				low, high = high, low
			}
			enter, leave = max(enter, low), min(leave, high)
		} else if low > 0 || high < 0 {
			return math.Inf(1)
		}
	}
	if enter <= leave && leave >= 0 {
		return enter
	}
	return math.Inf(1)
}

// Deviation measures the angle between an offset and a unit direction as
// 1 - cos: 0 straight ahead, 2 straight behind. A zero offset lies ahead.
func Deviation(offset, direction mgl64.Vec3) float64 {
	length := math.Sqrt(offset.Dot(offset))
	if length == 0 {
		return 0
	}
	return 1 - offset.Dot(direction)/length
}

// LeastDeviation returns a lower bound on the Deviation of the box's points, seen from origin.
func (b Box) LeastDeviation(origin, direction mgl64.Vec3) float64 {
	centre, half := b.Min.Add(b.Max).Mul(0.5).Sub(origin), b.Max.Sub(b.Min).Mul(0.5)
	along := centre.Dot(direction)
	aside := centre.Sub(direction.Mul(along))
	// No point is further ahead than the foremost corner, nor nearer to the ray's
	// line than the corner that leans towards it.
	ahead, lean, farSquared := along, 0.0, 0.0
	for axis := range 3 {
		ahead += half[axis] * math.Abs(direction[axis])
		lean += half[axis] * math.Abs(aside[axis])
		far := math.Abs(centre[axis]) + half[axis]
		farSquared += far * far
	}
	if ahead < 0 {
		return 1 - ahead/math.Sqrt(farSquared)
	}
	asideSquared := aside.Dot(aside)
	if asideSquared <= lean {
		return 0
	}
	gap := asideSquared - lean
	return 1 - ahead/math.Sqrt(ahead*ahead+gap*gap/asideSquared)
}
