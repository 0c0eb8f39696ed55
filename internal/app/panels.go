package app

import (
	"beamscope/internal/app/desk"
	"beamscope/internal/app/studio"
)

// newPanels returns the side bar's tabs in order, and the strip under the view.
func newPanels() ([]desk.Panel, desk.Dock) {
	return []desk.Panel{&studio.Beam{}, studio.NewLooks(), studio.Client{}}, nil
}
