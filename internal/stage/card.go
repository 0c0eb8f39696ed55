package stage

import (
	"fmt"
	"math"

	"beamscope/configs"
	"beamscope/scene"
	"beamscope/sim"
)

// card is a readout card, written again only when what it says changes.
type card struct {
	facts cardFacts
	lines []string
}

type cardFacts struct {
	hasPair, linked bool
	metres          float64 // rounded as shown
	flow            sim.Flow
	look            configs.Look
}

// read returns the lines for the selected dish's pair or, failing that, the first transmitter's.
func (c *card) read(m *scene.Moment, selected sim.ID) []string {
	facts := cardFacts{look: m.Look}
	if tx, ok := featured(m.World, selected); ok {
		dish := &m.World.Dishes()[tx]
		if d := m.World.Diagnose(dish.ID, m.Document.Pairs[dish.ID]); d.Receiver != 0 {
			facts.hasPair, facts.linked = true, d.Linked
			facts.metres, facts.flow = math.Round(d.DistanceMetres*10)/10, m.World.Flow(tx)
		}
	}
	if c.lines == nil || facts != c.facts {
		c.facts, c.lines = facts, facts.lines()
	}
	return c.lines
}

// featured returns the index of the transmitter that the card is about.
func featured(w *sim.World, selected sim.ID) (index int, ok bool) {
	for i := range w.Dishes() {
		switch dish := &w.Dishes()[i]; {
		case dish.Kind != sim.Transmitter:
		case selected != 0 && (dish.ID == selected || dish.Partner == selected):
			return i, true
		case !ok:
			index, ok = i, true
		}
	}
	return index, ok
}

func (f cardFacts) lines() []string {
	var lines []string
	switch {
	case f.linked:
		lines = append(lines, fmt.Sprintf("Linked over %.1f m", f.metres),
			fmt.Sprintf("%s delivered for %s", watts(f.flow.DeliveredWatts), watts(f.flow.SourceWatts)))
	case f.hasPair:
		lines = append(lines, fmt.Sprintf("Not linked, %.1f m apart", f.metres), "No power delivered")
	}
	number := configs.FormatNumber
	return append(lines,
		fmt.Sprintf("Colour %.8s, emission %s", f.look.Color, number(f.look.Emission)),
		fmt.Sprintf("Width %s m, trough %s", number(f.look.WidthMetres), number(f.look.Trough)),
		fmt.Sprintf("Stripes %s m, up to %s m/s", number(f.look.WavelengthMetres), number(f.look.SpeedMetresPerSecond)))
}

func watts(w float32) string {
	if w >= 10_000 {
		return fmt.Sprintf("%.4g kW", w/1000)
	}
	return fmt.Sprintf("%.0f W", w)
}
