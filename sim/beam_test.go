package sim

import (
	"fmt"
	"math"
	"testing"
)

// phaseStep plays a frame and returns how far the stripes moved, in cycles.
func (s *Session) phaseStep(commands ...Command) float64 {
	before := s.tx().Phase
	s.Step(commands...)
	return math.Remainder(float64(s.tx().Phase-before), 1)
}

func TestStripesScrollByTheRootOfPower(t *testing.T) {
	for watts, want := range map[float32]float64{0: 0, 50: 0.020833, 250: 0.046585, 1000: 0.093169, 1500: 0.114109, 5000: 0.208333, 20000: 0.208333} {
		s := NewSession(powered(Mod, 100, 100000, watts)).play(2)
		near(t, fmt.Sprint("step at ", watts, " W"), s.phaseStep(), want, 1e-6)
		equal(t, "beam", s.tx().Beam, true)
		equal(t, "powered", s.tx().Powered, watts > 0)
		near(t, "phase from ScrollSeconds", math.Remainder(s.tx().ScrollSeconds*25/2-float64(s.tx().Phase), 1), 0, 1e-5)
	}
}

func TestSpeedAndWavelengthApplyAtOnce(t *testing.T) {
	setup := powered(Mod, 100, 100000, 5000)
	s := NewSession(setup).play(2)
	setup.Host.Look.SpeedMetresPerSecond, setup.Host.Look.WavelengthMetres = -0.6, 0.001
	near(t, "step", s.phaseStep(Command{Op: ChangeSettings, Settings: setup.Host}), -0.6/0.05/60, 1e-6)
}

func TestALoadChangeDoublesTheSpeedWithNoJump(t *testing.T) {
	s := NewSession(levelPair(Mod, 100)).play(100)
	s.Step(write(SetLoad, rxID, 4000))
	for range 120 {
		if step := s.phaseStep(); math.Abs(step-0.093169) > 1e-5 && math.Abs(step-2*0.093169) > 1e-5 {
			t.Fatalf("frame %d moved the stripes by %g", s.Frame(), step)
		}
	}
	near(t, "last step", s.phaseStep(), 2*0.093169, 1e-5)
}

func TestTheBeamFollowsSwitchesAndNotPower(t *testing.T) {
	for _, id := range []ID{txID, rxID} {
		s := NewSession(levelPair(Mod, 100)).play(2)
		phase := s.tx().Phase
		s.Step(set(SetOn, id, false))
		equal(t, "beam while off", s.tx().Beam, false)
		equal(t, "phase while hidden", s.play(2).tx().Phase, phase)
		s.Step(write(SetSupply, txID, 0), set(SetOn, id, true))
		s.play(2)
		equal(t, "beam and power when on again", [2]bool{s.tx().Beam, s.tx().Powered}, [2]bool{true, false})
	}
	equal(t, "an unmodded beam", NewSession(levelPair(Vanilla, 100)).play(2).tx().Beam, false)
}

func TestTurningAwayLosesTheBeamAndThenTheLink(t *testing.T) {
	s := NewSession(levelPair(Mod, 100)).play(2)
	s.Step(write(WriteHorizontal, txID, 30))
	equal(t, "beam at 0.75 s", s.play(0.75).tx().Beam, true)
	equal(t, "beam at 0.8 s", s.play(0.05).tx().Beam, false)
	equal(t, "delivered at 3.3 s", s.play(2.5).host.Flow(0).DeliveredWatts, 1000)
	equal(t, "frames left", s.finishSlews(), 2)
	equal(t, "link", [3]bool{s.tx().Linked, s.rx().Linked, s.rx().Powered}, [3]bool{})
	s.Step(write(WriteHorizontal, txID, 0))
	s.finishSlews()
	equal(t, "beam on turning back", s.tx().Beam, true)
}

func TestGlowEasesOutOverASecond(t *testing.T) {
	// The intensity becomes 0.2 on the third tick, in the frame at 1.5 s.
	s := NewSession(levelPair(Mod, 100)).play(1.5 - 1.0/60)
	for _, want := range []float64{0, 0.2 * 0.75, 0.2, 0.2} {
		near(t, "transmitter", s.tx().GlowAlpha, want, 1e-5)
		near(t, "receiver", s.rx().GlowAlpha, want, 1e-5)
		near(t, "on the client", s.client.dish(rxID).GlowAlpha, want, 1e-4)
		s.play(0.5)
	}
	s.Step(write(SetLoad, rxID, 20000))
	equal(t, "at 20 kW", s.play(3).tx().GlowAlpha, 1)
}
