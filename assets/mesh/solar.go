package mesh

import "github.com/go-gl/mathgl/mgl32"

// solar is a 2 m panel of cells on a post.
func solar(level int) (model Model) {
	cell := paint(0x1F3A78, 0.9)
	head := &model.Head
	if level == speck {
		head.box(cell, vec{0, 0, 0.09}, vec{0.97, 0.97, 0.03})
		return model
	}
	post := upright(max(roundSides(level)/2, 5))
	model.Base.loft(graphite, outline(vec{}, 0.34, 0.34, 0.08), outline(vec{0, 0.12, 0}, 0.28, 0.28, 0.07))
	model.Yoke.turn(steel, post, mgl32.Vec2{0.085, 0.12}, mgl32.Vec2{0.06, PivotHeightMetres})
	head.box(steel, vec{0, 0, 0.09}, vec{0.97, 0.97, 0.02})
	cells := [Levels]int{6, 6, 2}[level]
	pitch := 1.88 / float32(cells)
	for i := range cells * cells {
		x, y, size := -0.94+pitch*float32(i%cells)+0.012, -0.94+pitch*float32(i/cells)+0.012, pitch-0.024
		head.face(cell, vec{}, vec{x, y, 0.125}, vec{x + size, y, 0.125}, vec{x + size, y + size, 0.125}, vec{x, y + size, 0.125})
	}
	if level < coarse {
		model.Yoke.drum(orange, post, 0.13, 0.12, 0.19)
		head.drum(graphite, axle(vec{}, post.sides), 0.085, -0.22, 0.22)
		for _, x := range []float32{-0.25, 0.25} {
			head.box(graphite, vec{x, 0, 0.03}, vec{0.03, 0.85, 0.04})
		}
	}
	return model
}
