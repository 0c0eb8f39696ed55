package studio

import (
	"fmt"
	"math"
	"slices"

	"beamscope/configs"
	"beamscope/internal/app/desk"
	"beamscope/internal/ui"
	"beamscope/sim"
)

// drawLoad shows the stripes at any load, without editing the scene.
func drawLoad(c *ui.Context, d *desk.Desk) {
	dishes := d.Document().Dishes
	receiver := slices.IndexFunc(dishes, func(dish sim.DishSpec) bool { return dish.Kind == sim.Receiver })
	if receiver < 0 {
		return
	}
	const tip = "What every receiver starts by asking for. Stripes stand still when idle and reach full speed at 5 kW. It is only a preview, and is not saved."
	watts := float64(dishes[receiver].LoadWatts)
	speed := float64(settingsNow(d).Look.Speed()) * math.Sqrt(min(max(watts, 0)/sim.FullPowerWatts, 1))
	area := captionArea(c, "Preview load", tip)
	c.DrawText(area, fmt.Sprintf("stripes at %.3g m/s", speed), ui.Muted|ui.Small|ui.Right, 0)
	c.Row(ui.Fill, ui.RowHeight, ui.Fit)
	if c.Tip(tip).Unit("W").Slider("Preview load", &watts, 0, sim.FullPowerWatts) {
		d.Workspace.SetPreviewLoad(new(float32(min(max(watts, 0), math.MaxFloat32))))
	}
	c.Space(0)
	if c.Disabled(d.Workspace.PreviewLoad() == nil).IconButton(ui.IconReset, "Use the scene's loads") {
		d.Workspace.SetPreviewLoad(nil)
	}
}

func drawAliasing(c *ui.Context, look configs.Look) {
	if text := aliasNotice(look); text != "" {
		c.Notice(ui.Warn, text)
	}
}

// aliasNotice says from what load the stripes alias at the usual frame rates, or is "" if they never do.
func aliasNotice(look configs.Look) string {
	needed := look.AliasFPS(1)
	fromWatts := func(fps float64) float64 { return sim.FullPowerWatts * (fps / needed) * (fps / needed) }
	if needed <= 30 {
		return ""
	}
	when := fmt.Sprintf("above %.0f W at 30 frames/s", fromWatts(30))
	if needed > 60 {
		when += fmt.Sprintf(", and above %.0f W at 60", fromWatts(60))
	}
	return fmt.Sprintf("The stripes will alias (seem to flicker or run backwards) %s. Keep the speed within %.4g m/s, or lengthen the wavelength.",
		when, look.Wavelength()*30/2)
}

// drawSample paints ten metres of a beam, at rest.
func drawSample(c *ui.Context, area ui.Rect, look configs.Look) {
	const metres, slice = 10, 2.0
	c.FillRounded(area, 4, ui.Black)
	beam := area.Centred(area.W-8, min(1+26*math.Sqrt(float64(look.Width()))/2, area.H-4))
	colour, trough := drawnColour(look), float64(look.TroughLevel())
	for x := 0.0; x < beam.W; x += slice {
		wave := (1 + math.Cos(2*math.Pi*x/beam.W*metres/float64(look.Wavelength()))) / 2
		c.Fill(ui.Rect{X: beam.X + x, Y: beam.Y, W: min(slice, beam.W-x), H: beam.H}, colour.Alpha(trough+(1-trough)*wave))
	}
}
