package sim

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"beamscope/configs"
	"beamscope/sim/internal/wire"
)

func differentPeers() Setup {
	setup := levelPair(Mod, 100)
	setup.Host.Look.Color, setup.Host.CostFactor, setup.Host.CapacityWatts = "FF0000", 2, 8000
	setup.Client.Look.Color, setup.Client.Look.WidthMetres, setup.Client.DiagnosticLogging = "00FF00", 0.4, true
	return setup
}

func (s *Session) logged(kind messageKind) (messages []Message) {
	return slices.DeleteFunc(s.Messages(), func(m Message) bool { return m.kind != kind })
}

func TestEffectiveValuesBeforeDuringAndAfterAJoin(t *testing.T) {
	setup := differentPeers()
	setup.ClientJoinsLate = true
	s := NewSession(setup).play(1)
	synced := setup.Host
	synced.DiagnosticLogging = true
	for _, c := range []struct {
		commands []Command
		joined   bool
	}{{nil, false}, {[]Command{{Op: Join}}, true}, {[]Command{{Op: Leave}}, false}, {[]Command{{Op: Join}, {Op: Join}}, true}} {
		s.Step(c.commands...)
		want, dishes := setup.Client, 0
		if c.joined {
			want, dishes = synced, 2
		}
		equal(t, "effective", s.World(Client).Settings(), want)
		equal(t, "dishes", len(s.World(Client).Dishes()), dishes)
		equal(t, "beam", c.joined && s.client.dish(txID).Beam, c.joined)
		local, _, isSynced := s.ClientSettings()
		equal(t, "the client's file", local, setup.Client)
		equal(t, "synced", isSynced, c.joined)
		equal(t, "the host's", s.World(Host).Settings(), setup.Host)
	}
}

func TestAMismatchRefusesTheJoin(t *testing.T) {
	for want, change := range map[string]func(*Setup){
		"Enable Auto-Aim is true on the host and false on the client":           func(s *Setup) { s.Client.AutoAim = false },
		"Allow Non-Floor Placement is false on the host and true on the client": func(s *Setup) { s.Host.NonFloorPlacement = false },
		"single-player": func(s *Setup) { s.SinglePlayer = true },
	} {
		setup := differentPeers()
		change(&setup)
		s := NewSession(setup, Command{Op: Join})
		if s.Joined() || len(s.client.Dishes()) > 0 || !strings.Contains(s.Refusal(), want) || len(s.logged(refusalMessage)) == 0 {
			t.Errorf("joined %t, refusal %q, want %q", s.Joined(), s.Refusal(), want)
		}
		equal(t, "the client's settings", s.client.Settings(), setup.Client)
	}
}

func TestOnlyChangedGroupsAreSent(t *testing.T) {
	setup := levelPair(Mod, 100)
	setup.Host.CapacityWatts = float32(math.NaN())
	s := NewSession(setup).play(2.1)
	s.Step(Command{Op: ChangeSettings, Settings: setup.Host})
	equal(t, "messages for equal values", len(s.logged(settingsMessage)), 0)

	setup.Host.CostFactor, setup.Host.AutoAim = 1, false
	s.Step(Command{Op: ChangeSettings, Settings: setup.Host})
	equal(t, "the client's k", s.client.Settings().CostFactor, 1)
	equal(t, "k restarts the stripes", s.client.dish(txID).Phase == 0, false)
	equal(t, "a setting read at start", s.host.Settings().AutoAim, true)

	setup.Host.Look.Trough = 0.1
	s.Step(Command{Op: ChangeSettings, Settings: setup.Host})
	equal(t, "troughs", [2]float32{s.host.Settings().Look.Trough, s.client.Settings().Look.Trough}, [2]float32{0.1, 0.1})
	remote := s.client.dish(txID)
	if !remote.Beam || remote.Phase != 0 || s.tx().Phase == 0 {
		t.Errorf("the client's beam is %t at phase %g, and the host's at %g", remote.Beam, remote.Phase, s.tx().Phase)
	}
	equal(t, "moving before the next intensity", s.play(0.25).client.dish(txID).Phase != 0, false)
	equal(t, "moving after it", s.play(0.25).client.dish(txID).Phase != 0, true)
	sent := s.logged(settingsMessage)
	equal(t, "log", fmt.Sprint(len(sent), sent[0].Text, sent[0].Size, sent[1].Text, sent[1].Size), "2DistanceConfigMessage30BeamVisualConfigMessage56")
}

func TestTargetsTravelAsHalfFloats(t *testing.T) {
	for ratio, want := range map[float64]float64{
		0.1: 0.0999755859375, 0.123456: 0.12347412109375, 0.2: 0.199951171875, 0.654321: 0.654296875, 0.9: 0.89990234375, 0.9998: 1,
	} {
		s := NewSession(levelPair(Mod, 100), write(WriteHorizontal, txID, 360*ratio))
		equal(t, "target in the same frame", s.client.dish(txID).Target.H, want)
		equal(t, "pose at the end", s.settle().client.dish(txID).Pose.H, want)
		near(t, "the host's", s.tx().Pose.H, ratio, 1e-7)
	}
}

func TestAJoinerSnapsToExactTargets(t *testing.T) {
	setup := restingPair(Mod, vec{60, 20, 80})
	setup.ClientJoinsLate, setup.Dishes[0].Name = true, "Ridge TX"
	s := NewSession(setup, autoAimBoth()...).play(1)
	s.Step(Command{Op: Join})
	remote := s.client.dish(txID)
	want := s.tx().DishSpec
	want.Pose = s.tx().Target
	equal(t, "dish", remote.DishSpec, want)
	equal(t, "moving", [2]bool{s.tx().Moving, remote.Moving}, [2]bool{true, false})
}

