package wire

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"

	"beamscope/configs"
)

const (
	modName       = "PowerTransmitterPlus"
	messagePacket = 2
)

func hash(name string) int { return int(int32(crc32.ChecksumIEEE([]byte(name)))) }

// Group is a set of settings that travel together.
type Group uint8

// The groups.
const (
	Distance Group = iota
	Visuals
	Capacity
)

// Groups lists the groups in the order of the join section.
func Groups() [3]Group { return [...]Group{Distance, Visuals, Capacity} }

// String returns the name of the group's message in the mod.
func (g Group) String() string {
	return [...]string{"DistanceConfigMessage", "BeamVisualConfigMessage", "MaxCapacityConfigMessage"}[g]
}

func (g Group) typeHash() int { return hash(modName + "." + g.String()) }

// AppendPayload appends the group's values, as they are and with no limits applied.
func (g Group) AppendPayload(b []byte, s configs.Settings) []byte {
	switch g {
	case Distance:
		return appendF32(b, s.CostFactor)
	case Capacity:
		return appendF32(b, s.CapacityWatts)
	}
	l := s.Look
	return appendF32(appendText(appendF32(b, l.WidthMetres), l.Color), l.Emission, l.WavelengthMetres, l.SpeedMetresPerSecond, l.Trough)
}

func (g Group) readPayload(r *reader, s *configs.Settings) {
	switch g {
	case Distance:
		s.CostFactor = r.f32()
	case Capacity:
		s.CapacityWatts = r.f32()
	case Visuals:
		s.Look = configs.Look{
			WidthMetres: r.f32(), Color: r.text(), Emission: r.f32(),
			WavelengthMetres: r.f32(), SpeedMetresPerSecond: r.f32(), Trough: r.f32(),
		}
	}
}

// AppendMessage appends a group's message in the network library's framing. It is never compressed.
func AppendMessage(b []byte, sequence uint64, g Group, s configs.Settings) []byte {
	body := g.AppendPayload(appendI32(appendI32(nil, hash(modName)), g.typeHash()), s)
	b = binary.LittleEndian.AppendUint16(appendI64(b, int64(sequence)), messagePacket)
	return append(appendI32(appendI32(b, len(body)), len(body)), body...)
}

// ReadMessage returns a message's group, and s with that group's values replaced.
func ReadMessage(packet []byte, s configs.Settings) (Group, configs.Settings, error) {
	r := reader{rest: packet}
	r.i64()
	if kind := r.uint(2); kind != messagePacket {
		r.fail(fmt.Errorf("packet type %d is not a message", kind))
	}
	if stored, plain := r.count(1), r.i32(); stored != plain || stored != len(r.rest) {
		r.fail(fmt.Errorf("the body has %d bytes, but its header says %d stored and %d plain", len(r.rest), stored, plain))
	}
	mod, kind := r.i32(), r.i32()
	for _, g := range Groups() {
		if mod == hash(modName) && kind == g.typeHash() {
			g.readPayload(&r, &s)
			return g, s, r.finish()
		}
	}
	r.fail(fmt.Errorf("message %08X of mod %08X is unknown", uint32(kind), uint32(mod)))
	return 0, s, r.finish()
}

// Handshake holds the settings that both sides must have started with.
type Handshake struct{ AutoAim, NonFloorPlacement bool }

// Append appends the handshake.
func (h Handshake) Append(b []byte) []byte { return appendBool(b, h.AutoAim, h.NonFloorPlacement) }

// ReadHandshake decodes a handshake.
func ReadHandshake(packet []byte) (Handshake, error) {
	r := reader{rest: packet}
	h := Handshake{r.bool(), r.bool()}
	return h, r.finish()
}
