// Package shaders embeds the Kage sources of the window's back end.
package shaders

import (
	"embed"
	"fmt"
)

//go:embed *.kage
var files embed.FS

// Source returns a shader, named as its file is, joined to common.kage. Samples is the
// number of samples along each side of a pixel, which Kage's loops need as a constant.
func Source(name string, samples int) ([]byte, error) {
	common, err := files.ReadFile("common.kage")
	if err != nil {
		return nil, err
	}
	body, err := files.ReadFile(name + ".kage")
	return fmt.Appendf(nil, "//kage:unit pixels\npackage main\nconst samples = %d\n%s\n%s", samples, common, body), err
}
