package aim

import (
	"errors"
	"fmt"
	"strings"

	"beamscope/internal/app/desk"
	"beamscope/internal/ui"
	"beamscope/internal/workspace"
	"beamscope/scene"
	"beamscope/sim"

	"github.com/go-gl/mathgl/mgl64"
)

const readingsTip = "With no save: type in what each dish's logic reads"

// readingsForm builds a pair from what a player can read in the game. It keeps what was typed when it is shut.
type readingsForm struct {
	open, started bool
	replace       bool // the pair takes the place of the scene
	ends          [2]dishReadings
}

// dishReadings is one dish's part of the form. The first line is the pose that it stands at.
type dishReadings struct {
	lines [3]readingLine
	focus bool // give the first field the keyboard
	mount sim.Mount
	yaw   int // quarter turns
}

// readingLine is the typed text of each of readingFields.
type readingLine [5]string

func readingFields() readingLine {
	return readingLine{"PositionX", "PositionY", "PositionZ", "Horizontal", "Vertical"}
}

func lineNames() [3]string { return [...]string{"As it stands", "Then turned to", "And then to"} }

var errNoReading = errors.New("no reading yet")

func (f *readingsForm) show(d *desk.Desk) {
	doc := d.Document()
	f.open, f.replace = true, doc.Save == nil && doc.Path == "" && !d.Workspace.Unsaved(workspace.ScenePart)
	if !f.started {
		f.clear()
	}
	f.ends[0].focus = true
}

func (f *readingsForm) clear() {
	var blank dishReadings
	poses := sim.SuggestedReadings()
	for i, pose := range poses[:len(blank.lines)-1] {
		blank.lines[i+1] = readingLine{3: fmt.Sprint(pose.Horizontal), 4: fmt.Sprint(pose.Vertical)}
	}
	f.started, f.ends = true, [...]dishReadings{blank, blank}
	f.ends[0].focus = true
}

// draw shows the form, and returns the transmitter once it has built one.
func (f *readingsForm) draw(c *ui.Context, d *desk.Desk) (tx sim.ID) {
	dismissed := c.Dialog("Build a pair from readings", 680, func() {
		c.Label("Read each dish's logic values once it has stopped turning. With one reading, pick the mount and yaw yourself; "+
			"turn the dish to the poses below and read it again to have them worked out.", ui.Muted)
		var dishes []sim.DishSpec
		for kind := range f.ends {
			c.Scope(sim.Kind(kind).String(), func() {
				if dish, ok := f.ends[kind].draw(c, sim.Kind(kind), d.Document().Rig); ok {
					dishes = append(dishes, dish)
				}
			})
		}
		c.Row(ui.Fill, ui.Fit, ui.Fit, ui.Fit)
		c.Tip("Otherwise the pair joins what is there. Either can be undone.").Toggle("Replace the scene", &f.replace)
		if c.Button("Clear") {
			f.clear()
		}
		if c.Button("Cancel") {
			f.open = false
		}
		ready := len(dishes) == len(f.ends)
		if c.Primary().Disabled(!ready).Button("Build the pair") || ready && c.Shortcut("Enter") {
			tx, f.open = f.build(d, dishes), false
		}
	})
	f.open = f.open && !dismissed
	return tx
}

func (f *readingsForm) build(d *desk.Desk, dishes []sim.DishSpec) sim.ID {
	d.Workspace.EditScene("Build a pair", func(doc *scene.Document) *scene.Document {
		if old := doc; f.replace {
			doc = scene.New().Edit(func(fresh *scene.Document) {
				fresh.Host, fresh.Client, fresh.ConfigPath, fresh.ClientConfigPath = old.Host, old.Client, old.ConfigPath, old.ClientConfigPath
				fresh.Path, fresh.HasComments, fresh.Rules, fresh.Rig = old.Path, old.HasComments, old.Rules, old.Rig
			})
		}
		for i := range dishes {
			dishes[i].ID = freeID(doc)
			doc = doc.WithDish(dishes[i])
		}
		return doc.WithPair(dishes[sim.Transmitter].ID, dishes[sim.Receiver].ID)
	})
	d.Frame(dishes[sim.Transmitter].ID)
	return dishes[sim.Transmitter].ID
}

