// Package gpu draws pictures with Ebitengine's Kage shaders.
package gpu

import (
	"fmt"
	"image"
	"image/color"

	"beamscope/render"
	"beamscope/render/internal/compose"
	"beamscope/render/internal/draw"
	"beamscope/shaders"

	"github.com/hajimehoshi/ebiten/v2"
)

// largestScratchPx is the longest side asked of the GPU. Larger pictures get less smoothing.
const largestScratchPx = 8192

// Renderer draws one picture at a time, and keeps its images for the next.
type Renderer struct {
	composer *compose.Composer
	textures map[*draw.Texture]uploaded

	sky, ground, depthHigh, depthLow, solid, blank, glowDown, glowUp, halo, enlarge *ebiten.Shader
	resolve, ribbon                                                                 [4]*ebiten.Shader // by samples − 1

	keys, colours, stripe, haloImage scratch
	glowLevels, glowSums             [draw.GlowLevels + 1]scratch

	tiles    []bool
	runs     []image.Rectangle // of the tiles that hold solids, in the layer's pixels
	vertices []ebiten.Vertex
	indices  []uint32
	uniforms map[string]any
}

// New compiles the shaders. It needs no display, but Draw does.
func New() (*Renderer, error) {
	r := &Renderer{composer: compose.New(), textures: map[*draw.Texture]uploaded{}, uniforms: map[string]any{}}
	var failed error
	compile := func(name string, samples int) (shader *ebiten.Shader) {
		source, err := shaders.Source(name, samples)
		if err == nil {
			shader, err = ebiten.NewShader(source)
		}
		if err != nil {
			failed = fmt.Errorf("shader %s: %w", name, err)
		}
		return shader
	}
	r.sky, r.ground, r.blank = compile("sky", 1), compile("ground", 1), compile("blank", 1)
	r.depthHigh, r.depthLow, r.solid = compile("depth_high", 1), compile("depth_low", 1), compile("solid", 1)
	r.glowDown, r.glowUp = compile("glow_down", 1), compile("glow_up", 1)
	r.halo, r.enlarge = compile("halo", 1), compile("enlarge", 1)
	for i := range r.resolve {
		r.resolve[i], r.ribbon[i] = compile("resolve", i+1), compile("ribbon", i+1)
	}
	return r, failed
}

// Draw puts a picture at the corner of dst's bounds. What no view covers is black.
// Call it from a running game's Update or Draw.
func (r *Renderer) Draw(dst *ebiten.Image, p render.Picture) {
	p.Smoothing = min(p.Smoothing, largestScratchPx/max(p.Size.X, p.Size.Y, 1))
	list := r.composer.Compose(p)
	corner := dst.Bounds().Min
	if whole := (image.Rectangle{Max: p.Size}); len(list.Layers) == 0 || list.Layers[0].Rect != whole {
		part(dst, whole.Add(corner)).Fill(color.Black)
	}
	for i := range list.Layers {
		layer := &list.Layers[i]
		pass := pass{r, layer, part(dst, layer.Rect.Add(corner)), float32(corner.X), float32(corner.Y), list.Smoothing}
		pass.drawSky()
		pass.drawGround()
		for j := range layer.Under {
			pass.blend(&layer.Under[j])
		}
		keys := pass.drawSolids()
		pass.drawBeams(keys)
		pass.drawGlow(keys)
		pass.wipe(keys)
		pass.blend(&layer.Over)
	}
}

// pass draws one layer onto its part of the destination.
type pass struct {
	*Renderer
	layer          *draw.Layer
	dst            *ebiten.Image
	shiftX, shiftY float32 // from the picture to dst
	samples        int
}

// quad adds a rectangle between two corners; the other two take their values from the same row.
func (r *Renderer) quad(from, to ebiten.Vertex) {
	right, left := from, to
	right.DstX, right.SrcX, left.DstX, left.SrcX = to.DstX, to.SrcX, from.DstX, from.SrcX
	r.polygon(from, right, to, left)
}

func (r *Renderer) polygon(corners ...ebiten.Vertex) {
	first := uint32(len(r.vertices))
	r.vertices = append(r.vertices, corners...)
	for i := first + 2; i < uint32(len(r.vertices)); i++ {
		r.indices = append(r.indices, first, i-1, i)
	}
}

// flush draws and forgets the gathered triangles.
func (r *Renderer) flush(dst *ebiten.Image, shader *ebiten.Shader, blend ebiten.Blend, sources ...*ebiten.Image) {
	r.shade(dst, r.indices, shader, blend, sources...)
	r.vertices, r.indices = r.vertices[:0], r.indices[:0]
}

func (r *Renderer) shade(dst *ebiten.Image, indices []uint32, shader *ebiten.Shader, blend ebiten.Blend, sources ...*ebiten.Image) {
	if len(indices) == 0 {
		return
	}
	options := ebiten.DrawTrianglesShaderOptions{Blend: blend, Uniforms: r.uniforms}
	copy(options.Images[:], sources)
	dst.DrawTrianglesShader32(r.vertices, indices, shader, &options)
}
