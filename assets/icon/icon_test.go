package icon_test

import (
	"testing"

	"beamscope/assets/icon"
)

func TestEverySizeShowsAWhiteDishOnARoundedTile(t *testing.T) {
	for _, img := range icon.Images() {
		size := img.Bounds().Dx()
		if _, _, _, alpha := img.At(0, 0).RGBA(); alpha != 0 {
			t.Errorf("size %d: the corner is not clear", size)
		}
		if red, _, _, _ := img.At(size*33/100, size*63/100).RGBA(); red < 0xC000 {
			t.Errorf("size %d: the dish's red is %#x", size, red)
		}
		if red, _, _, alpha := img.At(size/4, size/8).RGBA(); red > 0x4000 || alpha != 0xFFFF {
			t.Errorf("size %d: the sky's red is %#x and its alpha %#x", size, red, alpha)
		}
	}
}
