package app

import (
	"image"
	"time"
)

const (
	// restDelay is how long the picture stands still before it is drawn at its best.
	restDelay = 150 * time.Millisecond
	// judgedFrames are timed before the quality changes.
	judgedFrames = 4
	// shrinkablePixels is the least picture that is still clear at half its width and height.
	shrinkablePixels = 1_500_000
)

// quality is what a moving picture gives up to keep the window responsive.
type quality uint8

const (
	best quality = iota
	unsmoothed
	halved
)

// governor picks the quality from how fast frames come. The gaps between
// its limits are wider than those between the qualities' costs, so it does not hunt.
type governor struct {
	quality       quality
	frames        int
	fastest, last time.Duration
}

// moving notes that a picture of some size is being drawn now, straight after the one before.
func (g *governor) moving(now time.Duration, size image.Point) {
	if took := now - g.last; g.frames == 1 || took < g.fastest {
		g.fastest = took
	}
	g.last = now
	if g.frames++; g.frames <= judgedFrames {
		return
	}
	g.frames = 1
	switch {
	case g.quality == best && g.fastest > 45*time.Millisecond,
		g.quality == unsmoothed && g.fastest > 70*time.Millisecond && size.X*size.Y >= shrinkablePixels:
		g.quality++
	case g.quality > best && g.fastest < 17*time.Millisecond, g.quality == halved && size.X*size.Y < shrinkablePixels:
		g.quality--
	}
}

// still notes a frame in which nothing moved.
func (g *governor) still() { g.frames = 0 }
