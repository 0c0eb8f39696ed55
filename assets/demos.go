// Package assets holds the data that is built into the program.
package assets

import (
	"embed"
	"io/fs"
	"path"
	"strings"
)

//go:embed demos/*.toml
var demos embed.FS

// DemoNames lists the built-in scenes in alphabetical order.
func DemoNames() []string {
	names, _ := fs.Glob(demos, "demos/*.toml") // only a bad pattern fails
	for i, name := range names {
		names[i] = strings.TrimSuffix(path.Base(name), ".toml")
	}
	return names
}

// Demo returns a built-in scene file. Its first line is a comment that sums it up.
func Demo(name string) (text []byte, ok bool) {
	text, err := demos.ReadFile("demos/" + name + ".toml")
	return text, err == nil
}
