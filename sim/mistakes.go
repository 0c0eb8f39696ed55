package sim

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// mistakes returns clauses on how the pair is likely to have come to this, the likeliest first.
func (e *explainer) mistakes() (c clauses) {
	if !e.Causes.Has(gateCauses) {
		c.note(e.waiting())
		return c
	}
	for _, d := range [...]*Dish{e.t, e.r} {
		c.add(d.Moving, "the %s is still turning, for another %.1f s", d.Kind, d.SecondsToArrive())
	}
	if e.onCourse() {
		return append(c, "they will be aimed right when they stop")
	}
	if e.Causes.Has(Miss) && !e.t.Moving {
		c.note(e.whyMissed())
		c.note(e.wrenchTooCoarse())
	}
	if !e.r.Moving && e.Causes.Has(Facing) {
		c.note(e.whyNotFacing())
	}
	c.add(e.t.Linked && !e.Linked, "it is linked to receiver %d instead", e.t.Partner)
	c.add(e.t.Broken || e.r.Broken, "a broken dish does not turn, so it has to be repaired first")
	c.add(!e.t.On && !e.Linked, "a transmitter that is off does not retry, so switch it on once both are aimed")
	return c
}

func (e *explainer) waiting() string {
	switch {
	case e.Linked:
		return ""
	case e.t.Moving:
		return fmt.Sprintf("the transmitter tests the link when it stops turning, in %.1f s", e.t.SecondsToArrive())
	case !e.t.On:
		return "it tests the link when it is switched on"
	case e.t.Linked:
		return fmt.Sprintf("the transmitter keeps its link to receiver %d until it turns or is switched off and on", e.t.Partner)
	}
	return fmt.Sprintf("the transmitter is waiting for its retry, due within %.1f s", float64(retryTicks-e.t.retries)*tickSeconds)
}

func (e *explainer) whyMissed() string {
	wanted := e.world.rig.Head(e.t.Placement, Transmitter.Pose(e.Fix.Transmitter)).Forward
	errorDegrees := angleDegrees(e.from.Forward, wanted)
	switch yaw := e.baseYaw(e.t, e.Fix.Transmitter); {
	case e.t.AutoAim != 0:
		return e.whyAutoAimMissed()
	case yaw != "":
		return yaw
	case e.t.Pose == Transmitter.restPose():
		return "the transmitter has not been aimed since it was built"
	case angleDegrees(e.from.Forward, e.r.Root.Sub(e.t.Root)) < min(0.2*errorDegrees, 1):
		return "the transmitter is aimed root to root, but its ray starts on the head and has to end on the receiver's"
	case angleDegrees(e.from.Up, wanted) < 3:
		return "the top of the transmitter's head points at the receiver, as when DishForward is taken for the ray"
	case !e.Behind && e.MissMetres < e.MissLimitMetres+1 && !wholeDegrees(e.t):
		return "so near a miss often comes of aiming from PositionX/Y/Z or at the receiver's old target, which both move as the dishes turn"
	}
	return ""
}

func (e *explainer) whyAutoAimMissed() string {
	switch target := e.t.AutoAim; {
	case target != e.r.ID && target == ID(float32(e.r.ID)):
		return fmt.Sprintf("its auto-aim target is %d, as some panels round an id above 16777216; write the id from a chip", target)
	case target != e.r.ID:
		return fmt.Sprintf("its auto-aim target is %d, and not this receiver", target)
	case e.world.peer == Client || e.t.Broken:
		return ""
	case e.t.Target != e.world.rig.autoAim(Transmitter, e.t.Placement, Receiver, e.r.Placement):
		return "the transmitter was turned after its auto-aim, and writing the same target again does nothing until 0 is written"
	case !e.Fix.AutoAimHits:
		return "auto-aim cannot solve a pair so placed"
	}
	return ""
}

func (e *explainer) whyNotFacing() string {
	if wanted := e.world.rig.Head(e.r.Placement, Receiver.Pose(e.Fix.Receiver)); angleDegrees(e.to.Forward, wanted.Forward) < OpposedWithinDegrees/2.0 {
		return "" // the receiver is right, and the transmitter is not
	}
	switch yaw := e.baseYaw(e.r, e.Fix.Receiver); {
	case e.t.AutoAim == e.r.ID && e.r.AutoAim != e.t.ID:
		return "auto-aim turns only the dish that it is written to, and the receiver needs its own"
	case yaw != "":
		return yaw
	case e.r.Pose == Receiver.restPose():
		return "the receiver has not been aimed since it was built"
	}
	return ""
}

