package sim

import (
	"math"
	"slices"
	"sync"

	"beamscope/sim/internal/bvh"

	"github.com/go-gl/mathgl/mgl64"
)

// Choice tells how a diagnosis came by its receiver.
type Choice uint8

// The ways to choose a receiver, in the order tried. The last two are guesses.
const (
	ChosenByUser Choice = iota
	ChosenByLink
	ChosenByAutoAim
	GuessedAimingBack
	GuessedNearestRay
)

// Guessed reports whether nothing named the receiver.
func (c Choice) Guessed() bool { return c >= GuessedAimingBack }

// receiverFor returns the receiver to judge a transmitter against, or none if the world has none.
func (w *World) receiverFor(tx int, meant ID) (int, Choice) {
	t := &w.dishes[tx]
	for choice, id := range [...]ID{ChosenByUser: meant, ChosenByLink: t.Partner, ChosenByAutoAim: t.AutoAim} {
		if rx, found := w.Index(id); found && w.dishes[rx].Kind == Receiver {
			return rx, Choice(choice)
		}
	}
	suitor, anyFree := w.suitorOf(tx)
	if suitor != none {
		return suitor, GuessedAimingBack
	}
	// A receiver in the sweep is plainly the nearest. Failing that, one that is free is the likelier.
	head := w.rig.Head(t.Placement, t.Target)
	rx, _ := w.firstTarget(head.ray(), w.rig.MissLimitMetres(Mod))
	if rx == none {
		rx, _ = w.receivers().Least(math.Inf(1),
			func(b *bvh.Box) float64 { return b.LeastDeviation(&head.Origin, &head.Forward) },
			func(i int) float64 {
				if anyFree && w.dishes[i].linkedBy > 0 {
					return math.Inf(1)
				}
				return bvh.Deviation(w.Head(i).Target.Sub(head.Origin), head.Forward)
			})
	}
	return rx, GuessedNearestRay
}

// suitors caches, for each unlinked transmitter, the free receiver that aims at it best.
type suitors struct {
	mutex    sync.Mutex
	revision int
	best     []suitor
	anyFree  bool
}

type suitor struct {
	rx        int
	deviation float64
}

func (w *World) suitorOf(tx int) (rx int, anyFree bool) {
	s := w.suitors
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.revision != w.revision {
		s.revision, s.anyFree = w.revision, false
		s.best = slices.Grow(s.best[:0], len(w.dishes))[:len(w.dishes)]
		for i := range s.best {
			s.best[i] = suitor{none, math.Inf(1)}
		}
		for i := range w.dishes {
			if d := &w.dishes[i]; d.Kind == Receiver && d.linkedBy == 0 {
				s.anyFree = true
				if aimedAt, deviation := w.aimedAt(d); aimedAt != none && deviation < s.best[aimedAt].deviation {
					s.best[aimedAt] = suitor{i, deviation}
				}
			}
		}
	}
	return s.best[tx].rx, s.anyFree
}

// aimedAt returns the transmitter that a receiver is auto-aimed at, or else the
// unlinked one that it faces most nearly once it has finished turning.
func (w *World) aimedAt(r *Dish) (tx int, deviation float64) {
	if tx, found := w.Index(r.AutoAim); found && w.dishes[tx].Kind == Transmitter {
		return tx, -1
	}
	head := w.rig.Head(r.Placement, r.Target)
	return w.transmitters().Least(1-math.Cos(mgl64.DegToRad(OpposedWithinDegrees)),
		func(b *bvh.Box) float64 { return b.LeastDeviation(&head.Pivot, &head.Forward) },
		func(i int) float64 {
			if w.dishes[i].Linked {
				return math.Inf(1)
			}
			return bvh.Deviation(w.rig.pivot(w.dishes[i].Placement).Sub(head.Pivot), head.Forward)
		})
}