func TestAClientThatJoinsAtLoadSlewsWithTheHost(t *testing.T) {
	setup := restingPair(Mod, vec{60, 20, 80})
	setup.Dishes[0].AutoAim, setup.Dishes[1].AutoAim = rxID, txID
	for clientFPS, slack := range map[float64]float64{60: 0, 7: 1e-6, 144: 1e-6} {
		setup.ClientFPS = clientFPS
		s := NewSession(setup).play(2)
		near(t, "V after 2 s", s.tx().Pose.V, 0.9, 1e-6)
		nearPose(t, "the client's pose", s.client.dish(txID).Pose, s.tx().Pose, slack)
		before := s.settle().play(3).client.dish(txID).ScrollSeconds
		near(t, "a second's scrolling", s.play(1).client.dish(txID).ScrollSeconds-before, math.Sqrt(0.2), 1e-3)
	}
}

func TestWhatAClientLacks(t *testing.T) {
	s := NewSession(levelPair(Mod, 100)).play(2)
	tx, rx := s.client.dish(txID), s.client.dish(rxID)
	equal(t, "partners", [2]ID{tx.Partner, rx.Partner}, [2]ID{rxID, 0})
	equal(t, "states", [4]bool{tx.Linked, rx.Linked, tx.Powered, rx.Powered}, [4]bool{true, true, true, true})
	equal(t, "intensity", tx.Intensity, 0.199951171875)
	equal(t, "the transmitter's readouts", s.client.Flow(0), Flow{1000, 1000, 0, 1})
	equal(t, "the receiver's", s.client.Flow(1), Flow{})
	s.Step(set(SetOn, rxID, false))
	equal(t, "beams with the receiver off", [3]bool{s.tx().Beam, tx.Beam, rx.On}, [3]bool{false, true, false})
	s.Step(set(SetOn, txID, false))
	equal(t, "beam with the transmitter off", tx.Beam, false)
	equal(t, "link tests", len(s.client.LinkTests()), 0)
}

func TestTheLogKeepsTheJoinThroughManyUpdates(t *testing.T) {
	s := NewSession(levelPair(Mod, 100))
	for n := range 500 {
		s.Step(write(WriteHorizontal, txID, float64(n+1)))
	}
	equal(t, "handshake", fmt.Sprintf("% X", s.Messages()[0].Bytes), "01 01")
	updates := s.logged(updateMessage)
	equal(t, "updates kept", len(updates), loggedMessages)
	equal(t, "the last", updates[len(updates)-1].Text, "Update of dish 101: targets")
}

func joinPackets() (fresh func() *World, snapshot, message []byte) {
	setup := differentPeers()
	setup.ClientJoinsLate, setup.Dishes[0].AutoAim = true, rxID
	s := NewSession(setup)
	world := s.host.snapshot()
	return func() *World { return s.Clone().World(Client) }, world.Append(nil), wire.AppendMessage(nil, 1, wire.Visuals, setup.Host)
}

func TestATruncatedPayloadChangesNothing(t *testing.T) {
	fresh, snapshot, message := joinPackets()
	for _, c := range []struct {
		receive func(*World, []byte) error
		packet  []byte
	}{{(*World).receiveSnapshot, snapshot}, {(*World).receiveMessage, message}} {
		for size := range len(c.packet) + 1 {
			w := fresh()
			err := c.receive(w, c.packet[:size])
			if whole := size == len(c.packet); (err == nil) != whole || reflect.DeepEqual(w, fresh()) == whole {
				t.Fatalf("%d of %d bytes: error %v, settings %v", size, len(c.packet), err, w.Settings())
			}
		}
	}
}

func FuzzPayload(f *testing.F) {
	fresh, snapshot, message := joinPackets()
	delta := wire.Delta{ID: int64(txID), Mask: wire.HasStates | wire.HasTargets | wire.HasIntensity | wire.HasAutoAim | wire.HasLink, Receiver: int64(rxID)}
	for _, seed := range [][]byte{snapshot, message, delta.Append(nil), {1, 1}} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, packet []byte) {
		w := fresh()
		if w.receiveSnapshot(packet) != nil {
			if len(w.Dishes()) > 0 || w.Settings() != differentPeers().Client {
				t.Fatal("a bad snapshot changed the world")
			}
			equal(t, "a good snapshot's error", w.receiveSnapshot(snapshot), nil)
		}
		before := w.Settings()
		if w.receiveMessage(packet) != nil && len(configs.Settings.Differences(before, w.Settings())) > 0 {
			t.Fatal("a bad message changed the settings")
		}
		if h, err := wire.ReadHandshake(packet); err == nil && !slices.Equal(h.Append(nil), packet) {
			t.Fatalf("handshake % X reads as %v", packet, h)
		}
		if deltas, err := wire.ReadUpdate(packet, nil, 0); err == nil {
			w.receiveUpdate(deltas)
		}
		w.stepServos()
		w.stepBeams(w.frameSeconds)
		for i, d := range w.Dishes() {
			w.Readouts(i)
			if !(d.Phase >= 0 && d.Phase < 1 && d.GlowAlpha >= 0 && d.GlowAlpha <= 1) {
				t.Fatalf("phase %g, glow %g", d.Phase, d.GlowAlpha)
			}
		}
	})
}
