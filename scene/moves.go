package scene

import (
	"math"
	"sort"

	"beamscope/sim"

	"github.com/go-gl/mathgl/mgl64"
)

// apply maps the share of time gone to the share of the way made.
func (e Easing) apply(t float64) float64 {
	switch e {
	case EaseLinear:
		return t
	case EaseIn:
		return t * t
	case EaseOut:
		return t * (2 - t)
	case EaseCut:
		return 0
	default:
		return t * t * (3 - 2*t)
	}
}

// keyedCamera holds the first key before it and the last after it.
func keyedCamera(keys []CameraKey, seconds float64) Camera {
	next := sort.Search(len(keys), func(i int) bool { return keys[i].Seconds > seconds })
	if next == 0 || next == len(keys) {
		return keys[max(next-1, 0)].Camera
	}
	from, to := keys[next-1], keys[next]
	t := to.Easing.apply((seconds - from.Seconds) / (to.Seconds - from.Seconds))
	return Camera{
		Position:     lerp(from.Position, to.Position, t),
		LookAt:       lerp(from.LookAt, to.LookAt, t),
		FOVDegrees:   from.FOVDegrees + (to.FOVDegrees-from.FOVDegrees)*t,
		Orthographic: from.Orthographic,
	}
}

// move returns the camera a share of the way through one round of a ready move.
// A move that lacks its subject orbits instead.
func (d *director) move(move Move, round float64, m *Moment, l lens) Camera {
	c := d.coupleOf(move.Dish)
	var camera Camera
	switch {
	case move.Kind == MoveAuto:
		camera = d.sequence(move.Dish, round, l)
	case move.Kind == MoveFollow && c != nil:
		camera = d.follow(c.dish, m, l)
	case move.Kind == MoveFly && c != nil && c.partner != nil:
		camera = d.fly(*c, round, l)
	default:
		camera = d.orbit(move.Dish, round, l)
	}
	return d.aboveGround(camera)
}

// orbit circles a dish or the whole cast, from the bearing of the still view. A lone
// pair too long for both its dishes to be made out is circled at its near end.
func (d *director) orbit(subject sim.ID, round float64, l lens) Camera {
	const longPairMetres = 40
	still := d.framing(subject, l)
	azimuth := azimuthOf(still.LookAt.Sub(still.Position)) - 2*math.Pi*round
	if _, chosen := d.doc.index(subject); chosen ||
		len(d.cast) == 2 && d.lead != nil && d.cast[0].centre.Sub(d.cast[1].centre).Len() > longPairMetres {
		pivot := d.pivot(d.coupleOf(subject).dish)
		return l.camera(pivot.Sub(heading(azimuth, 7).Mul(shoulderMetres)), pivot)
	}
	return d.circle(azimuth, l)
}

// circle looks at the whole cast from a distance that suits every bearing.
func (d *director) circle(azimuthRadians float64, l lens) Camera {
	box := emptyBox()
	for _, b := range d.cast {
		box = union(box, boxAround(b.centre, b.radius))
	}
	centre := lerp(box.Min, box.Max, 0.5)
	radius := 0.0
	for _, b := range d.cast {
		radius = max(radius, math.Hypot(b.centre.X()-centre.X(), b.centre.Z()-centre.Z())+b.radius)
	}
	downDegrees := 7.0
	if len(d.cast) > 2 {
		downDegrees = 16
	}
	sin, cos := math.Sincos(mgl64.DegToRad(downDegrees))
	rise := box.Max.Y() - centre.Y()
	distance := max(radius*math.Hypot(1, l.tanX)/l.tanX, radius*cos+(rise*cos+radius*sin)/l.tanY)
	return l.camera(centre.Sub(heading(azimuthRadians, downDegrees).Mul(distance)), centre)
}