// baseYaw recognises an H that would be right if it counted from the world's +Z and not from the base's.
func (e *explainer) baseYaw(d *Dish, wanted Angles) string {
	const slackDegrees = 3
	_, yaw, _ := d.Mount()
	now := d.Kind.Angles(d.Pose)
	off := turnDegrees(wanted.Horizontal, now.Horizontal)
	quarters := math.Round(off / 90)
	h, _ := e.Fix.Text(wanted)
	switch {
	case math.Abs(off) < 2*slackDegrees:
	case math.Abs(turnDegrees(yaw, off)) < slackDegrees:
		return fmt.Sprintf("the %s's base has a yaw of %g° and H counts from the base, so H should be %s", d.Kind, yaw, h)
	case math.Abs(off-90*quarters) < slackDegrees && math.Abs(now.Vertical-wanted.Vertical) < slackDegrees:
		return fmt.Sprintf("the %s's H is %g° out, as when the base's yaw (%g°) is mistaken, and should be %s", d.Kind, math.Abs(90*quarters), yaw, h)
	}
	return ""
}

func wholeDegrees(d *Dish) bool {
	a := d.Kind.Angles(d.Pose)
	return math.Abs(math.Remainder(a.Horizontal, 1)) < 1e-4 && math.Abs(math.Remainder(a.Vertical, 1)) < 1e-4
}

// wrenchTooCoarse recognises a transmitter on whole degrees, when even the nearest whole degrees miss.
func (e *explainer) wrenchTooCoarse() string {
	if !wholeDegrees(e.t) || e.t.Pose == Transmitter.restPose() {
		return ""
	}
	nearest := Transmitter.Pose(Angles{math.Round(e.Fix.Transmitter.Horizontal), math.Round(e.Fix.Transmitter.Vertical)})
	if !e.judgeAt(nearest, Receiver.Pose(e.Fix.Receiver), e.world.rules).Causes.Has(Miss) {
		return ""
	}
	return fmt.Sprintf("a wrench cannot hit it, as its 1° steps are %s apart at this range", metresText(mgl64.DegToRad(e.Fix.DistanceMetres)))
}

// symptoms returns clauses on what a player will see of a standing link that may look like a fault.
func (e *explainer) symptoms() (c clauses) {
	if !e.Linked {
		return nil
	}
	w, modded := e.world, e.world.rules == Mod
	metres, load := w.linkLength(e.tx, &e.Diagnosis), e.r.LoadWatts
	wanted, aimed := w.Index(e.t.AutoAim)
	c.add(aimed && w.dishes[wanted].Kind == Receiver && w.Diagnose(e.t.ID, e.t.AutoAim).Causes.Has(Intercepted),
		"its auto-aim target is receiver %d, but only the first receiver on the ray is tried", e.t.AutoAim)
	c.add(e.Causes.Has(gateCauses), "a standing link is tested only when either dish stops turning or is switched on")
	c.add(modded && e.Causes.Has(Facing) && !e.Causes.Has(Off), "the beam hides once the dishes are 7° from facing, though power flows while the link stands")
	c.add(w.peer == Host && w.fedReceiver(e.tx) == none,
		"this transmitter carries nothing, as another's link test took the receiver from it; switch it off and on to take it back")
	c.add(e.Causes.Has(NoDemand), "an idle pair reads as unpowered and its stripes stand still, which is normal")
	c.add(e.Causes.Has(WeakSource) && e.t.SupplyWatts > 0 && w.costMultiplier(metres) > 1,
		"power will come in bursts, as the mod pauses a transmitter that owes its source too much")
	capacity, unmodded := w.settings.CapacityWatts, FullPowerWatts-w.loss.watts(metres)
	c.add(modded && 0 < capacity && capacity < load, "the load asks for %.0f W, but Max Transfer Capacity (W) is %.0f", load, capacity)
	c.add(!modded && 0 < unmodded && unmodded < load, "the load asks for %.0f W, but an unmodded link carries at most %.0f W this far", load, unmodded)
	return c
}
