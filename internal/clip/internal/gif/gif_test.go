package gif

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	reference "image/gif"
	"io"
	"math"
	"math/rand/v2"
	"testing"
)

func paint(size image.Point, colour func(x, y int) color.RGBA) *image.RGBA {
	frame := image.NewRGBA(image.Rectangle{Max: size})
	for i := range size.X * size.Y {
		frame.SetRGBA(i%size.X, i/size.X, colour(i%size.X, i/size.X))
	}
	return frame
}

func encode(w io.Writer, o Options, frames ...*image.RGBA) error {
	colours := new(Histogram)
	for _, frame := range frames {
		colours.Add(frame)
	}
	e := NewEncoder(w, colours, o)
	for _, frame := range frames {
		if err := e.Encode(frame); err != nil {
			return err
		}
	}
	return e.Close()
}

// roundTrip returns what the standard library's decoder shows, each frame's delay, and the file's size.
func roundTrip(t *testing.T, o Options, frames ...*image.RGBA) (shown []*image.RGBA, delays []int, size int) {
	t.Helper()
	var file bytes.Buffer
	if err := encode(&file, o, frames...); err != nil {
		t.Fatal(err)
	}
	size = file.Len()
	decoded, err := reference.DecodeAll(&file)
	if err != nil {
		t.Fatalf("%+v: %v", o, err)
	}
	if len(decoded.Image) != len(frames) || decoded.LoopCount != 0 {
		t.Fatalf("%d frames and loop count %d, want %d and 0", len(decoded.Image), decoded.LoopCount, len(frames))
	}
	screen := image.NewRGBA(image.Rectangle{Max: o.Size})
	for _, patch := range decoded.Image {
		draw.Draw(screen, patch.Rect, patch, patch.Rect.Min, draw.Over)
		shown = append(shown, paint(o.Size, screen.RGBAAt))
	}
	return shown, decoded.Delay, size
}

func TestFewColoursComeBackExactly(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for round := range 40 {
		size := image.Pt(1+rng.IntN(200), 1+rng.IntN(120))
		inks := make([]color.RGBA, 1+rng.IntN(1<<(round%8+1)-1))
		for i := range inks {
			level := func() uint8 { return []uint8{0, 40, 80, 120, 161, 201, 255}[rng.IntN(7)] }
			inks[i] = color.RGBA{level(), level(), level(), 255}
		}
		frames := []*image.RGBA{paint(size, func(int, int) color.RGBA { return inks[rng.IntN(len(inks))] })}
		for _, share := range []float64{0, 0.001, 0.5, 1} {
			last := frames[len(frames)-1]
			frames = append(frames, paint(size, func(x, y int) color.RGBA {
				if rng.Float64() < share {
					return inks[rng.IntN(len(inks))]
				}
				return last.RGBAAt(x, y)
			}))
		}
		shown, _, _ := roundTrip(t, Options{Size: size, FPS: 25, Colours: 255}, frames...)
		for i := range frames {
			if !bytes.Equal(shown[i].Pix, frames[i].Pix) {
				t.Fatalf("round %d, %v, %d inks: frame %d differs", round, size, len(inks), i)
			}
		}
	}
}

func glow(shift int) *image.RGBA {
	return paint(image.Pt(512, 32), func(x, _ int) color.RGBA {
		level := min(255, (x+shift)/2)
		return color.RGBA{0, uint8(level / 2), uint8(level), 255}
	})
}

func TestGlowDoesNotBand(t *testing.T) {
	// Sixteen colours lie 16 levels apart: undithered, whole bands would be 8 levels off.
	frame := glow(0)
	for _, loss := range []int{0, 8} {
		shown, _, _ := roundTrip(t, Options{Size: frame.Rect.Max, FPS: 25, Colours: 16, Loss: loss}, frame)
		for left := 32; left < 480; left += 4 {
			var off float64
			for i := range 4 * 32 {
				x, y := left+i%4, i/4
				off += (float64(shown[0].RGBAAt(x, y).B) - float64(frame.RGBAAt(x, y).B)) / (4 * 32)
			}
			if math.Abs(off) > 3.5 {
				t.Fatalf("loss %d: the band at x=%d is %.1f levels off", loss, left, off)
			}
		}
	}
}

func TestLossSavesBytesAndASlowFadeIsNotLeftBehind(t *testing.T) {
	var frames []*image.RGBA
	for shift := range 60 {
		frames = append(frames, glow(2*shift))
	}
	o := Options{Size: frames[0].Rect.Max, FPS: 25, Colours: 255}
	_, _, exact := roundTrip(t, o, frames...)
	o.Loss = 6
	shown, _, lossy := roundTrip(t, o, frames...)
	if lossy > exact*2/3 {
		t.Errorf("%d bytes with loss, %d without", lossy, exact)
	}
	for i, level := range shown[59].Pix {
		if off := int(level) - int(frames[59].Pix[i]); max(off, -off) > 24 {
			t.Fatalf("byte %d of the last frame is %d levels off", i, off)
		}
	}
}

func TestAStillFrameCostsAlmostNothingAndDelaysAddUp(t *testing.T) {
	frames := make([]*image.RGBA, 30)
	for i := range frames {
		frames[i] = glow(0)
	}
	o := Options{Size: frames[0].Rect.Max, FPS: 30, Colours: 255, Loss: 4}
	_, _, one := roundTrip(t, o, frames[0])
	_, delays, all := roundTrip(t, o, frames...)
	if all-one > 29*40 {
		t.Errorf("29 repeats took %d bytes", all-one)
	}
	total := 0
	for _, delay := range delays {
		if total += delay; delay != 3 && delay != 4 {
			t.Errorf("a delay of %d hundredths at 30 frames/s", delay)
		}
	}
	if total != 100 {
		t.Errorf("30 frames last %d hundredths, want 100", total)
	}
}

func TestAFailedWriteIsReported(t *testing.T) {
	full := errors.New("disk full")
	r, w := io.Pipe()
	_ = r.CloseWithError(full)
	if err := encode(w, Options{Size: image.Pt(512, 32), FPS: 25, Colours: 8}, glow(0)); !errors.Is(err, full) {
		t.Errorf("got %v, want %v", err, full)
	}
}
