package sim

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Mount is the face that a dish stands on. Walls are named by the way they face.
type Mount uint8

// The six faces.
const (
	Floor Mount = iota
	Ceiling
	WallPlusX
	WallMinusX
	WallPlusZ
	WallMinusZ
)

// Mounts lists the six faces.
func Mounts() []Mount { return []Mount{Floor, Ceiling, WallPlusX, WallMinusX, WallPlusZ, WallMinusZ} }

// String returns the name used in scene files and on the command line.
func (m Mount) String() string {
	return [...]string{"floor", "ceiling", "wall+x", "wall-x", "wall+z", "wall-z"}[m]
}

// ParseMount is the inverse of String.
func ParseMount(name string) (Mount, error) {
	for _, m := range Mounts() {
		if name == m.String() {
			return m, nil
		}
	}
	return Floor, fmt.Errorf("unknown mount %q; use floor, ceiling, wall+x, wall-x, wall+z or wall-z", name)
}

// Rotation returns the root's rotation on this face, turned about the face's normal.
func (m Mount) Rotation(yawDegrees float64) mgl64.Quat {
	const s = math.Sqrt2 / 2
	face := [...]mgl64.Quat{
		Floor:      {W: 1},
		Ceiling:    {V: mgl64.Vec3{0, 0, 1}},
		WallPlusX:  {W: s, V: mgl64.Vec3{0, 0, -s}},
		WallMinusX: {W: s, V: mgl64.Vec3{0, 0, s}},
		WallPlusZ:  {W: s, V: mgl64.Vec3{s, 0, 0}},
		WallMinusZ: {W: s, V: mgl64.Vec3{-s, 0, 0}},
	}[m]
	return face.Mul(mgl64.QuatRotate(mgl64.DegToRad(math.Mod(yawDegrees, 360)), mgl64.Vec3{0, 1, 0}))
}

// Normal returns the direction away from the mount.
func (p Placement) Normal() mgl64.Vec3 { return p.Rotation.Rotate(mgl64.Vec3{0, 1, 0}) }

// Mount returns the nearest face and the yaw on it, in [0, 360) and to a
// thousandth of a degree, which drops a saved rotation's noise. exact is false
// when the two do not give the rotation back.
func (p Placement) Mount() (m Mount, yawDegrees float64, exact bool) {
	var turn mgl64.Quat
	nearest := -1.0
	for face := Floor; face <= WallMinusZ; face++ {
		q := face.Rotation(0).Conjugate().Mul(p.Rotation)
		if aboutNormal := q.W*q.W + q.Y()*q.Y(); aboutNormal > nearest {
			m, turn, nearest = face, q, aboutNormal
		}
	}
	yaw := mgl64.RadToDeg(2 * math.Atan2(turn.Y(), turn.W))
	yawDegrees = wrapDegrees(math.Round(wrapDegrees(yaw)*1000) / 1000)
	return m, yawDegrees, math.Hypot(turn.X(), turn.Z()) < 1e-5 && math.Abs(turnDegrees(yaw, yawDegrees)) < 1e-3
}

// wrapDegrees brings an angle into [0, 360], with no negative zero.
func wrapDegrees(degrees float64) float64 {
	degrees = math.Mod(degrees, 360)
	if degrees < 0 {
		return degrees + 360
	}
	return math.Abs(degrees)
}

// turnDegrees returns the shorter turn between two headings, in [-180, 180].
func turnDegrees(from, to float64) float64 { return math.Remainder(to-from, 360) }
