package sim

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// mistakes returns clauses on how the pair is likely to have come to this, the likeliest first.
func (e *explainer) mistakes() (clauses []string) {
	add := func(clause string) {
		if clause != "" {
			clauses = append(clauses, clause)
		}
	}
	if !e.Causes.Has(gateCauses) {
		add(e.waiting())
		return clauses
	}
	add(stillTurning(e.t))
	add(stillTurning(e.r))
	if e.onCourse() {
		return append(clauses, "they will be aimed right when they stop")
	}
	if e.Causes.Has(Miss) && !e.t.Moving {
		add(e.whyMissed())
		add(e.wrenchTooCoarse())
	}
	if !e.r.Moving && e.Causes.Has(Facing) {
		add(e.whyNotFacing())
	}
	if e.t.Broken || e.r.Broken {
		add("a broken dish does not turn, so it has to be repaired first")
	}
	return clauses
}

func (e *explainer) waiting() string {
	switch {
	case e.Linked:
		return ""
	case e.t.Moving:
		return fmt.Sprintf("the transmitter tests the link when it stops turning, in %.1f s", e.t.SecondsToArrive())
	case !e.t.On:
		return "the transmitter tests the link when it is switched on"
	case e.t.Linked:
		return fmt.Sprintf("the transmitter keeps its link to receiver %d until it turns or is switched off and on", e.t.Partner)
	}
	return fmt.Sprintf("the transmitter is waiting for its retry, due within %.1f s", float64(retryTicks-e.t.retries)*tickSeconds)
}

func stillTurning(d *Dish) string {
	if !d.Moving {
		return ""
	}
	return fmt.Sprintf("the %s is still turning, for another %.1f s", d.Kind, d.SecondsToArrive())
}

func (e *explainer) whyMissed() string {
	wanted := e.world.rig.Head(e.t.Placement, Transmitter.Pose(e.Fix.Transmitter)).Forward
	errorDegrees := angleDegrees(e.from.Forward, wanted)
	switch yaw := e.baseYaw(e.t, e.Fix.Transmitter); {
	case yaw != "":
		return yaw
	case e.t.Pose == Transmitter.restPose():
		return "the transmitter has not been aimed since it was built"
	case angleDegrees(e.from.Forward, e.r.Root.Sub(e.t.Root)) < min(0.2*errorDegrees, 1):
		return "the transmitter is aimed root to root, but its ray starts on the head and has to end on the receiver's"
	case angleDegrees(e.from.Up, wanted) < 3:
		return "the top of the transmitter's head points at the receiver, as when DishForward is taken for the ray"
	case e.t.AutoAim == e.r.ID && e.world.AutoAimWorks():
		return e.whyAutoAimMissed()
	case !e.Behind && e.MissMetres < e.MissLimitMetres+1 && !wholeDegrees(e.t):
		return "so near a miss often comes of aiming from PositionX/Y/Z or at the receiver's old target, which both move as the dishes turn"
	}
	return ""
}

func (e *explainer) whyAutoAimMissed() string {
	if e.t.Target != e.world.rig.autoAim(Transmitter, e.t.Placement, Receiver, e.r.Placement) && e.world.peer == Host {
		return "the transmitter was turned after its auto-aim, and writing the same target again does nothing until 0 is written"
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
func (e *explainer) symptoms() (clauses []string) {
	if !e.Linked {
		return nil
	}
	add := func(applies bool, clause string) {
		if applies {
			clauses = append(clauses, clause)
		}
	}
	w, modded := e.world, e.world.rules == Mod
	unfed := w.peer == Host && w.fedReceiver(e.tx) == none
	add(e.Causes.Has(gateCauses), "a standing link is tested only when either dish stops turning or is switched on")
	add(modded && e.Causes.Has(Facing) && !e.Causes.Has(Off), "the beam hides once the dishes are 7° from facing, though power flows while the link stands")
	add(unfed, "this transmitter carries nothing, as a receiver takes power only from the last one to link; switch it off and on to take over")
	add(e.Causes.Has(NoDemand), "an idle pair reads as unpowered and its stripes stand still, which is normal")
	add(modded && e.Causes.Has(WeakSource) && e.t.SupplyWatts > 0, "power will come in bursts, as the mod pauses a transmitter that owes its source too much")
	return clauses
}
