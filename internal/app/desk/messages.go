package desk

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"beamscope/internal/ui"
)

const maxToasts = 3

// Prompt is a question in a dialog. It always has a Cancel button as well.
type Prompt struct {
	Title, Text string
	Choices     []Choice // Enter picks the first
}

// Choice is a button of a Prompt.
type Choice struct {
	Name string
	Run  func()
}

type toast struct {
	tone  ui.Style
	text  string
	until time.Duration // 0 before it is first drawn
}

// Ask shows a prompt, after any that are waiting.
func (d *Desk) Ask(prompt Prompt) { d.prompts = append(d.prompts, prompt) }

// Asking reports whether a prompt or the file picker is open.
func (d *Desk) Asking() bool { return len(d.prompts) > 0 || d.Picker.IsOpen() }

// Telling reports whether a message, a prompt or the file picker is on show, or about to be.
func (d *Desk) Telling() bool { return len(d.toasts) > 0 || d.Asking() }

// Toast shows a message over the picture for a while. The tone is ui.Accent, Good, Warn or Bad.
func (d *Desk) Toast(tone ui.Style, text string) {
	d.toasts = append(slices.DeleteFunc(d.toasts, func(t toast) bool { return t.text == text }), toast{tone: tone, text: text})
	d.toasts = d.toasts[max(len(d.toasts)-maxToasts, 0):]
}

// Fail shows an error, and reports whether there was one.
func (d *Desk) Fail(err error) bool {
	if err != nil {
		d.Toast(ui.Bad, err.Error())
	}
	return err != nil
}

// Copy puts text on the clipboard and says so: what is such as "IC10 lines".
func (d *Desk) Copy(what, text string) {
	if !d.Fail(d.Clipboard.Write(text)) {
		d.Toast(ui.Good, "Copied "+what)
	}
}

// DrawDialogs shows the file picker or the first prompt.
func (d *Desk) DrawDialogs(c *ui.Context) {
	if d.Picker.IsOpen() {
		d.Picker.Draw(c)
		return
	}
	if len(d.prompts) == 0 {
		return
	}
	prompt := d.prompts[0]
	var chosen *Choice
	dismissed := c.Dialog(prompt.Title, 460, func() {
		c.Label(prompt.Text)
		c.Space(4)
		choices := append(slices.Clip(prompt.Choices), Choice{"Cancel", func() {}})
		c.Row(append([]float64{ui.Fill}, slices.Repeat([]float64{ui.Fit}, len(choices))...)...)
		c.Space(0)
		for i := range choices {
			if i == 0 {
				c.Primary()
			}
			if c.Button(choices[i].Name) || i == 0 && c.Shortcut("Enter") {
				chosen = &choices[i]
			}
		}
	})
	if dismissed || chosen != nil {
		d.prompts = d.prompts[1:]
	}
	if chosen != nil {
		chosen.Run()
	}
}

// DrawToasts shows the messages at the foot of an area. Bad news stays longer.
func (d *Desk) DrawToasts(c *ui.Context, area ui.Rect) {
	d.toasts = slices.DeleteFunc(d.toasts, func(t toast) bool { return t.until != 0 && c.Time() > t.until })
	if len(d.toasts) == 0 {
		return
	}
	c.Float("toasts", area, mgl64.Vec2{0.5, 1}, 560, func() {
		for i := range d.toasts {
			t := &d.toasts[i]
			if t.until == 0 {
				t.until = c.Time() + 3*time.Second + time.Duration(len(t.text))*40*time.Millisecond
				if t.tone == ui.Bad {
					t.until += 10 * time.Second
				}
			}
			c.Row(2, ui.Fit, ui.Fill, ui.Fit)
			c.Space(0)
			c.Icon(t.tone.Icon()).Label("", t.tone)
			c.Label(t.text)
			if c.IconButton(ui.IconClose, "Dismiss") {
				t.until = -1
			}
		}
	})
}
