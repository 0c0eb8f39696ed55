package stage

import (
	"image"
	"math"
)

// grid lays equal cells out in rows, with a thin gap between them.
type grid struct {
	origin, cellSize image.Point
	count, columns   int
	gap              int
}

// newGrid chooses the number of columns whose cells hold the largest picture of a
// pleasing shape. The cells of a group, such as host and client, share a row where that suits the picture.
func newGrid(size image.Point, count, group int) grid {
	const pleasingAspect = 1.4
	var best grid
	bestScore := math.Inf(-1)
	for columns := count; columns >= 1; columns-- {
		if columns%group != 0 && (count > group || size.X >= size.Y) {
			continue
		}
		rows := (count + columns - 1) / columns
		g := grid{count: count, columns: columns, gap: max(size.X, size.Y) / 480}
		g.cellSize = image.Pt(max((size.X+g.gap)/columns-g.gap, 0), max((size.Y+g.gap)/rows-g.gap, 0))
		g.origin = size.Sub(image.Pt(g.span(columns, g.cellSize.X), g.span(rows, g.cellSize.Y))).Div(2)
		filled := float64(count) / float64(columns*rows)
		if score := min(float64(g.cellSize.X)/pleasingAspect, float64(g.cellSize.Y)) * math.Sqrt(filled); score > bestScore {
			best, bestScore = g, score
		}
	}
	return best
}

func (g grid) span(cells, pixels int) int { return cells*(pixels+g.gap) - g.gap }

func (g grid) aspect() float64 { return float64(g.cellSize.X) / float64(max(g.cellSize.Y, 1)) }

// cell returns the rectangle of a view. A short last row is centred.
func (g grid) cell(i int) image.Rectangle {
	row, pitch := i/g.columns, g.cellSize.Add(image.Pt(g.gap, g.gap))
	missing := max((row+1)*g.columns-g.count, 0)
	corner := g.origin.Add(image.Pt(i%g.columns*pitch.X+missing*pitch.X/2, row*pitch.Y))
	return image.Rectangle{Min: corner, Max: corner.Add(g.cellSize)}
}
