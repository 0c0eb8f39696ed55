package wire

import (
	"encoding/binary"
	"fmt"
	"slices"
)

// Mask tells which fields a delta carries.
type Mask uint16

// The bits of a mask. All but the first are the game's and the mod's.
const (
	HasStates    Mask = 0x0001
	HasTargets   Mask = 0x0100
	HasIntensity Mask = 0x0200
	HasLink      Mask = 0x0400
	HasAutoAim   Mask = 0x2000
)

// States is the part of the common fields that can change, with the loads of the dish's networks.
type States struct {
	On, Powered, Error, Linked     bool
	Built, Cabled, Broken, Shorted bool
	SupplyWatts, LoadWatts         float32
	SourcePotentialWatts           float32
	OutputWatts                    float32
}

func (s *States) append(b []byte) []byte {
	b = appendBool(b, s.On, s.Powered, s.Error, s.Linked, s.Built, s.Cabled, s.Broken, s.Shorted)
	return appendF32(b, s.SupplyWatts, s.LoadWatts, s.SourcePotentialWatts, s.OutputWatts)
}

func (r *reader) states() States {
	return States{r.bool(), r.bool(), r.bool(), r.bool(), r.bool(), r.bool(), r.bool(), r.bool(), r.f32(), r.f32(), r.f32(), r.f32()}
}

// Delta is the news of one dish. Targets and intensity travel as half floats.
type Delta struct {
	ID               int64
	Mask             Mask
	States           States
	TargetV, TargetH float32
	Intensity        float32
	AutoAim          int64
	Receiver         int64
}

// Append appends the delta. An update is any number of them, end to end.
func (d *Delta) Append(b []byte) []byte {
	b = binary.LittleEndian.AppendUint16(appendI64(b, d.ID), uint16(d.Mask))
	if d.Mask&HasStates != 0 {
		b = d.States.append(b)
	}
	if d.Mask&HasTargets != 0 {
		b = appendF16(appendF16(b, d.TargetV), d.TargetH)
	}
	if d.Mask&HasIntensity != 0 {
		b = appendF16(b, d.Intensity)
	}
	if d.Mask&HasAutoAim != 0 {
		b = appendI64(b, d.AutoAim)
	}
	if d.Mask&HasLink != 0 {
		b = appendI64(b, d.Receiver)
	}
	return b
}

// ReadUpdate decodes an update into the storage of deltas, which needs room for expected of them.
func ReadUpdate(packet []byte, deltas []Delta, expected int) ([]Delta, error) {
	deltas = slices.Grow(deltas[:0], expected)
	r := reader{rest: packet}
	for len(r.rest) > 0 {
		d := Delta{ID: r.i64(), Mask: Mask(r.uint(2))}
		if unknown := d.Mask &^ (HasStates | HasTargets | HasIntensity | HasLink | HasAutoAim); unknown != 0 {
			r.fail(fmt.Errorf("update bits %#04x are unknown", unknown))
		}
		if d.Mask&HasStates != 0 {
			d.States = r.states()
		}
		if d.Mask&HasTargets != 0 {
			d.TargetV, d.TargetH = r.f16(), r.f16()
		}
		if d.Mask&HasIntensity != 0 {
			d.Intensity = r.f16()
		}
		if d.Mask&HasAutoAim != 0 {
			d.AutoAim = r.i64()
		}
		if d.Mask&HasLink != 0 {
			d.Receiver = r.i64()
		}
		deltas = append(deltas, d)
	}
	return deltas, r.finish()
}
