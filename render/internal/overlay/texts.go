package overlay

import (
	"image"
	"math"
	"strings"

	"beamscope/render"
	"beamscope/render/internal/paint"

	"github.com/go-gl/mathgl/mgl64"
)

const marginPt = 12

type textLine struct {
	text   string
	colour paint.Colour
}

// plateSize returns the room that paintPlate takes.
func (p *pen) plateSize(lines []textLine, sizePt float64) mgl64.Vec2 {
	sizePx, widthPx := sizePt*p.scale, 0.0
	for _, line := range lines {
		widthPx = max(widthPx, p.canvas.TextWidth(line.text, sizePx))
	}
	return mgl64.Vec2{math.Ceil(widthPx + sizePx), math.Ceil(sizePx * (1.3*float64(len(lines)) + 0.4))}
}

// paintPlate paints lines of text on a dark plate.
func (p *pen) paintPlate(corner mgl64.Vec2, lines []textLine, sizePt float64) {
	sizePx := sizePt * p.scale
	p.canvas.Rect(corner, p.plateSize(lines, sizePt), plate)
	for i, line := range lines {
		p.canvas.Text(line.text, corner.Add(mgl64.Vec2{0.5, 1.2 + 1.3*float64(i)}.Mul(sizePx)), sizePx, line.colour)
	}
}

// pin paints a plate inside the view's margin, at a share of the way across and down.
func (p *pen) pin(lines []textLine, sizePt, across, down, insetPt float64) box {
	rect, size, margin := p.lens.Rect, p.plateSize(lines, sizePt), insetPt*p.scale
	corner := mgl64.Vec2{
		math.Round(float64(rect.Min.X) + margin + across*max(0, float64(rect.Dx())-2*margin-size.X())),
		math.Round(float64(rect.Min.Y) + margin + down*max(0, float64(rect.Dy())-2*margin-size.Y())),
	}
	p.paintPlate(corner, lines, sizePt)
	return box{corner, size}
}

// paintTexts paints the title, card and caption, and keeps notes off them and off the inset.
func (p *Painter) paintTexts() {
	if p.view.Title != "" {
		p.reserve(p.pin([]textLine{{p.view.Title, plain}}, 15, 0, 0, marginPt))
	}
	if len(p.view.Card) > 0 {
		lines := make([]textLine, len(p.view.Card))
		for i, text := range p.view.Card {
			lines[i] = textLine{text, faint}
		}
		lines[0].colour = plain
		size, down := p.plateSize(lines, 14), 0.0
		if len(p.taken) > 0 && p.taken[0].size.X()+size.X()+2*marginPt*p.scale > float64(p.view.Rect.Dx()) { // under the title
			down = min(1, p.taken[0].size.Y()/max(1, float64(p.view.Rect.Dy())-2*marginPt*p.scale-size.Y()))
		}
		p.reserve(p.pin(lines, 14, 1, down, marginPt))
	}
	if p.view.Caption != "" {
		p.reserve(p.pin(p.wrap(p.view.Caption, 22, 0.85*float64(p.view.Rect.Dx())), 22, 0.5, 1, 2.5*marginPt))
	}
	if p.shows(render.OverlayBoresight) {
		p.reserve(boxOf(insetRect(p.view, p.scale)))
	}
}

func boxOf(r image.Rectangle) box {
	return box{mgl64.Vec2{float64(r.Min.X), float64(r.Min.Y)}, mgl64.Vec2{float64(r.Dx()), float64(r.Dy())}}
}

// wrap breaks text at its line ends, and at spaces to fit a width. It keeps the first lines that fit the view.
func (p *pen) wrap(text string, sizePt, widthPx float64) (lines []textLine) {
	for paragraph := range strings.Lines(text) {
		lines = append(lines, textLine{colour: plain})
		for word := range strings.FieldsSeq(paragraph) {
			last := &lines[len(lines)-1].text
			switch {
			case 1.3*sizePt*p.scale*float64(len(lines)) > float64(p.lens.Rect.Dy()):
				return lines
			case *last == "":
				*last = word
			case p.canvas.TextWidth(*last+" "+word, sizePt*p.scale) <= widthPx:
				*last += " " + word
			default:
				lines = append(lines, textLine{word, plain})
			}
		}
	}
	return lines
}
