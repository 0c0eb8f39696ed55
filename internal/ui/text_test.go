package ui

import (
	"slices"
	"testing"
)

func TestANumberStaysWithItsUnit(t *testing.T) {
	c := New(nil)
	lines, _ := c.wrap("misses by 1.08 m here", 0, c.TextWidth("misses by 1.08", 0))
	if want := []string{"misses by", "1.08 m here"}; !slices.Equal(lines, want) {
		t.Errorf("the lines are %q, want %q", lines, want)
	}
}
