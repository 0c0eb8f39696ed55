package app

import (
	"image"
	"testing"
	"time"
)

func TestQualitySettles(t *testing.T) {
	const ms = time.Millisecond
	small, large := image.Pt(900, 500), image.Pt(3000, 1800)
	for name, c := range map[string]struct {
		from quality
		size image.Point
		cost [3]time.Duration // of a frame at each quality
		want quality
	}{
		"fast":                    {best, large, [3]time.Duration{16 * ms, 16 * ms, 16 * ms}, best},
		"slow":                    {best, large, [3]time.Duration{60 * ms, 25 * ms, 16 * ms}, unsmoothed},
		"very slow":               {best, large, [3]time.Duration{400 * ms, 160 * ms, 45 * ms}, halved},
		"very slow, but small":    {best, small, [3]time.Duration{400 * ms, 160 * ms, 45 * ms}, unsmoothed},
		"after a heavy scene":     {halved, large, [3]time.Duration{16 * ms, 16 * ms, 16 * ms}, best},
		"smoothing alone is slow": {best, large, [3]time.Duration{60 * ms, 16 * ms, 16 * ms}, unsmoothed},
	} {
		g, now, changes := governor{quality: c.from}, time.Duration(0), 0
		for range 600 {
			was := g.quality
			g.moving(now, c.size)
			now += c.cost[g.quality]
			if g.quality != was {
				changes++
			}
		}
		if g.quality != c.want || changes > 3 {
			t.Errorf("%s: quality %d after %d changes, want %d", name, g.quality, changes, c.want)
		}
	}
}
