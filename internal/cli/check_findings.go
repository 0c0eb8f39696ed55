package cli

import (
	"strings"

	"beamscope/internal/workspace"
	"beamscope/scene"
	"beamscope/sim"
)

// findings is how things stand at the end of a scene.
type findings struct {
	*workspace.Loaded
	seconds float64
	world   *sim.World // the chosen peer's
	host    *sim.World
	shutOut bool   // the peer is a client that is not joined
	links   []link // in order of id
}

type link struct {
	sim.Report
	// disagreement is set when a save's Mode contradicts the report.
	disagreement string
}

func inspect(loaded *workspace.Loaded, peer sim.Peer, meant map[sim.ID]sim.ID) *findings {
	doc := loaded.Document
	var session *sim.Session
	if loaded.ConfigOnly { // the demo's dishes are not the user's
		session = sim.NewSession(sim.Setup{Rules: doc.Rules, Host: doc.Host, Client: doc.Client})
	} else {
		player := scene.NewPlayer(doc)
		session = player.Seek(doc.FrameAt(player.Duration()))
	}
	f := &findings{Loaded: loaded, seconds: session.Seconds(), world: session.World(peer), host: session.World(sim.Host)}
	f.shutOut = peer == sim.Client && !session.Joined()
	for _, dish := range f.world.Dishes() {
		if dish.Kind != sim.Transmitter {
			continue
		}
		// The host alone decides links, so a client's are explained there too.
		l := link{Report: f.host.Explain(dish.ID, meant[dish.ID])}
		if doc.Save != nil && len(doc.Events) == 0 {
			l.disagreement = doc.Save.Disagreement(dish.ID, dish.Partner != 0)
		}
		f.links = append(f.links, l)
	}
	return f
}

func (f *findings) linked() (count int) {
	for i := range f.links {
		if f.links[i].Linked {
			count++
		}
	}
	return count
}

func (f *findings) ok() bool { return len(f.Warnings) == 0 && f.linked() == len(f.links) }

func (f *findings) notes() []string {
	if f.Document.Save == nil {
		return nil
	}
	return f.Document.Save.Notes
}

func (l *link) summary() string { return strings.TrimSpace(l.Summary + " " + l.disagreement) }

func (l *link) hints() []string {
	if l.RulesDifference == "" {
		return l.Hints
	}
	return append([]string{l.RulesDifference}, l.Hints...)
}
