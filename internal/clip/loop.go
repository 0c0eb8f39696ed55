package clip

import (
	"context"
	"fmt"
	"math"

	"beamscope/scene"
)

// What a loop aims for, and may run to, when no length is asked for.
const (
	usualLoopSeconds   = 4
	longestLoopSeconds = 60
)

// loopSearch looks for a stretch whose last frame leads into its first.
type loopSearch struct {
	set  set
	plan Plan
	// roundSeconds is the period of a ready camera move, which is stretched to fit the loop, or 0.
	roundSeconds           float64
	fewest, wanted, utmost int // frames
}

// findLoop moves a plan to the first loop at or after its start that shows a
// beam, or else to the first of any, as near to its length as the stripes allow.
func findLoop(ctx context.Context, set set, doc *scene.Document, plan Plan) (Plan, *scene.Document, error) {
	s := loopSearch{set: set, plan: plan, roundSeconds: set.stage.Player().CameraPeriod(), wanted: plan.Frames, utmost: 2 * plan.Frames}
	if doc.Clip.ToSeconds == 0 {
		if len(doc.Keys) < 2 || s.roundSeconds > 0 {
			s.wanted = int(math.Round(max(usualLoopSeconds, s.roundSeconds/plan.TimeLapse) * plan.FPS))
		}
		s.utmost = max(2*s.wanted, int(longestLoopSeconds*plan.FPS))
	}
	s.fewest = (s.wanted + 1) / 2

	var found Plan
	var obstacle string
	for _, start := range s.starts(ctx) {
		loop, lit, why := s.from(ctx, start)
		if obstacle = why; loop.Frames > 0 && (lit || found.Frames == 0) {
			if found = loop; lit {
				break
			}
		}
	}
	switch {
	case ctx.Err() != nil:
		return plan, doc, ctx.Err()
	case found.Frames == 0:
		return plan, doc, fmt.Errorf("no loop of %.3g to %.3g s exists: %s",
			float64(s.fewest)/plan.FPS, float64(s.utmost)/plan.FPS, obstacle)
	case s.roundSeconds == 0:
		return found, doc, nil
	}
	span := found.Seconds() * plan.TimeLapse
	return found, doc.Edit(func(d *scene.Document) {
		d.Move.FromSeconds, d.Move.Seconds = found.FromSeconds, span/max(1, math.Round(span/s.roundSeconds))
	}), nil
}

func (s *loopSearch) snapshot(ctx context.Context, seconds float64) snapshot {
	return takeSnapshot(s.set.picture(ctx, seconds, s.plan.Size), s.roundSeconds == 0)
}

// starts lists where a loop might begin: as asked, each time that things come to rest, and at the scene's end.
func (s *loopSearch) starts(ctx context.Context) []float64 {
	const stepSeconds, most = 0.5, 32
	from, end := s.plan.FromSeconds, s.set.duration(ctx)
	starts := []float64{from}
	before, resting := s.snapshot(ctx, from), true
	for at := from; at < end && len(starts) < most && ctx.Err() == nil; at += stepSeconds {
		after := s.snapshot(ctx, at+stepSeconds)
		still := before.difference(after) == ""
		if still && !resting {
			starts = append(starts, at)
		}
		before, resting = after, still
	}
	if end > from {
		starts = append(starts, end)
	}
	return starts
}

// from returns the best loop with one start and whether it shows a beam, or no frames and the reason.
func (s *loopSearch) from(ctx context.Context, start float64) (best Plan, lit bool, obstacle string) {
	best = s.plan
	best.FromSeconds, best.Frames = start, 0
	first, second := s.snapshot(ctx, start), s.snapshot(ctx, best.SceneSeconds(1))
	obstacle = "the scene's limit of 1 hour comes first; start earlier"
	seen, least := first.lit, math.Inf(1)
	for frames := 1; frames <= s.utmost && best.SceneSeconds(frames) <= scene.MaxSeconds && ctx.Err() == nil; frames++ {
		stretch := math.Log(float64(frames) / float64(s.wanted))
		if stretch > least {
			break
		}
		next := s.snapshot(ctx, best.SceneSeconds(frames))
		seen = seen || next.lit
		if frames < s.fewest {
			continue
		}
		if obstacle = first.difference(next); obstacle != "" {
			continue
		}
		obstacle = "the stripes do not come back to where they began; ask for a longer clip, or give the beams the same load"
		if cost := math.Abs(stretch) + first.hitch(second, next); cost < least {
			best.Frames, lit, least = frames, seen, cost
		}
	}
	return best, lit, obstacle
}
