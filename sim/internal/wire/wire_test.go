package wire

import (
	"encoding/hex"
	"strings"
	"testing"

	"beamscope/configs"

	"github.com/google/go-cmp/cmp"
)

const defaultVisuals = "CD CC CC 3D 06 00 00 00 30 30 30 44 46 46 00 00 20 41 00 00 00 40 00 00 C8 41 00 00 00 3F"

func bytesOf(t *testing.T, text string) []byte {
	t.Helper()
	b, err := hex.DecodeString(strings.ReplaceAll(text, " ", ""))
	if err != nil {
		t.Fatal(err)
	}
	return b
}

func TestEncodings(t *testing.T) {
	defaults, capped := configs.Default(), configs.Settings{CapacityWatts: 5000}
	section := Snapshot{Aims: []Aim{{101, 102}}, Settings: defaults}
	targets := func(v, h float32) []byte { return (&Delta{Mask: HasTargets, TargetV: v, TargetH: h}).Append(nil)[10:] }
	every := Delta{ID: 101, Mask: HasTargets | HasIntensity | HasAutoAim | HasLink, TargetV: 0.5, TargetH: 0.25, Intensity: 0.2, AutoAim: 7, Receiver: 102}
	thing := Thing{TargetV: 0.5, TargetH: 0.25, Network: 103, Receiver: 102}
	encodedThing := thing.append(nil)
	for _, c := range []struct {
		got  []byte
		want string
	}{
		{Distance.AppendPayload(nil, defaults), "00 00 A0 40"},
		{Capacity.AppendPayload(nil, capped), "00 40 9C 45"},
		{Visuals.AppendPayload(nil, defaults), defaultVisuals},
		{AppendMessage(nil, 1, Distance, defaults), "01 00 00 00 00 00 00 00 02 00 0C 00 00 00 0C 00 00 00 E6 3F 5A 51 9D 27 6E DB 00 00 A0 40"},
		{appendI32(nil, Capacity.typeHash()), "41 88 69 0D"},
		{appendI32(nil, Visuals.typeHash()), "2C 9B 13 66"},
		{Handshake{true, true}.Append(nil), "01 01"},
		{Handshake{AutoAim: true}.Append(nil), "01 00"},
		{section.AppendSection(nil), "01 00 00 00 65 00 00 00 00 00 00 00 66 00 00 00 00 00 00 00 00 00 A0 40" + defaultVisuals + "00 00 00 00"},
		{(&Snapshot{Modded: true, Aims: section.Aims, Settings: defaults}).Append(nil)[4:16], "01 00 00 00 E6 3F 5A 51 3A 00 00 00"},
		{encodedThing[len(encodedThing)-32:], "00 00 00 00 00 00 E0 3F 00 00 00 00 00 00 D0 3F 67 00 00 00 00 00 00 00 66 00 00 00 00 00 00 00"},
		{targets(0.1, 0.123456), "66 2E E7 2F"},
		{targets(0.2, 0.654321), "66 32 3C 39"},
		{targets(0.9, 0.9998), "33 3B 00 3C"},
		{every.Append(nil)[8:], "00 27 00 38 00 34 66 32 07 00 00 00 00 00 00 00 66 00 00 00 00 00 00 00"},
	} {
		if diff := cmp.Diff(bytesOf(t, c.want), c.got); diff != "" {
			t.Errorf("want %s:\n%s", c.want, diff)
		}
	}
}

func TestColourLengths(t *testing.T) {
	const header, rest = "01 00 00 00 00 00 00 00 02 00 20 00 00 00 20 00 00 00 E6 3F 5A 51 2C 9B 13 66 CD CC CC 3D", "00 00 20 41 00 00 00 40 00 00 C8 41 00 00 00 3F"
	for length, valid := range map[string]bool{"FF FF FF FF": true, "00 00 00 00": true, "FE FF FF FF": false, "FF FF FF 7F": false, "01 00 00 00": false} {
		_, got, err := ReadMessage(bytesOf(t, header+length+rest), configs.Default())
		if (err == nil) != valid || (valid && (got.Look.Color != "" || got.Look.Trough != 0.5)) {
			t.Errorf("length %s gives %+v, %v", length, got.Look, err)
		}
	}
}

func TestASnapshotComesBackWhole(t *testing.T) {
	settings := configs.Settings{CostFactor: 2, CapacityWatts: 7, Look: configs.Look{Color: "blå", WidthMetres: -1, Trough: 3}}
	want := Snapshot{
		Things: []Thing{
			{ID: 1 << 40, Name: "Å", Place: [7]float64{1, 2, 3, 4, 5, 6, 7}, States: States{On: true, Shorted: true, OutputWatts: 4}, TargetV: 0.1, Network: 3, Receiver: 5},
			{ID: 5, Kind: 2, Fixed: true, TargetH: 0.123456},
		},
		Modded: true, Aims: []Aim{{1 << 40, 5}}, Settings: settings,
	}
	got, err := ReadSnapshot(want.Append(nil), configs.Settings{})
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
	if _, err := ReadSnapshot(append(want.Append(nil), 0), settings); err == nil {
		t.Error("a trailing byte is accepted")
	}
}

func TestATruncatedUpdateIsAnError(t *testing.T) {
	want := Delta{ID: 9, Mask: HasStates | HasTargets | HasIntensity | HasAutoAim | HasLink, States: States{Linked: true}, TargetV: 0.5, Intensity: 2, AutoAim: 3, Receiver: 4}
	packet := want.Append(nil)
	if got, err := ReadUpdate(packet, nil, 1); err != nil || got[0] != want {
		t.Errorf("got %+v, %v", got, err)
	}
	for size := 1; size < len(packet); size++ {
		if _, err := ReadUpdate(packet[:size], nil, 1); err == nil {
			t.Errorf("%d of %d bytes are accepted", size, len(packet))
		}
	}
}
