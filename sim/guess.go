package sim

import (
	"math"
	"slices"
	"sync"

	"beamscope/sim/internal/bvh"

	"github.com/go-gl/mathgl/mgl64"
)

// choice tells how a diagnosis came by its receiver.
type choice uint8

const (
	named        choice = iota // by the user, the link or the auto-aim target
	aimingBack                 // a guess
	nearestToRay               // likewise
)

// receiverFor returns the receiver to judge a transmitter against, or none if the world has none.
func (w *World) receiverFor(tx int, meant ID) (int, choice) {
	t := &w.dishes[tx]
	for _, id := range [...]ID{meant, t.Partner, t.AutoAim} {
		if rx, found := w.Index(id); found && w.dishes[rx].Kind == Receiver {
			return rx, named
		}
	}
	g := w.guesser.current(w)
	if suitor := g.suitors[tx].rx; suitor != none {
		return suitor, aimingBack
	}
	// A receiver in the sweep is plainly the nearest. Failing that, one that is free is the likelier.
	head := w.rig.Head(t.Placement, t.Target)
	rx, _ := w.firstTarget(head.ray(), w.rig.MissLimitMetres(Mod))
	if rx == none {
		rx, _ = g.receivers.nearest(head.ray(), math.Inf(1))
	}
	return rx, nearestToRay
}

// guesser holds what guesses are made from, as the dishes will stand once they
// have finished turning. It is made again when a target or a link has changed.
type guesser struct {
	mutex        sync.Mutex
	revision     int
	transmitters points   // of their pivots
	receivers    points   // of their targets
	suitors      []suitor // for each transmitter, the free receiver that aims at it best
}

type suitor struct {
	rx        int
	deviation float64
}

func (g *guesser) current(w *World) *guesser {
	g.mutex.Lock()
	defer g.mutex.Unlock()
	if g.revision == w.revision {
		return g
	}
	g.revision = w.revision
	target := func(d *Dish) mgl64.Vec3 { return w.rig.Head(d.Placement, d.Target).Target }
	g.transmitters.gather(w.dishes, Transmitter, func(d *Dish) mgl64.Vec3 { return w.rig.pivot(d.Placement) })
	g.receivers.gather(w.dishes, Receiver, target)
	g.suitors = slices.Grow(g.suitors[:0], len(w.dishes))
	for range w.dishes {
		g.suitors = append(g.suitors, suitor{none, math.Inf(1)})
	}
	for i := range w.dishes {
		if d := &w.dishes[i]; d.Kind == Receiver && d.free() {
			if tx, deviation := g.aimedAt(w, d); tx != none && deviation < g.suitors[tx].deviation {
				g.suitors[tx] = suitor{i, deviation}
			}
		}
	}
	return g
}

// aimedAt returns the transmitter that a receiver is auto-aimed at, or else the free one that it faces most nearly.
func (g *guesser) aimedAt(w *World, r *Dish) (tx int, deviation float64) {
	if tx, found := w.Index(r.AutoAim); found && w.dishes[tx].Kind == Transmitter {
		return tx, -1
	}
	head := w.rig.Head(r.Placement, r.Target)
	return g.transmitters.nearest(ray{head.Pivot, head.Forward}, 1-math.Cos(mgl64.DegToRad(OpposedWithinDegrees)))
}

func (d *Dish) free() bool { return !d.Linked && d.linkedBy == 0 }

// points indexes one point on each of some dishes, in storage that it reuses.
type points struct {
	tree  bvh.Tree
	items []bvh.Item
}

// gather takes the free dishes of a kind, or all of that kind if none is free.
func (p *points) gather(dishes []Dish, kind Kind, point func(*Dish) mgl64.Vec3) {
	count, anyFree := 0, false
	for i := range dishes {
		if d := &dishes[i]; d.Kind == kind {
			count, anyFree = count+1, anyFree || d.free()
		}
	}
	p.items = slices.Grow(p.items[:0], count)
	for i := range dishes {
		if d := &dishes[i]; d.Kind == kind && (d.free() || !anyFree) {
			at := point(d)
			p.items = append(p.items, bvh.Item{Box: bvh.Box{Min: at, Max: at}, Index: i})
		}
	}
	p.tree.Rebuild(p.items)
}

// nearest returns the dish whose point is nearest to a ray in angle, and its deviation, if that is under a limit.
func (p *points) nearest(r ray, limit float64) (dish int, deviation float64) {
	bound := func(b *bvh.Box) float64 { return b.LeastDeviation(&r.origin, &r.direction) }
	return p.tree.Least(limit, bound, func(item *bvh.Item) float64 { return bound(&item.Box) })
}
