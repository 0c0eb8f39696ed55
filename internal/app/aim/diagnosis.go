package aim

import (
	"slices"
	"strings"

	"beamscope/internal/app/desk"
	"beamscope/internal/ui"
	"beamscope/scene"
	"beamscope/sim"
)

func (p *Panel) drawDiagnosis(c *ui.Context, d *desk.Desk, dish sim.DishSpec) {
	tx := p.list.transmitterFor(dish.ID)
	if dish.Kind == sim.Solar {
		c.Label("A solar panel links to nothing. Its angles are under Controls.", ui.Muted)
		return
	}
	if tx == 0 {
		c.Label("No transmitter is meant for this receiver. Select one, and choose this receiver under “Meant for”.", ui.Muted)
		return
	}
	doc, world := d.Document(), d.Moment(sim.Host).World
	report := world.Explain(tx, doc.Pairs[tx])
	if report.Transmitter == 0 { // the replay has not caught up with an edit
		return
	}
	c.Notice(standingOf(&report.Diagnosis).tone(), report.Summary)
	if text := modeDisagreement(doc, world, &report); text != "" {
		c.Notice(ui.Warn, text)
	}
	if report.Receiver == 0 {
		return
	}
	drawFix(c, d, &report)
	for _, hint := range report.Hints {
		c.Icon(ui.IconInfo).Label(hint, ui.Muted)
	}
	if report.RulesDifference != "" {
		c.Icon(ui.IconColumns).Label(report.RulesDifference, ui.Muted)
	}
	drawGates(c, report.Gates)
	p.drawMeant(c, d, tx)
	if shown := d.View.Overlays&aimOverlays != 0; c.Tip("The Overlays menu switches each by itself").Toggle("Show the ray, the miss and the boresight", &shown) {
		if d.View.Overlays &^= aimOverlays; shown {
			d.View.Overlays |= aimOverlays
		}
	}
}

// modeDisagreement speaks only while the pair is as the save left it.
func modeDisagreement(doc *scene.Document, world *sim.World, report *sim.Report) string {
	if doc.Save == nil {
		return ""
	}
	touched := func(id sim.ID) bool {
		dish, _ := doc.Dish(id)
		i, found := world.Index(id)
		return found && (world.Dishes()[i].Moving ||
			slices.ContainsFunc(doc.Events, func(e scene.Event) bool { return e.Dish == id }) ||
			!slices.ContainsFunc(doc.Save.Dishes, func(saved sim.DishSpec) bool { return saved.ID == id && saved.Placement == dish.Placement }))
	}
	if touched(report.Transmitter) || touched(report.Receiver) {
		return ""
	}
	i, _ := world.Index(report.Transmitter)
	return doc.Save.Disagreement(report.Transmitter, world.Dishes()[i].Linked)
}

// drawFix leads with auto-aim where it works, as that does not depend on our measurements of the dish.
func drawFix(c *ui.Context, d *desk.Desk, report *sim.Report) {
	wanted := report.Advice != "" && report.Fix.Failed == 0
	if report.Advice != "" && !wanted {
		c.Label(report.Advice)
	}
	offer := func(what, tip string, primary bool, commands []sim.Command, lines string) {
		c.Row(ui.Fill, ui.Fit)
		if primary {
			c.Primary()
		}
		if c.Icon(ui.IconTarget).Tip(tip).Button("Apply " + what) {
			perform(d, "Apply "+what, commands...)
			d.Playing = true
		}
		if c.Icon(ui.IconCopy).Tip("With the transmitter on d0 and the receiver on d1:\n" + strings.TrimSpace(lines)).Button("Copy IC10") {
			d.Copy("IC10 lines for "+what, lines)
		}
	}
	if report.AutoAim { // also once it has worked, as that is when the player wants its lines
		c.Label("On both dishes, write 0 and then the other's id to MicrowaveAutoAimTarget.")
		offer("auto-aim", "Write it now, and watch the dishes turn", wanted, report.AutoAimCommands(), sim.AutoAimIC10())
	}
	rows := make([][]ui.Cell, 2)
	for kind, angles := range [...]sim.Angles{sim.Transmitter: report.Fix.Transmitter, sim.Receiver: report.Fix.Receiver} {
		horizontal, vertical := report.Fix.Text(angles)
		rows[kind] = ui.Cells(desk.KindName(sim.Kind(kind)), horizontal, vertical)
	}
	c.Table([]float64{ui.Fill, 84, 84}, []string{"Best angles", "Horizontal", "Vertical"}, rows)
	offer("the angles", "Write them now, and watch the dishes turn", wanted && !report.AutoAim, report.AngleCommands(), report.Fix.IC10())
}

func drawGates(c *ui.Context, gates []sim.Gate) {
	rows := make([][]ui.Cell, len(gates))
	for i, gate := range gates {
		result := ui.Cell{Text: "pass", Style: ui.Good}
		if !gate.Passes {
			result = ui.Cell{Text: "fail", Style: ui.Bad | ui.Bold}
		}
		rows[i] = []ui.Cell{{Text: gate.Name}, {Text: gate.Value}, {Text: gate.Limit, Style: ui.Muted}, result}
	}
	c.Table([]float64{ui.Fill, ui.Fit, ui.Fit, ui.Fit}, []string{"Gate", "Value", "Limit", ""}, rows)
}

func (p *Panel) drawMeant(c *ui.Context, d *desk.Desk, tx sim.ID) {
	doc := d.Document()
	meant := doc.Pairs[tx]
	c.Tip("The receiver to judge this transmitter against. Otherwise it is the linked one, the auto-aim target, or a guess.")
	if p.receivers.draw(c, doc, "Meant for", "Work it out", &meant, func(add func(sim.ID, string)) {
		for i := range doc.Dishes {
			if dish := &doc.Dishes[i]; dish.Kind == sim.Receiver {
				add(dish.ID, desk.DishName(dish))
			}
		}
	}) {
		d.Workspace.EditScene("Choose the receiver", func(doc *scene.Document) *scene.Document { return doc.WithPair(tx, meant) })
		d.View.Selected = tx
	}
}
