package ui

import "github.com/go-gl/mathgl/mgl64"

// Widths for Row and Table, beside a number of points. Fill also serves as a height.
const (
	Fit  = 0.0  // as wide as the widget wants
	Fill = -1.0 // a share of what is left; 2*Fill is two shares
)

// box is a column of widgets being laid out.
type box struct {
	area   Rect
	y      float64 // where the next widget goes
	bottom float64 // of the last one
	widest float64 // the most that a line wanted
	gap    float64
	row    row
}

type row struct {
	asked, widths []float64
	state         *state
	cell          int
	x, height     float64
	wanted        float64
}

func (r *row) open() bool { return r.cell < len(r.widths) }

// Row puts the next len(widths) widgets side by side. Each width is Fit, Fill or a number
// of points. Controls in a row have no captions; Space skips a cell, and Column stacks widgets in one.
func (c *Context) Row(widths ...float64) {
	c.endRow()
	s := c.state(c.id("\x00row"))
	if len(s.widths) != len(widths) {
		s.widths = make([]float64, len(widths))
	}
	c.box.row = row{asked: widths, widths: share(c.box.area.W, widths, s.widths), state: s, x: c.box.area.X}
}

// share turns asked widths into points.
func share(total float64, asked, natural []float64) []float64 {
	widths := make([]float64, len(asked))
	left, shares := total-Gap*float64(len(asked)-1), 0.0
	for i, w := range asked {
		if w == Fit {
			w = natural[i]
		}
		widths[i] = w
		left, shares = left-max(w, 0), shares+min(w, 0)
	}
	for i, w := range widths {
		if w < 0 {
			widths[i] = max(left, 0) * w / shares
		}
	}
	return widths
}

func (c *Context) endRow() {
	if r := c.box.row; r.cell > 0 {
		c.advance(r.wanted-Gap, r.height)
	}
	c.box.row = row{}
}

func (c *Context) advance(wanted, height float64) {
	b := &c.box
	b.bottom = b.y + height
	b.y, b.widest = b.bottom+b.gap, max(b.widest, wanted)
}

// slot returns where the next widget starts and how wide it is, with the height that is left.
func (c *Context) slot() Rect {
	b := &c.box
	s := Rect{b.area.X, b.y, b.area.W, max(b.area.Bottom()-b.y, 0)}
	if b.row.open() {
		s.X, s.W = b.row.x, b.row.widths[b.row.cell]
	}
	return s
}

// place takes the next slot for a widget that wants the given size.
func (c *Context) place(wanted, height float64) Rect {
	area := c.slot()
	area.H = height
	r := &c.box.row
	if !r.open() {
		c.advance(wanted, height)
		return area
	}
	if r.asked[r.cell] == Fit {
		c.remember(&r.state.widths[r.cell], wanted)
	} else if r.asked[r.cell] > 0 {
		wanted = area.W
	}
	r.x, r.height, r.wanted = r.x+area.W+Gap, max(r.height, height), r.wanted+wanted+Gap
	if r.cell++; !r.open() {
		c.endRow()
	}
	return area
}

// Space takes the next slot, this high, and returns it: leave it empty or draw in it.
// A height of Fill takes all that is left.
func (c *Context) Space(height float64) Rect {
	if height < 0 {
		height = c.slot().H
	}
	return c.place(0, height)
}

// Rest returns what is left of the area being laid out, without taking it.
func (c *Context) Rest() Rect { return c.slot() }

// In lays body out from the top of an area of its own, and returns the size that it wanted.
func (c *Context) In(area Rect, body func()) mgl64.Vec2 {
	outer := c.box
	c.box = box{area: area, y: area.Y, bottom: area.Y, gap: Gap}
	body()
	c.endRow()
	size := mgl64.Vec2{c.box.widest, c.box.bottom - area.Y}
	c.box = outer
	return size
}

// Column makes one widget of several, for a cell of a Row or to disable them together.
func (c *Context) Column(body func()) {
	size := c.group(c.slot(), body)
	c.place(size[0], size[1])
}

func (c *Context) group(area Rect, body func()) mgl64.Vec2 {
	outer := c.disabled
	c.disabled = c.takeOptions().disabled
	size := c.In(area, body)
	c.disabled = outer
	return size
}

// Card is a Column on a raised background.
func (c *Context) Card(body func()) { c.card(ColourCard, body) }

func (c *Context) card(colour Colour, body func()) {
	const padX, padY = 10, 8
	back := c.reserve()
	size := c.group(c.slot().Inset(padX, padY), body)
	c.ops[c.layer][back] = c.boxOp(c.place(size[0]+2*padX, size[1]+2*padY), radius+1, colour)
}

// Float lays body out on a card that lies over other things, at most maxWidth wide. It sits in
// an area as anchor says: {0, 0} is the top left, {0.5, 1} the middle of the bottom.
func (c *Context) Float(name string, within Rect, anchor mgl64.Vec2, maxWidth float64, body func()) {
	const pad = 5
	c.Scope(name, func() {
		s := c.state(c.scope)
		w, h := min(s.size[0]+2*pad, maxWidth, within.W), s.size[1]+2*pad
		area := Rect{within.X + (within.W-w)*anchor[0], within.Y + (within.H-h)*anchor[1], w, h}
		c.block(area)
		c.FillRounded(area, radius+3, ColourPanel.Alpha(0.94))
		c.Outline(area, radius+3, ColourBorder)
		size := c.In(area.Inset(pad, pad), body)
		c.remember(&s.size[0], size[0])
		c.remember(&s.size[1], size[1])
	})
}

// Separator draws a line across the column, or down a row.
func (c *Context) Separator() {
	if c.box.row.open() {
		c.Fill(c.place(1, RowHeight).Centred(1, RowHeight-8), ColourBorder)
		return
	}
	area := c.place(0, 7)
	c.Fill(area.Centred(area.W, 1), ColourBorder)
}

// control takes a slot for a control and, outside a row, captions it.
func (c *Context) control(name string, wanted float64, o options) Rect {
	if c.box.row.open() || name == "" {
		return c.place(wanted, RowHeight)
	}
	area := c.place(wanted+c.TextWidth(name, 0)+Gap, RowHeight)
	c.caption(area.CutLeft(min(area.W*0.36, 150)), name, o)
	return area
}

func (c *Context) caption(area Rect, name string, o options) {
	area.CutRight(Gap)
	c.line(area, name, Muted, o)
}
