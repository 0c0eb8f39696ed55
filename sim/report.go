package sim

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// Report is a Diagnosis in full and in words. Its texts name dishes by id only.
// With NoReceiver it has just a Summary.
type Report struct {
	Diagnosis
	Summary string   // one sentence
	Gates   []Gate   // of the rules in use
	Hints   []string // sentences on the likely mistake, or on what will be seen

	Fix     Fix
	AutoAim bool   // auto-aim on both dishes would link them, whatever the real rig is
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
	if w.AutoAimWorks() {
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
	miss, blocker, nearer := metresText(e.MissMetres), "clear", "none"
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
		gate(Facing, "Facing", degreesText(e.FacingDegrees), angleLimit),
	}
	if e.world.rules == Vanilla {
		gates = append(gates, gate(Roll, "Roll", degreesText(e.RollDegrees), angleLimit), gate(Blocked, "Path", blocker, "clear"))
	}
	return append(gates, gate(Intercepted, "Nearer receiver", nearer, "none"))
}

func (e *explainer) summary(mistakes []string) string {
	receiver := fmt.Sprintf("receiver %d", e.Receiver)
	switch e.choice {
	case aimingBack:
		receiver += " (a guess, as it aims this way)"
	case nearestToRay:
		receiver += " (a guess, as it is nearest to the ray)"
	}
	faults := list(append(gateClauses(&e.Diagnosis), e.deviceClauses()...))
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

func gateClauses(d *Diagnosis) (clauses []string) {
	add := func(cause Causes, format string, values ...any) {
		if d.Causes.Has(cause) {
			clauses = append(clauses, fmt.Sprintf(format, values...))
		}
	}
	if d.Behind || d.MissMetres > 0.7*d.DistanceMetres {
		add(Miss, "the transmitter points away from the receiver, which is %s off", metresText(d.DistanceMetres))
	} else {
		add(Miss, "the ray misses by %s at %s", metresText(d.MissMetres), metresText(d.DistanceMetres))
	}
	add(Facing, "the dishes are %s from facing each other", degreesText(d.FacingDegrees))
	add(Roll, "the heads are rolled %s against each other", degreesText(d.RollDegrees))
	if d.blocker != 0 {
		add(Blocked, "dish %d is in the way at %s", d.blocker, metresText(d.blockedMetres))
	} else {
		add(Blocked, "an obstacle is in the way at %s", metresText(d.blockedMetres))
	}
	add(Intercepted, "receiver %d catches the ray first", d.interceptor)
	return clauses
}

func (e *explainer) deviceClauses() (clauses []string) {
	add := func(applies bool, format string, values ...any) {
		if applies {
			clauses = append(clauses, fmt.Sprintf(format, values...))
		}
	}
	either := func(tx, rx bool, state string) {
		add(tx && rx, "both dishes are %s", state)
		add(tx && !rx, "the transmitter is %s", state)
		add(!tx && rx, "the receiver is %s", state)
	}
	t, r, metres := e.t, e.r, e.world.linkMetres(e.tx, &e.Diagnosis)
	add(e.Causes.Has(SharedReceiver), "another transmitter links to the same receiver")
	either(!t.On, !r.On, "switched off")
	either(!t.Built, !r.Built, "unfinished")
	either(t.Broken, r.Broken, "broken")
	either(t.Shorted, r.Shorted, "shorted")
	either(!t.Cabled, !r.Cabled, "not cabled")
	add(e.Causes.Has(NoDemand), "nothing draws power from the receiver")
	add(e.Causes.Has(WeakSource), "the source gives %.0f W where the load needs %.0f W", t.SupplyWatts, e.world.costWatts(r.LoadWatts, metres))
	add(e.Causes.Has(OutOfRange), "the %.0f W lost over that distance leaves nothing", e.world.loss.watts(metres))
	return clauses
}

func (e *explainer) advice(aimedRight *Diagnosis) string {
	switch {
	case !e.Causes.Has(gateCauses), e.onCourse():
		return ""
	case e.Fix.Failed != 0:
		return sentence("aiming alone will not link them: even at the best angles " + list(gateClauses(aimedRight)) + "; " + remedy(e.Fix.Failed))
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
	end := func(d *Dish) Pose {
		if d.Moving {
			return d.Target
		}
		return d.Pose
	}
	return e.judgeAt(end(e.t), end(e.r), e.world.rules).Causes == 0
}

func remedy(failed Causes) string {
	switch {
	case failed.Has(Miss | Facing):
		return "build them further apart"
	case failed.Has(Roll):
		return "the unmodded game needs both on the floor"
	}
	return "clear the line between them, or move a dish"
}

// compareRules judges the pair by the other set of rules, as a save does not say which applies.
func (e *explainer) compareRules() {
	other, opening := Vanilla, "without the mod "
	if e.world.rules == Vanilla {
		other, opening = Mod, "with the mod "
	}
	now := e.world.judge(e.tx, e.rx, &e.from, &e.to, other)
	e.OtherRules = now.Causes
	passes, reachable := !e.Causes.Has(gateCauses), e.Fix.Failed == 0
	tooFar := e.world.loss.watts(float32(e.DistanceMetres)) >= FullPowerWatts
	var text string
	switch {
	case passes && now.Causes != 0:
		text = "it would not link, as " + list(gateClauses(&now))
	case !passes && now.Causes == 0:
		text = "it would link as it stands"
	case !passes:
		if fix, after := e.solve(other); reachable && fix.Failed != 0 {
			text = "no angles would link them, as " + list(gateClauses(&after))
		} else if !reachable && fix.Failed == 0 {
			text = "the right angles would link them"
		}
	}
	if text == "" && tooFar {
		text = map[Rules]string{Vanilla: "it would deliver nothing at this distance", Mod: "it would deliver power at this distance"}[other]
	}
	if text != "" {
		e.RulesDifference = sentence(opening + text)
	}
}

func sentence(clause string) string { return strings.ToUpper(clause[:1]) + clause[1:] + "." }

func list(clauses []string) string {
	if last := len(clauses) - 1; last > 0 {
		return strings.Join(clauses[:last], ", ") + ", and " + clauses[last]
	}
	return strings.Join(clauses, "")
}

func metresText(metres float64) string { return figure(metres) + " m" }

func degreesText(degrees float64) string { return figure(degrees) + "°" }

// figure writes two decimals below 10, and one from there on.
func figure(x float64) string {
	if math.Abs(x) < 10 {
		return strconv.FormatFloat(x, 'f', 2, 64)
	}
	return strconv.FormatFloat(x, 'f', 1, 64)
}
