package app

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"beamscope/internal/app/desk"
	"beamscope/internal/ui"
	"beamscope/internal/workspace"
)

// Sizes, in points.
const (
	barHeight    = 37
	statusHeight = 24
	sideWidth    = 360
	leastSide    = 320
	leastView    = 570
	leastPicture = 260 // the height that the dock leaves
)

func (a *App) layOut() {
	c, d := a.UI, a.Desk
	if c.Dragging() {
		d.Workspace.BeginStep()
	}
	commands := a.commands()
	rest := c.Screen()
	status := rest.CutBottom(statusHeight)
	var side, dock ui.Rect
	if d.Tab != "" {
		side = rest.CutRight(max(min(cmp.Or(d.Workspace.Preferences().SideBarWidth, sideWidth), rest.W-leastView), leastSide))
	}
	bar := rest.CutTop(barHeight)
	if a.dock != nil {
		dock = rest.CutBottom(a.dock.Height(d, max(rest.H-leastPicture, 0)))
	}

	a.drawView(rest)
	a.drawBar(bar, commands)
	if d.Tab != "" && side.W > 0 {
		a.drawSide(side)
	}
	if a.dock != nil {
		c.Fill(dock, ui.ColourPanel)
		c.Scope("dock", func() { c.Clip(dock, func() { c.In(dock, func() { a.dock.Draw(c, d) }) }) })
		c.Fill(dock.CutTop(1), ui.ColourBorder)
	}
	if side.W > 0 {
		a.drawSplitter(side)
	}
	a.drawStatus(status)

	// Panels have had the first claim on the keys.
	for _, command := range commands {
		if command.Key != "" && !command.Disabled && c.Shortcut(command.Key) {
			command.Run()
		}
	}
	if d.Workspace.RedoLabel() != "" && c.Shortcut("Ctrl+Shift+Z") {
		d.Workspace.Redo()
	}
	if a.quitting {
		a.confirmQuit()
	}
	if d.Asking() {
		d.DrawDialogs(c)
	} else if a.helping {
		a.helping = !drawHelp(c, commands)
	}
}

func (a *App) drawBar(bar ui.Rect, commands []desk.Command) {
	c := a.UI
	c.Fill(bar, ui.ColourWindow)
	c.Fill(bar.CutBottom(1), ui.ColourBorder)
	bar = bar.Inset(ui.Gap, (bar.H-ui.RowHeight)/2)
	c.Scope("menus", func() {
		for _, menu := range menus() {
			c.In(bar.CutLeft(c.TextWidth(string(menu), 0)+20), func() {
				c.Flat().Menu(string(menu), func() { drawMenu(c, menu, commands) })
			})
		}
	})
	c.Scope("switches", func() { a.drawSwitches(bar) })
}

func drawMenu(c *ui.Context, menu desk.Menu, commands []desk.Command) {
	first := true
	for _, command := range commands {
		if command.Menu != menu {
			continue
		}
		if command.Group && !first {
			c.Separator()
		}
		first = false
		if c.Key(command.Key).Icon(command.Icon).Tip(command.Tip).Selected(command.Checked).Disabled(command.Disabled).Item(command.Name) {
			command.Run()
		}
	}
}

func (a *App) drawSide(side ui.Rect) {
	c, d := a.UI, a.Desk
	c.Fill(side, ui.ColourPanel)
	titles := make([]string, len(a.panels))
	for i, panel := range a.panels {
		titles[i] = panel.Title()
	}
	front := max(slices.Index(titles, d.Tab), 0)
	tabs := side.CutTop(barHeight)
	c.Fill(tabs, ui.ColourWindow)
	tabs.CutTop(1)
	c.In(tabs, func() { c.Tabs("Panels", &front, titles...) })
	d.Tab, a.lastTab = titles[front], titles[front]
	c.ScrollIn(d.Tab+" panel", side, ui.Padding, func() { a.panels[front].Draw(c, d) })
}

func (a *App) drawSplitter(side ui.Rect) {
	c := a.UI
	r := c.Area("Side bar edge", ui.Rect{X: side.X - 2, Y: side.Y, W: 6, H: side.H})
	if r.Held && r.Dragged {
		a.Desk.Workspace.EditPreferences(func(p *workspace.Preferences) { p.SideBarWidth = max(side.Right()-r.Mouse[0], leastSide) })
	}
	if r.Hovered || r.Held {
		c.Cursor = ui.CursorResizeX
		c.Fill(side.CutLeft(2), ui.ColourAccent)
		return
	}
	c.Fill(side.CutLeft(1), ui.ColourBorder)
}

func (a *App) drawStatus(status ui.Rect) {
	c, d, w := a.UI, a.Desk, a.Desk.Workspace
	c.Fill(status, ui.ColourWindow)
	c.Fill(status.CutTop(1), ui.ColourBorder)
	status = status.Inset(ui.Padding, 0)
	show := func(icon ui.Icon, text, tip string, style ui.Style) {
		style |= ui.Small | ui.OneLine
		area := status.CutLeft(min(c.TextWidth(text, style), 280) + 40)
		c.In(area.Inset(0, 3.5), func() { c.Icon(icon).Tip(tip).Label(text, style) })
	}
	for _, part := range []workspace.Part{workspace.ScenePart, workspace.ConfigPart} {
		icon := [...]ui.Icon{workspace.ConfigPart: ui.IconBeam, workspace.ScenePart: ui.IconDish}[part]
		if w.Unsaved(part) {
			show(icon, w.Title(part)+" (unsaved)", w.Path(part), ui.Warn)
		} else {
			show(icon, w.Title(part), w.Path(part), ui.Muted)
		}
	}
	if warnings := w.Warnings(); len(warnings) == 1 {
		show(ui.IconWarning, "1 warning", warnings[0].String(), ui.Warn)
	} else if len(warnings) > 1 {
		show(ui.IconWarning, fmt.Sprint(len(warnings), " warnings"), warnings[0].String()+"\n…", ui.Warn)
	}
	hint := "Drag to orbit, Shift+drag to pan, scroll to zoom, WASD to fly. F1 for help."
	if d.View.Camera != nil && d.View.Camera.Orthographic {
		hint = "Drag to pan, scroll to zoom, P for perspective. F1 for help."
	}
	if c.TextWidth(hint, ui.Small) <= status.W {
		c.DrawText(status, hint, ui.Small|ui.Muted|ui.Right, 0)
	}
}

// drawBanners shows, over the top of the view, what lasts until it is dealt with.
func (a *App) drawBanners(view ui.Rect) {
	c, w := a.UI, a.Desk.Workspace
	name, fraction, loading := w.Loading()
	problems := w.Problems()
	if !loading && len(problems) == 0 && w.Conflict(workspace.ConfigPart)+w.Conflict(workspace.ScenePart) == "" {
		return
	}
	c.Float("banners", view, mgl64.Vec2{0.5, 0}, 560, func() {
		if loading {
			c.Row(ui.Fill, ui.Fit)
			c.Progress(fraction, fmt.Sprintf("Loading %s", name))
			if c.Button("Cancel") {
				w.CancelLoading()
			}
		}
		for _, problem := range problems {
			c.Notice(ui.Bad, problem)
		}
		for _, part := range []workspace.Part{workspace.ConfigPart, workspace.ScenePart} {
			if conflict := w.Conflict(part); conflict != "" {
				c.Notice(ui.Warn, conflict, func() {
					c.Row(ui.Fit, ui.Fit)
					if c.Button("Keep mine") {
						w.KeepMine(part)
					}
					if c.Button("Use the file's") {
						w.TakeDisk(part)
					}
				})
			}
		}
	})
}
