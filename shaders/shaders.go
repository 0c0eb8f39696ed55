// Package shaders embeds the Kage sources of the window's back end.
package shaders

import (
	"embed"
	"fmt"
)

//go:embed *.kage
var files embed.FS

// Name is a shader's file, without its extension.
type Name string

// The shaders, in the order in which a view uses them.
const (
	Sky       Name = "sky"
	Ground    Name = "ground"
	DepthHigh Name = "depth_high"
	DepthLow  Name = "depth_low"
	Solid     Name = "solid"
	Resolve   Name = "resolve"
	Blank     Name = "blank"
	Ribbon    Name = "ribbon"
	GlowDown  Name = "glow_down"
	GlowUp    Name = "glow_up"
	Halo      Name = "halo"
	Enlarge   Name = "enlarge"
)

// Source returns the shader joined to common.kage. Samples is the number along each side
// of a pixel, which the loops of Resolve and Ribbon need as a constant.
func (n Name) Source(samples int) []byte {
	common, _ := files.ReadFile("common.kage")
	body, _ := files.ReadFile(string(n) + ".kage")
	return fmt.Appendf(nil, "//kage:unit pixels\npackage main\nconst samples = %d\n%s\n%s", samples, common, body)
}