// draw shows the fields and what they come to, and returns the dish if they give one.
func (e *dishReadings) draw(c *ui.Context, kind sim.Kind, rig sim.Rig) (sim.DishSpec, bool) {
	const captionWidth = 110
	columns := func() { c.Row(captionWidth, ui.Fill, ui.Fill, ui.Fill, ui.Fill, ui.Fill) }
	c.Separator()
	columns()
	c.Label(desk.KindName(kind), ui.Bold)
	for _, field := range readingFields() {
		c.Label(field, ui.Muted|ui.Small)
	}
	for i, name := range lineNames() {
		columns()
		c.Label(name, ui.Muted)
		for k, field := range readingFields() {
			c.Focus(e.focus).Live().TextField(fmt.Sprintf("%s %s %d", desk.KindName(kind), field, i+1), &e.lines[i][k])
			e.focus = c.Entered() && k+1 < len(e.lines[i]) // Enter goes along the line
		}
	}
	readings, err := e.parse()
	var dish sim.DishSpec
	if err == nil {
		dish, err = e.locate(readings, kind, rig)
	}
	if len(readings) <= 1 {
		c.Row(captionWidth, 2*ui.Fill, 3*ui.Fill)
		c.Label("Mount and yaw", ui.Muted)
		drawMount(c, desk.KindName(kind)+" mount", &e.mount)
		c.Segmented(desk.KindName(kind)+" yaw", &e.yaw, "0°", "90°", "180°", "270°")
	}
	switch mount, yaw, _ := dish.Mount(); {
	case errors.Is(err, errNoReading):
		c.Icon(ui.IconInfo).Label("Fill in the first line.", ui.Muted)
	case err != nil:
		c.Icon(ui.IconWarning).Label(ui.Sentence(err.Error()), ui.Warn)
	default:
		c.Icon(ui.IconOK).Label(fmt.Sprintf("Root at %s; mount %s, yaw %g°.", pointText(dish.Root), mount, yaw), ui.Good)
	}
	return dish, err == nil
}

// parse reads the first line, and each other that has a position.
func (e *dishReadings) parse() (readings []sim.Reading, err error) {
	for i, line := range e.lines {
		if strings.TrimSpace(line[0]+line[1]+line[2]) == "" {
			if i == 0 {
				return nil, errNoReading
			}
			continue
		}
		var values [len(line)]float64
		for k, field := range readingFields() {
			where := fmt.Sprintf("%s on line %d", field, i+1)
			if strings.TrimSpace(line[k]) == "" {
				return readings, fmt.Errorf("%s is still empty", where)
			}
			if values[k], err = ui.ParseNumber(line[k]); err != nil {
				return readings, fmt.Errorf("%s: %w", where, err)
			}
			low, high := -scene.MaxMetres/2, scene.MaxMetres/2
			if field == "Vertical" {
				low, high = sim.Transmitter.VerticalRange()
			}
			if err := checkRange(where, values[k], low, high); err != nil {
				return readings, err
			}
		}
		readings = append(readings, sim.Reading{Position: mgl64.Vec3(values[:3]), Angles: sim.Angles{Horizontal: values[3], Vertical: values[4]}})
	}
	return readings, nil
}

// locate returns the dish, with no id yet, at the pose of its first reading.
func (e *dishReadings) locate(readings []sim.Reading, kind sim.Kind, rig sim.Rig) (dish sim.DishSpec, err error) {
	dish = sim.NewDish(0, kind)
	dish.Pose = kind.Pose(readings[0].Angles)
	if len(readings) == 1 {
		dish.Placement = rig.Place(readings, e.mount.Rotation(90*float64(e.yaw)))
	} else {
		dish.Placement, err = rig.Locate(readings)
	}
	for axis, v := range dish.Root {
		dish.Root[axis] = rounded(v, 4)
	}
	return dish, err
}
