package studio

import (
	"fmt"
	"slices"

	"beamscope/configs"
	"beamscope/internal/app/desk"
	"beamscope/internal/app/picker"
	"beamscope/internal/ui"
	"beamscope/internal/workspace"
)

// Looks is the panel that tries built-in looks and sets them side by side.
type Looks struct {
	presets []configs.Preset
	pinned  int
}

// NewLooks returns the panel.
func NewLooks() *Looks { return &Looks{presets: configs.Presets()} }

// Title names the tab.
func (*Looks) Title() string { return "Looks" }

// Draw lists the built-in looks, and then any others being compared.
func (l *Looks) Draw(c *ui.Context, d *desk.Desk) {
	c.Label("Click a look to use it, or set it beside yours to compare. A look changes only the six visual settings.", ui.Muted)
	for _, preset := range l.presets {
		drawLook(c, d, preset)
	}
	c.Separator()
	for _, compared := range d.Workspace.Compared() {
		if !slices.Contains(l.presets, compared) {
			drawLook(c, d, compared)
		}
	}
	c.Row(ui.Fill, ui.Fill)
	if c.Tip("Keep a copy of your look as it is now beside the one that you go on editing").Icon(ui.IconPlus).Button("Pin my look") {
		l.pinned++
		d.Fail(d.Workspace.AddCompared(configs.Preset{Name: fmt.Sprint("pinned ", l.pinned), Look: settingsNow(d).Look}))
	}
	if c.Tip("Set the look of another config beside yours").Icon(ui.IconFolder).Button("Add a config…") {
		pickConfig(d, "Compare a config", func(path string) { d.Open(workspace.Inputs{Compare: []string{path}}) })
	}
	c.Row(ui.Fill, ui.Fill)
	if c.Icon(ui.IconColumns).Button("Compare all") {
		l.compareAll(d)
	}
	if c.Icon(ui.IconClose).Disabled(len(d.Workspace.Compared()) == 0).Button("Compare none") {
		for len(d.Workspace.Compared()) > 0 {
			d.Workspace.RemoveCompared(0)
		}
	}
	if c.Tip("Open the demo with three lengths of beam").Button("See it at 5 m, 50 m and 500 m") {
		d.Open(workspace.Inputs{Demo: "distances"})
	}
}

func (l *Looks) compareAll(d *desk.Desk) {
	for _, preset := range l.presets {
		if preset.Look != settingsNow(d).Look && comparedIndex(d, preset) < 0 && d.Fail(d.Workspace.AddCompared(preset)) {
			return
		}
	}
}

// comparedIndex goes by the words, as a look that holds NaN is not equal to itself.
func comparedIndex(d *desk.Desk, look configs.Preset) int {
	return slices.IndexFunc(d.Workspace.Compared(), func(other configs.Preset) bool { return other.Name == look.Name && other.About == look.About })
}

func drawLook(c *ui.Context, d *desk.Desk, look configs.Preset) {
	c.Row(3*ui.Fill, 2*ui.Fill, ui.Fit)
	area := c.Space(ui.RowHeight)
	sample := c.Tip(look.About).Area("Sample of "+look.Name, area)
	drawSample(c, area, look.Look)
	if c.Tip(look.About).Selected(look.Look == d.Document().Host.Look).Button(look.Name) || sample.Clicked {
		useLook(d, look)
	}
	i := comparedIndex(d, look)
	switch clicked := c.Selected(i >= 0).IconButton(ui.IconColumns, "Compare "+look.Name); {
	case clicked && i >= 0:
		d.Workspace.RemoveCompared(i)
	case clicked:
		d.Fail(d.Workspace.AddCompared(look))
	}
}

func useLook(d *desk.Desk, look configs.Preset) {
	if !d.Fail(d.Workspace.SetLook(look)) && settingsNow(d).Look != look.Look {
		d.Toast(ui.Warn, "The config has the look now, but the timeline keys some of its settings at this time.")
	}
}

func pickConfig(d *desk.Desk, title string, done func(path string)) {
	d.Pick(picker.Request{Title: title, Kind: "Configs", Extensions: []string{"cfg"}}, done)
}
