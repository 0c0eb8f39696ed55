package sim

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Reading is what logic reads from a dish at rest: PositionX/Y/Z, which is the ray's origin, with H and V.
type Reading struct {
	Position mgl64.Vec3
	Angles
}

// SuggestedReadings returns poses to take readings at. The first two tell every
// mount and yaw apart, and the third catches a slip in copying.
func SuggestedReadings() [3]Angles { return [...]Angles{{0, 180}, {135, 180}, {135, 90}} }

// Place returns the placement with a given rotation that best fits one or more readings.
func (r Rig) Place(readings []Reading, rotation mgl64.Quat) Placement {
	at, _ := r.fit(readings, rotation)
	return at
}

// fit also returns how far the readings scatter about the root, as a root mean square.
func (r Rig) fit(readings []Reading, rotation mgl64.Quat) (at Placement, scatterMetres float64) {
	root := func(reading Reading) mgl64.Vec3 {
		return reading.Position.Sub(r.Head(Placement{Rotation: rotation}, Transmitter.Pose(reading.Angles)).Origin)
	}
	at.Rotation = rotation
	share := 1 / float64(len(readings))
	for _, reading := range readings {
		at.Root = at.Root.Add(root(reading).Mul(share))
	}
	for _, reading := range readings {
		scatterMetres += root(reading).Sub(at.Root).LenSqr() * share
	}
	return at, math.Sqrt(scatterMetres)
}

// Locate works out a dish's root, mount and base yaw from readings at two or more
// poses, among the four yaws of the given mounts or, with none given, of all six.
// It is an error if no orientation fits, or if several do.
func (r Rig) Locate(readings []Reading, mounts ...Mount) (Placement, error) {
	// Readings are copied to a centimetre or so, and the rig's own error adds to that.
	const noiseMetres, worstFitMetres = 0.015, 0.15
	if len(readings) < 2 {
		return Placement{}, errors.New("one reading cannot give the mount and yaw; name them, or add a reading at another pose")
	}
	if len(mounts) == 0 {
		mounts = Mounts()
	}
	var best Placement
	least, next := math.Inf(1), math.Inf(1)
	for _, mount := range mounts {
		for yaw := 0.0; yaw < 360; yaw += 90 {
			if at, scatter := r.fit(readings, mount.Rotation(yaw)); scatter < least {
				best, least, next = at, scatter, least
			} else {
				next = min(next, scatter)
			}
		}
	}
	if !(least <= worstFitMetres) {
		return Placement{}, fmt.Errorf("the readings fit no mount (the best is %.2f m out); check that all are of one dish, taken after it stopped turning", least)
	}
	if next < 1.25*least+noiseMetres {
		poses := SuggestedReadings()
		return Placement{}, fmt.Errorf("the readings fit more than one mount and yaw; add readings at H %g, V %g and at H %g, V %g",
			poses[0].Horizontal, poses[0].Vertical, poses[1].Horizontal, poses[1].Vertical)
	}
	return best, nil
}
