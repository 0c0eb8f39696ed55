package paint

import (
	"image"
	"image/draw"
	"math"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

// Font is one of the typefaces.
type Font uint8

// The fonts.
const (
	Regular Font = iota
	Bold
	fontCount
)

const (
	subpixels     = 3    // positions a glyph can take within a pixel
	measuringSize = 1024 // pixels to the em at which advances are read
	maxGlyphs     = 8192 // the cache starts again past this many
)

// Fonts measures text. Glyphs are not hinted, so a width is in proportion to the size.
type Fonts struct {
	outlines [fontCount]*opentype.Font
	ascii    [fontCount][unicode.MaxASCII + 1]float64
	others   map[glyphKey]float64
}

type glyphKey struct {
	font     Font
	size     float64
	letter   rune
	subpixel int
	path     string
}

func newFonts() Fonts {
	f := Fonts{others: map[glyphKey]float64{}}
	for i, data := range [][]byte{goregular.TTF, gomedium.TTF} {
		f.outlines[i], _ = opentype.Parse(data) // the Go fonts are well formed
		for letter := range f.ascii[i] {
			f.ascii[i][letter] = f.measure(Font(i), rune(letter))
		}
	}
	return f
}

func (f *Fonts) face(typeface Font, size float64) font.Face {
	face, _ := opentype.NewFace(f.outlines[typeface], &opentype.FaceOptions{Size: size, DPI: 72}) // never fails
	return face
}

func (f *Fonts) measure(typeface Font, letter rune) float64 {
	advance, _ := f.face(typeface, measuringSize).GlyphAdvance(printable(letter))
	return float64(advance) / 64 / measuringSize
}

func printable(letter rune) rune {
	if unicode.IsControl(letter) {
		return ' '
	}
	return letter
}

// Advance returns a letter's width in ems.
func (f *Fonts) Advance(typeface Font, letter rune) float64 {
	if letter <= unicode.MaxASCII {
		return f.ascii[typeface][letter]
	}
	key := glyphKey{font: typeface, letter: letter}
	ems, known := f.others[key]
	if !known {
		ems = f.measure(typeface, letter)
		f.others[key] = ems
	}
	return ems
}

// Width returns a line's width in ems.
func (f *Fonts) Width(typeface Font, text string) float64 {
	ems := 0.0
	for _, letter := range text {
		ems += f.Advance(typeface, letter)
	}
	return ems
}

func (l *Layer) text(op *Op, within image.Rectangle) {
	x := op.From[0]
	for _, letter := range op.Text {
		if x > float64(within.Max.X)+op.Size {
			break
		}
		if x > float64(within.Min.X)-2*op.Size {
			whole := math.Floor(x)
			mask := l.letter(glyphKey{font: op.Font, size: op.Size, letter: printable(letter), subpixel: int((x - whole) * subpixels)})
			l.stamp(mask, image.Pt(int(whole), int(op.From[1])), op.Colour, within)
		}
		x += l.Advance(op.Font, letter) * op.Size
	}
}

func (l *Layer) letter(key glyphKey) *image.Alpha {
	if mask := l.glyphs[key]; mask != nil {
		return mask
	}
	bounds, shape, from, _, _ := l.face(key.font, key.size).Glyph(fixed.Point26_6{X: fixed.Int26_6(key.subpixel * 64 / subpixels)}, key.letter)
	mask := image.NewAlpha(bounds)
	if shape != nil {
		draw.Draw(mask, bounds, shape, from, draw.Src)
	}
	for i, coverage := range mask.Pix {
		// Blending in sRGB thins light text on a dark ground.
		mask.Pix[i] = byte(255*math.Pow(float64(coverage)/255, 0.8) + 0.5)
	}
	return l.keep(key, mask)
}

func (l *Layer) keep(key glyphKey, mask *image.Alpha) *image.Alpha {
	if len(l.glyphs) >= maxGlyphs {
		clear(l.glyphs)
	}
	l.glyphs[key] = mask
	return mask
}
