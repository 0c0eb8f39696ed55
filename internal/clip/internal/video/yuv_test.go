package video

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"os/exec"
	"strings"
	"testing"

	"beamscope/internal/testenv"
)

func noise(size image.Point) *image.RGBA {
	frame := image.NewRGBA(image.Rectangle{Max: size})
	_, _ = rand.NewChaCha8([32]byte{}).Read(frame.Pix)
	return frame
}

// bt709 is the standard's definition, in floating point.
func bt709(frame *image.RGBA, x, y int) (luma, cb, cr float64) {
	c := frame.RGBAAt(min(x, frame.Rect.Dx()-1), min(y, frame.Rect.Dy()-1))
	r, g, b := float64(c.R)/255, float64(c.G)/255, float64(c.B)/255
	e := 0.2126*r + 0.7152*g + 0.0722*b
	return 16 + 219*e, 128 + 224*(b-e)/1.8556, 128 + 224*(r-e)/1.5748
}

func TestConversionFollowsBT709AtAnySize(t *testing.T) {
	for _, size := range []image.Point{{64, 36}, {33, 20}, {20, 33}, {1, 1}} {
		frame, got := noise(size), newPlanes(size)
		got.convert(frame)
		var want, crs []float64
		for i := range size.X * size.Y {
			luma, _, _ := bt709(frame, i%size.X, i/size.X)
			want = append(want, luma)
		}
		for y := 0; y < size.Y; y += 2 {
			for x := 0; x < size.X; x += 2 {
				var meanCb, meanCr float64
				for corner := range 4 {
					_, cb, cr := bt709(frame, x+corner%2, y+corner/2)
					meanCb, meanCr = meanCb+cb/4, meanCr+cr/4
				}
				want, crs = append(want, meanCb), append(crs, meanCr)
			}
		}
		want = append(want, crs...)
		if len(got) != len(want) {
			t.Fatalf("%v: %d bytes, want %d", size, len(got), len(want))
		}
		for i := range want {
			if math.Abs(float64(got[i])-want[i]) > 0.51 {
				t.Fatalf("%v: byte %d is %d, want %.2f", size, i, got[i], want[i])
			}
		}
	}
}

// BenchmarkConversion gets a 720p frame into ffmpeg as 4:2:0, converted on either side of the pipe.
func BenchmarkConversion(b *testing.B) {
	size := image.Pt(1280, 720)
	frame, yuv := noise(size), newPlanes(size)
	b.Run("arithmetic alone", func(b *testing.B) {
		for b.Loop() {
			yuv.convert(frame)
		}
	})
	pipe := func(b *testing.B, format, filter string, next func() []byte) {
		testenv.Programs(b, "ffmpeg")
		ffmpeg := exec.Command("ffmpeg", strings.Fields(fmt.Sprintf(
			"-f rawvideo -pix_fmt %s -s 1280x720 -i - -vf %s -f null -", format, filter))...)
		input, err := ffmpeg.StdinPipe()
		if err != nil || ffmpeg.Start() != nil {
			b.Fatal("ffmpeg did not start")
		}
		for b.Loop() {
			_, _ = input.Write(next())
		}
		_ = input.Close()
		if err := ffmpeg.Wait(); err != nil {
			b.Fatal(err)
		}
	}
	b.Run("in Go", func(b *testing.B) {
		pipe(b, "yuv420p", "null", func() []byte { yuv.convert(frame); return yuv })
	})
	b.Run("in ffmpeg", func(b *testing.B) {
		pipe(b, "rgba", "scale=out_color_matrix=bt709,format=yuv420p", func() []byte { return frame.Pix })
	})
}