// follow rides behind a dish's head. It takes all of the turn but only some of the
// tilt, so that it stays on the dish's side of the mount and keeps a horizon.
func (d *director) follow(dish *sim.DishSpec, m *Moment, l lens) Camera {
	pose := dish.Pose
	if i, ok := m.World.Index(dish.ID); ok {
		pose = m.Poses[i]
	}
	head := d.doc.Rig.Head(dish.Placement, sim.Pose{H: pose.H, V: 0.5 + 0.2*(mgl64.Clamp(pose.V, 0, 1)-0.5)})
	position := head.Pivot.Sub(head.Forward.Mul(4.8)).Add(head.Right.Mul(3.2)).Add(head.Up.Mul(1.1))
	return l.backOff(l.camera(position, head.Pivot.Add(head.Forward.Mul(2.2))), d.ball(dish))
}

// fly runs a lap of a track round the pair: from behind the dish, along the beam, round
// the partner and back. Its speed grows with the distance from the nearer end, so
// both dishes get their time however long the beam is.
func (d *director) fly(c couple, round float64, l lens) Camera {
	const radius, bend = 5.0, math.Pi * 5.0 / 2
	from, to := d.pivot(c.dish), d.pivot(c.partner)
	along := direction(from, to)
	right := rightOf(along)
	if round >= 0.5 {
		from, to, along, right, round = to, from, along.Mul(-1), right.Mul(-1), round-0.5
	}
	length := to.Sub(from).Len()
	leg := length + 2*bend
	const pace = 2 * bend
	gone := pace * math.Expm1(4*min(round, 0.5-round)*math.Log1p(leg/2/pace))
	if round > 0.25 {
		gone = leg - gone
	}

	straight := mgl64.Clamp(gone-bend, 0, length)
	sin, cos := math.Sincos((gone - straight) / radius)
	position := from.Add(along.Mul(straight - radius*cos)).Add(right.Mul(radius * sin)).Add(up().Mul(0.8))
	ahead := smoothMin(1.3*gone*gone/(gone+bend), length, min(length, bend/2))
	return l.camera(position, from.Add(along.Mul(ahead)))
}

// smoothMin is min with the corner rounded off where a and b are within width of each other.
func smoothMin(a, b, width float64) float64 {
	if overlap := width - math.Abs(a-b); overlap > 0 {
		return min(a, b) - overlap*overlap/(4*width)
	}
	return min(a, b)
}

// sequence cuts between four shots: the still view drawing closer, a close arc round the
// far dish, a flight along the beam and the whole scene. With no pair, it circles instead of flying.
func (d *director) sequence(subject sim.ID, round float64, l lens) Camera {
	const closeFrom, flyFrom, wideFrom = 0.4, 0.58, 0.8
	share := func(from, to float64) float64 { return (round - from) / (to - from) }
	c := d.coupleOf(subject)
	switch {
	case round < closeFrom:
		still := d.framing(subject, l)
		still.Position = lerp(still.LookAt, still.Position, 1.2-0.2*EaseOut.apply(share(0, closeFrom)))
		return still
	case round < flyFrom && c != nil:
		return d.closeUp(*c, share(closeFrom, flyFrom), l)
	case round < wideFrom && c != nil && c.partner != nil:
		return d.fly(*c, 0.06+0.24*share(flyFrom, wideFrom), l)
	}
	return d.orbit(subject, 0.5*(round-wideFrom), l)
}

// closeUp swings across the face of the far dish.
func (d *director) closeUp(c couple, t float64, l lens) Camera {
	star, facing := c.dish, 0.0
	if c.partner != nil {
		star, facing = c.partner, azimuthOf(c.partner.Root.Sub(c.dish.Root))
	}
	pivot := d.pivot(star)
	forward := heading(facing-mgl64.DegToRad(32+26*t), 6)
	return l.camera(pivot.Sub(forward.Mul(5.2)), pivot.Sub(rightOf(forward).Mul(0.6*l.tanX)).Add(up().Mul(0.1)))
}
