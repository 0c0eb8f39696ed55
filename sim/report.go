package sim

import (
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Report is a Diagnosis in full and in words. Its texts name dishes by id only.
// With NoReceiver it has just a Summary.
type Report struct {
	Diagnosis
	Summary string   // one sentence
	Gates   []Gate   // of the rules in use
	Hints   []string // sentences on the likely mistake, or on what will be seen

	Fix     Fix
	AutoAim bool   // auto-aim on both dishes is to be had, and would link them
	Advice  string // how to aim the pair; "" if the aim is right, or will be when the dishes stop

	OtherRules      Causes // the gates that fail under the other set of rules
	RulesDifference string // a sentence, where the other set would give another outcome
}

// Gate is one condition of the link test.
type Gate struct {
	Cause        Causes // what it is called when it fails
	Name         string
	Value, Limit string // as text, with units
	Passes       bool
}

// explainer holds what the parts of a report share.
type explainer struct {
	Report
	world    *World
	tx, rx   int
	t, r     *Dish
	from, to Head
}

// Explain is Diagnose with the gates, the fix, the verdict of the other rules, and words for it all.
func (w *World) Explain(tx, meantRx ID) Report {
	e := explainer{Report: Report{Diagnosis: w.Diagnose(tx, meantRx)}, world: w}
	if e.Receiver == 0 {
		e.Summary = "There is no receiver to link to."
		return e.Report
	}
	e.tx, _ = w.Index(tx)
	e.rx, _ = w.Index(e.Receiver)
	e.t, e.r, e.from, e.to = &w.dishes[e.tx], &w.dishes[e.rx], w.Head(e.tx), w.Head(e.rx)

	var aimedRight Diagnosis
	e.Fix, aimedRight = e.solve(w.rules)
	if w.AutoAimWorks() && e.Fix.AutoAimHits {
		auto := (&pair{w.rig, w.rules, e.t.Placement, e.r.Placement}).autoAimed()
		e.AutoAim = e.judgeAt(auto.tx, auto.rx, w.rules).Causes == 0
	}
	e.Gates, e.Advice = e.gates(), e.advice(&aimedRight)
	mistakes := e.mistakes()
	e.Summary = e.summary(mistakes)
	for _, clause := range append(mistakes[min(1, len(mistakes)):], e.symptoms()...) {
		e.Hints = append(e.Hints, sentence(clause))
	}
	e.compareRules()
	return e.Report
}

func (e *explainer) judgeAt(tx, rx Pose, rules Rules) Diagnosis {
	from, to := e.world.rig.Head(e.t.Placement, tx), e.world.rig.Head(e.r.Placement, rx)
	return e.world.judge(e.tx, e.rx, &from, &to, rules)
}

// solve returns the fix, and how the pair would stand in this world once it is applied.
func (e *explainer) solve(rules Rules) (Fix, Diagnosis) {
	fix := e.world.rig.Solve(e.t.Placement, e.r.Placement, rules)
	after := e.judgeAt(Transmitter.Pose(fix.Transmitter), Receiver.Pose(fix.Receiver), rules)
	fix.Failed = after.Causes
	return fix, after
}

func (e *explainer) gates() []Gate {
	gate := func(cause Causes, name, value, limit string) Gate {
		return Gate{cause, name, value, limit, !e.Causes.Has(cause)}
	}
	miss, blocker, nearer := e.missText(), "clear", "none"
	if e.Behind {
		miss += ", behind"
	}
	if e.Causes.Has(Blocked) {
		blocker = "blocked at " + metresText(e.blockedMetres)
	}
	if e.Causes.Has(Intercepted) {
		nearer = fmt.Sprint(e.interceptor)
	}
	angleLimit := fmt.Sprintf("under %d°", OpposedWithinDegrees)
	gates := []Gate{
		gate(Miss, "Miss", miss, "up to "+metresText(e.MissLimitMetres)),
		gate(Facing, "Facing", angleText(e.FacingDegrees), angleLimit),
	}
	if e.world.rules == Vanilla {
		gates = append(gates, gate(Roll, "Roll", angleText(e.RollDegrees), angleLimit), gate(Blocked, "Path", blocker, "clear"))
	}
	return append(gates, gate(Intercepted, "Nearer receiver", nearer, "none"))
}

func (e *explainer) summary(mistakes clauses) string {
	receiver := fmt.Sprintf("receiver %d", e.Receiver)
	switch e.choice {
	case aimingBack:
		receiver += " (a guess, as it aims this way)"
	case nearestToRay:
		receiver += " (a guess, as it is nearest to the ray)"
	}
	faults := append(gateClauses(&e.Diagnosis), e.deviceClauses()...).String()
	var text string
	switch {
	case e.Linked && e.Causes == 0:
		text = fmt.Sprintf("linked to %s at %s", receiver, metresText(e.DistanceMetres))
	case e.Linked && e.Causes.Has(gateCauses):
		text = fmt.Sprintf("linked to %s only until the next link test, as %s", receiver, faults)
	case e.Linked:
		text = fmt.Sprintf("linked to %s at %s, but %s", receiver, metresText(e.DistanceMetres), faults)
	case e.Causes == 0:
		text = fmt.Sprintf("aimed at %s and not linked yet", receiver)
	default:
		text = fmt.Sprintf("not linked to %s: %s", receiver, faults)
	}
	if len(mistakes) > 0 {
		text += "; " + mistakes[0]
	}
	if e.Marginal {
		text += " (marginal: this hangs on the assumed size and shape of the dishes)"
	}
	return sentence(text)
}

func gateClauses(d *Diagnosis) (c clauses) {
	offDegrees := mgl64.RadToDeg(math.Asin(min(1, d.MissMetres/max(d.DistanceMetres, coincidentMetres))))
	if d.Behind {
		offDegrees = 180 - offDegrees
	}
	const wideDegrees = 30 // from here on an angle says more than a distance
	missed, blocked := d.Causes.Has(Miss), d.Causes.Has(Blocked)
	c.add(missed && offDegrees < wideDegrees, "the ray misses by %s at %s", d.missText(), metresText(d.DistanceMetres))
	c.add(missed && offDegrees >= wideDegrees, "the transmitter points %s away from the receiver", angleText(offDegrees))
	c.add(d.Causes.Has(Facing), "the dishes are %s from facing each other", angleText(d.FacingDegrees))
	c.add(d.Causes.Has(Roll), "the heads are rolled %s against each other", angleText(d.RollDegrees))
	c.add(blocked && d.blocker != 0, "dish %d is in the way at %s", d.blocker, metresText(d.blockedMetres))
	c.add(blocked && d.blocker == 0, "an obstacle is in the way at %s", metresText(d.blockedMetres))
	c.add(d.Causes.Has(Intercepted), "receiver %d catches the ray first", d.interceptor)
	return c
}

func (e *explainer) deviceClauses() (c clauses) {
	c.add(e.Causes.Has(SharedReceiver), "another transmitter links to the same receiver")
	if t, r := faults(e.t), faults(e.r); t == r {
		c.add(t != "", "both dishes are %s", t)
	} else {
		c.add(t != "", "the transmitter is %s", t)
		c.add(r != "", "the receiver is %s", r)
	}
	metres := e.world.linkLength(e.tx, &e.Diagnosis)
	c.add(e.Causes.Has(NoDemand), "nothing draws power from the receiver")
	c.add(e.Causes.Has(WeakSource), "the source gives %.0f W where the load needs %.0f W", e.t.SupplyWatts, e.world.costWatts(e.r.LoadWatts, metres))
	c.add(e.Causes.Has(OutOfRange), "the %.0f W lost over that distance leaves nothing", e.world.loss.watts(metres))
	return c
}

func faults(d *Dish) string {
	var c clauses
	c.add(!d.On, "switched off")
	c.add(!d.Built, "unfinished")
	c.add(d.Broken, "broken")
	c.add(d.Shorted, "shorted")
	c.add(!d.Cabled, "not cabled")
	return c.join(" and ")
}

func (e *explainer) advice(aimedRight *Diagnosis) string {
	switch failed := e.Fix.Failed; {
	case !e.Causes.Has(gateCauses), e.onCourse():
		return ""
	case failed.Has(Blocked|Intercepted) && !failed.Has(Miss|Facing) && failed != e.Causes&gateCauses:
		return sentence("even when they are aimed right, " + gateClauses(aimedRight).String() + "; " + failed.remedy())
	case failed != 0:
		return e.Fix.Remedy()
	}
	txH, txV := e.Fix.Text(e.Fix.Transmitter)
	rxH, rxV := e.Fix.Text(e.Fix.Receiver)
	text := fmt.Sprintf("set the transmitter to H %s, V %s and the receiver to H %s, V %s", txH, txV, rxH, rxV)
	if e.AutoAim {
		text = fmt.Sprintf("on both dishes, write 0 and then the other's id to %s; or %s", autoAimLogicName, text)
	}
	return sentence(text)
}

// onCourse reports whether the slews under way will end with every gate passed.
func (e *explainer) onCourse() bool {
	if !e.t.Moving && !e.r.Moving {
		return !e.Causes.Has(gateCauses)
	}
	end := func(d *Dish) Pose {
		if d.Moving {
			return d.Target
		}
		return d.Pose
	}
	return e.judgeAt(end(e.t), end(e.r), e.world.rules).Causes == 0
}

// Remedy returns a sentence on what to do about the gates that no angles pass, or "" if there are none.
func (f Fix) Remedy() string {
	if f.Failed == 0 {
		return ""
	}
	return sentence("no angles link this pair; " + f.Failed.remedy())
}

func (c Causes) remedy() string {
	switch {
	case c.Has(Miss | Facing):
		return "the dishes are too close together, so build them further apart"
	case c.Has(Roll):
		return "without the mod the heads must not be rolled against each other, so build both on the floor"
	}
	return "clear the line between them, or move a dish"
}

// compareRules judges the pair by the other set of rules, as a save does not say which applies.
func (e *explainer) compareRules() {
	other, opening, atThisDistance := Vanilla, "without the mod ", "it would deliver nothing at this distance"
	if e.world.rules == Vanilla {
		other, opening, atThisDistance = Mod, "with the mod ", "it would deliver power at this distance"
	}
	now := e.world.judge(e.tx, e.rx, &e.from, &e.to, other)
	e.OtherRules = now.Causes
	passes, reachable := !e.Causes.Has(gateCauses), e.Fix.Failed == 0
	tooFar := e.world.loss.watts(float32(e.DistanceMetres)) >= FullPowerWatts
	var text string
	switch {
	case passes && now.Causes != 0:
		text = "it would not link, as " + gateClauses(&now).String()
	case !passes && now.Causes == 0:
		text = "it would link as it stands"
	case !passes:
		if fix, after := e.solve(other); reachable && fix.Failed != 0 {
			text = "no angles would link them, as " + gateClauses(&after).String()
		} else if !reachable && fix.Failed == 0 {
			text = "the right angles would link them"
		}
	}
	if text == "" && tooFar {
		text = atThisDistance
	}
	if text != "" {
		e.RulesDifference = sentence(opening + text)
	}
}
