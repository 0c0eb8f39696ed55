package ui

import "github.com/go-gl/mathgl/mgl64"

// Rect is a rectangle in points, which Input.Scale turns into pixels.
type Rect struct{ X, Y, W, H float64 }

// Right returns the X of the right edge.
func (r Rect) Right() float64 { return r.X + r.W }

// Bottom returns the Y of the bottom edge.
func (r Rect) Bottom() float64 { return r.Y + r.H }

// Centre returns the middle.
func (r Rect) Centre() mgl64.Vec2 { return mgl64.Vec2{r.X + r.W/2, r.Y + r.H/2} }

// Contains reports whether a point is inside.
func (r Rect) Contains(p mgl64.Vec2) bool {
	return p[0] >= r.X && p[0] < r.Right() && p[1] >= r.Y && p[1] < r.Bottom()
}

// Inset moves the sides in by x and the top and bottom by y.
func (r Rect) Inset(x, y float64) Rect {
	return Rect{r.X + x, r.Y + y, max(r.W-2*x, 0), max(r.H-2*y, 0)}
}

// Centred returns a rectangle of the given size with the same middle.
func (r Rect) Centred(w, h float64) Rect { return Rect{r.X + (r.W-w)/2, r.Y + (r.H-h)/2, w, h} }

// Intersect returns the part that two rectangles share.
func (r Rect) Intersect(s Rect) Rect {
	x, y := max(r.X, s.X), max(r.Y, s.Y)
	return Rect{x, y, max(min(r.Right(), s.Right())-x, 0), max(min(r.Bottom(), s.Bottom())-y, 0)}
}

// CutLeft removes a strip from the left and returns it.
func (r *Rect) CutLeft(w float64) Rect {
	w = min(w, r.W)
	r.X, r.W = r.X+w, r.W-w
	return Rect{r.X - w, r.Y, w, r.H}
}

// CutRight removes a strip from the right and returns it.
func (r *Rect) CutRight(w float64) Rect {
	w = min(w, r.W)
	r.W -= w
	return Rect{r.Right(), r.Y, w, r.H}
}

// CutTop removes a strip from the top and returns it.
func (r *Rect) CutTop(h float64) Rect {
	h = min(h, r.H)
	r.Y, r.H = r.Y+h, r.H-h
	return Rect{r.X, r.Y - h, r.W, h}
}

// CutBottom removes a strip from the bottom and returns it.
func (r *Rect) CutBottom(h float64) Rect {
	h = min(h, r.H)
	r.H -= h
	return Rect{r.X, r.Bottom(), r.W, h}
}
