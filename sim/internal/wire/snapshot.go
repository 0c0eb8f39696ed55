package wire

import (
	"fmt"
	"slices"

	"beamscope/configs"
)

const (
	transmitterKind = 0
	kinds           = 3
	leastThingBytes = 110
)

// Thing is a dish or solar panel as a joiner gets it.
type Thing struct {
	ID       int64
	Kind     uint8 // transmitter, receiver, solar panel
	Fixed    bool
	Name     string
	Place    [7]float64 // the root, then the rotation as x, y, z, w
	States   States
	TargetV  float64
	TargetH  float64
	Network  int64 // transmitters only
	Receiver int64 // likewise
}

// Aim is an entry of the mod's auto-aim cache.
type Aim struct{ Dish, Target int64 }

// Snapshot is the world as it is sent to a joiner.
type Snapshot struct {
	Things   []Thing
	Modded   bool // the mod's section, which holds the rest, is there
	Aims     []Aim
	Settings configs.Settings // only the three groups travel
}

// Append appends the snapshot.
func (s *Snapshot) Append(b []byte) []byte {
	b = appendI32(slices.Grow(b, len(s.Things)*(leastThingBytes+32)), len(s.Things))
	for i := range s.Things {
		b = s.Things[i].append(b)
	}
	if !s.Modded {
		return appendI32(b, 0)
	}
	section := s.AppendSection(nil)
	return append(appendI32(appendI32(appendI32(b, 1), hash(modName)), len(section)), section...)
}

// AppendSection appends the mod's section alone.
func (s *Snapshot) AppendSection(b []byte) []byte {
	b = appendI32(slices.Grow(b, 16*len(s.Aims)+64), len(s.Aims))
	for _, aim := range s.Aims {
		b = appendI64(appendI64(b, aim.Dish), aim.Target)
	}
	for _, g := range Groups() {
		b = g.AppendPayload(b, s.Settings)
	}
	return b
}

func (t *Thing) append(b []byte) []byte {
	b = appendText(appendBool(append(appendI64(b, t.ID), t.Kind), t.Fixed), t.Name)
	for _, v := range t.Place {
		b = appendF64(b, v)
	}
	b = appendF64(appendF64(t.States.append(b), t.TargetV), t.TargetH)
	if t.Kind == transmitterKind {
		b = appendI64(appendI64(b, t.Network), t.Receiver)
	}
	return b
}

// ReadSnapshot decodes a snapshot, whose settings are laid over the joiner's own.
// Other mods' sections are skipped.
func ReadSnapshot(packet []byte, own configs.Settings) (Snapshot, error) {
	r := reader{rest: packet}
	s := Snapshot{Things: make([]Thing, r.count(leastThingBytes)), Settings: own}
	for i := range s.Things {
		s.Things[i] = r.thing()
	}
	for range r.count(8) {
		mod, section := r.i32(), reader{rest: r.take(r.count(1))}
		if mod != hash(modName) {
			continue
		}
		s.Modded, s.Aims = true, make([]Aim, section.count(16))
		for i := range s.Aims {
			s.Aims[i] = Aim{section.i64(), section.i64()}
		}
		for _, g := range Groups() {
			g.readPayload(&section, &s.Settings)
		}
		if err := section.finish(); err != nil {
			r.fail(err)
		}
	}
	return s, r.finish()
}

func (r *reader) thing() Thing {
	t := Thing{ID: r.i64(), Kind: uint8(r.uint(1)), Fixed: r.bool(), Name: r.text()}
	if t.Kind >= kinds {
		r.fail(fmt.Errorf("thing %d is of unknown kind %d", t.ID, t.Kind))
	}
	for i := range t.Place {
		t.Place[i] = r.f64()
	}
	t.States, t.TargetV, t.TargetH = r.states(), r.f64(), r.f64()
	if t.Kind == transmitterKind {
		t.Network, t.Receiver = r.i64(), r.i64()
	}
	return t
}
