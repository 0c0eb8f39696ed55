package aim

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"beamscope/internal/app/desk"
	"beamscope/internal/ui"
	"beamscope/scene"
	"beamscope/sim"
)

// standing orders the list.
type standing uint8

const (
	failing standing = iota // not linked
	flawed                  // linked, with something wrong
	working
	unpaired // a receiver that no transmitter is meant for
	scenery  // a solar panel
)

func standingOf(verdict *sim.Diagnosis) standing {
	switch {
	case !verdict.Linked:
		return failing
	case verdict.Causes != 0:
		return flawed
	}
	return working
}

// row is a line of the list. A pair is its transmitter's row and then its receiver's.
type row struct {
	dish     sim.ID
	tx       sim.ID // the pair's transmitter, or 0
	standing standing
	causes   sim.Causes
	metres   float64
	turning  bool
}

// list holds the search, and the rows for as long as what they came from stays the same.
type list struct {
	search string
	source rowSource
	all    []row
	found  []row
	// chosenPair is the transmitter of the row last clicked.
	chosenPair sim.ID
}

type rowSource struct {
	doc     *scene.Document
	frame   int
	search  string
	lagging bool
}

// current returns the rows that match the search, failing pairs first.
func (l *list) current(d *desk.Desk) []row {
	const refreshesPerSecond = 5
	m := d.Moment(sim.Host)
	source := rowSource{m.Document, m.Session.Frame(), l.search, d.Player().Behind()}
	if d.Playing {
		source.frame -= source.frame % max(1, int(d.Speed*m.Document.FPS/refreshesPerSecond))
	}
	if source != l.source || source.lagging {
		l.source, l.all = source, rowsOf(m.World, m.Document.Pairs, l.all[:0])
		l.found = matching(l.all, m.Document, l.search)
	}
	return l.found
}

func rowsOf(world *sim.World, meant map[sim.ID]sim.ID, rows []row) []row {
	dishes := world.Dishes()
	paired := make([]bool, len(dishes))
	for i := range dishes {
		tx := &dishes[i]
		if tx.Kind != sim.Transmitter {
			continue
		}
		verdict := world.Diagnose(tx.ID, meant[tx.ID])
		r := row{dish: tx.ID, tx: tx.ID, standing: standingOf(&verdict), causes: verdict.Causes, metres: verdict.DistanceMetres, turning: tx.Moving}
		rx, hasReceiver := world.Index(verdict.Receiver)
		r.turning = r.turning || (hasReceiver && dishes[rx].Moving)
		if rows = append(rows, r); hasReceiver {
			r.dish, paired[rx] = verdict.Receiver, true
			rows = append(rows, r)
		}
	}
	for i := range dishes {
		if dish := &dishes[i]; dish.Kind == sim.Solar {
			rows = append(rows, row{dish: dish.ID, standing: scenery})
		} else if dish.Kind == sim.Receiver && !paired[i] {
			rows = append(rows, row{dish: dish.ID, standing: unpaired})
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(a.standing, b.standing) })
	return rows
}

// matching keeps the pairs and lone dishes whose names and states hold every word of a search.
func matching(rows []row, doc *scene.Document, search string) (found []row) {
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(search, "_", " ")))
	if len(words) == 0 {
		return rows
	}
	for len(rows) > 0 {
		group := rows[:1]
		if len(rows) > 1 && rows[0].tx != 0 && rows[1].tx == rows[0].tx {
			group = rows[:2]
		}
		rows = rows[len(group):]
		text := strings.Join(group[0].causes.Names(), " ")
		for _, r := range group {
			dish, _ := doc.Dish(r.dish)
			text += " " + desk.DishName(&dish) + " " + r.state()
		}
		text = strings.ToLower(text)
		if !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
			found = append(found, group...)
		}
	}
	return found
}

// state says in a few words how the row stands.
func (r *row) state() string {
	switch {
	case r.standing == scenery:
		return ""
	case r.standing == unpaired:
		return "unpaired"
	case r.dish != r.tx:
		return fmt.Sprintf("%.0f m", r.metres)
	case r.standing == working:
		return "linked"
	case r.turning:
		return "turning"
	case r.causes == 0:
		return "waiting"
	}
	return strings.ReplaceAll(r.causes.String(), "_", " ")
}

func (s standing) tone() ui.Style {
	return [...]ui.Style{failing: ui.Bad, flawed: ui.Warn, working: ui.Good, unpaired: ui.Muted, scenery: ui.Muted}[s]
}

// selected returns the row of a dish, or -1. A shared receiver has several; the last one chosen is kept.
func (l *list) selected(id sim.ID) int {
	if i := slices.IndexFunc(l.found, func(r row) bool { return r.dish == id && r.tx == l.chosenPair }); i >= 0 {
		return i
	}
	return slices.IndexFunc(l.found, func(r row) bool { return r.dish == id })
}

// transmitterFor returns the transmitter of the pair that a dish is listed in, or 0.
func (l *list) transmitterFor(id sim.ID) sim.ID {
	if i := l.selected(id); i >= 0 {
		return l.found[i].tx
	}
	if i := slices.IndexFunc(l.all, func(r row) bool { return r.dish == id }); i >= 0 {
		return l.all[i].tx
	}
	return 0
}

func (l *list) draw(c *ui.Context, d *desk.Desk) {
	const rowHeight, margin = 22, 6
	rows := l.current(d)
	if len(l.all) == 0 {
		c.Notice(ui.Accent, "There are no dishes here.")
		return
	}
	// Half a row shows that there is more, and the height ignores the search so that nothing jumps.
	inSight := min(float64(len(l.all)), min(max(float64(int(c.Screen().H/160)), 4), 10)+0.5)
	selected := l.selected(d.View.Selected)
	changed := c.List("Dishes", inSight*rowHeight+margin, len(rows), rowHeight, &selected, func(i int) { rows[i].draw(c, l.source.doc) })
	if changed {
		if d.View.Selected, l.chosenPair = rows[selected].dish, rows[selected].tx; c.DoubleClicked() {
			d.Frame(d.View.Selected)
		}
	}
	if len(rows) == 0 {
		c.Label("No dish matches the search.", ui.Muted)
	}
}

func (r *row) draw(c *ui.Context, doc *scene.Document) {
	const cornerIcon ui.Icon = "6,2 6,8.5 13,8.5; 10.5,6 13,8.5 10.5,11"
	area, tone := c.Rest(), r.standing.tone()
	icon := tone.Icon()
	switch {
	case r.standing == scenery:
		icon = ui.IconSun
	case r.standing == unpaired:
		icon = ui.IconDish
	case r.dish != r.tx:
		icon, tone = cornerIcon, ui.Muted
	}
	c.DrawIcon(area.CutLeft(16), icon, tone.Colour())
	state := r.state()
	c.DrawText(area.CutRight(min(c.TextWidth(state, ui.Small)+1, area.W*0.45)), state, tone|ui.Small, 0)
	dish, _ := doc.Dish(r.dish)
	c.In(area.Inset(6, 2), func() { c.Label(desk.DishName(&dish), ui.OneLine) })
}
