package sim

import (
	"fmt"
	"math"
	"testing"

	"pgregory.net/rapid"
)

func lone(kind Kind, fps float64, from Pose) (*Session, *Dish) {
	setup := setupOf(Mod, NewDish(txID, kind))
	setup.FPS, setup.Dishes[0].Pose = fps, from
	s := NewSession(setup)
	return s, s.tx()
}

func slewing(kind Kind, fps float64, from, to Pose) (*Session, *Dish) {
	s, d := lone(kind, fps, from)
	s.host.setTarget(0, to)
	return s, d
}

func TestStepSizesAreExact(t *testing.T) {
	for _, c := range []struct {
		fps                  float64
		bits                 uint32
		turn, tilt, tiltPane float64
	}{
		{60, 0x3C888889, 0.00041666670585982502, 0.00083333341171965003, 0.00090909103164449334},
		{30, 0x3D088889, 0.00083333341171965003, 0.0016666668234393001, 0.0018181820632889867},
	} {
		s, _ := lone(Transmitter, c.fps, Pose{})
		equal(t, "frame time", math.Float32bits(s.host.frameSeconds), c.bits)
		equal(t, "dish", s.host.servos[Receiver], servo{c.turn, c.tilt, float64(float32(1e-7))})
		equal(t, "panel", s.host.servos[Solar], servo{c.turn, c.tiltPane, float64(float32(0.001))})
	}
}

func TestDishSlewsEndExactlyOnTarget(t *testing.T) {
	for _, c := range []struct {
		from, to   Pose
		at60, at30 int
	}{
		{Pose{0, 1}, Pose{0, 1}, 1, 1},
		{Pose{0, 1}, Pose{0.25, 0.5}, 600, 300},
		{Pose{0, 0}, Pose{0, 1}, 1200, 600},
		{Pose{0, 1}, Pose{0.123456, 0.654321}, 415, 208},
		{Pose{0, 1}, Pose{0.5, 1}, 1200, 600},
		{Pose{0.5, 1}, Pose{0, 1}, 1200, 600},
		{Pose{0.95, 0.5}, Pose{0.05, 0.5}, 240, 120},
		{Pose{0.05, 0.5}, Pose{0.95, 0.5}, 240, 120},
		{Pose{0.25, 0.5}, Pose{0, 0.5}, 601, 301},
		{Pose{0.123456, 0.5}, Pose{0, 0.5}, 298, 150},
		{Pose{0.9, 0.5}, Pose{1, 0.5}, 241, 121},
		{Pose{0, 0.5}, Pose{1, 0.5}, 1, 1},
	} {
		for fps, frames := range map[float64]int{60: c.at60, 30: c.at30} {
			s, d := slewing(Transmitter, fps, c.from, c.to)
			name := fmt.Sprint(c.from, " to ", c.to, " at ", fps)
			near(t, name+": estimate", d.SecondsToArrive()*fps, float64(frames), 2)
			equal(t, name+": frames", s.finishSlews(), frames)
			equal(t, name+": pose", d.Pose, c.to)
			equal(t, name+": link tests in the last frame", len(s.host.LinkTests()) > 0, true)
		}
	}
}

func TestHalfTurnsAndTheMissedSnap(t *testing.T) {
	for _, c := range []struct {
		from, to float64
		frame    int
		want     float64
	}{
		{0, 0.5, 1, 0.999583333}, {0.5, 0, 1, 0.500416667},
		{0.123456, 0, 296, 0.000122655}, {0.123456, 0, 297, 0.999705988}, {0.123456, 0, 298, 0},
	} {
		s, d := slewing(Receiver, 60, Pose{c.from, 0.5}, Pose{c.to, 0.5})
		s.play(float64(c.frame) / 60)
		near(t, fmt.Sprint(c), d.Pose.H, c.want, 1e-9)
	}
}

func TestPanelsRestInsideTheirTolerance(t *testing.T) {
	for _, c := range []struct {
		fps           float64
		from, to, end Pose
		frames        int
	}{
		{60, Pose{0, 0.5}, Pose{0.25, 1}, Pose{0.249166690, 0.999090976}, 598},
		{30, Pose{0, 0.5}, Pose{0.25, 1}, Pose{0.249166690, 1}, 299},
		{60, Pose{0, 0}, Pose{0, 0.5}, Pose{0, 0.499090976}, 549},
		{30, Pose{0, 0}, Pose{0, 0.5}, Pose{0, 0.5}, 275},
		// Poses found in real saves, where panels that track the sun had come to rest.
		{60, Pose{0.813341, 0.5}, Pose{0.814321, 0.5}, Pose{0.813341, 0.5}, 1},
		{60, Pose{0.363024, 0.999015}, Pose{0.362026, 1}, Pose{0.363024, 0.999015}, 1},
	} {
		s, d := slewing(Solar, c.fps, c.from, c.to)
		equal(t, "frames", s.finishSlews(), c.frames)
		nearPose(t, "pose", d.Pose, c.end, 1e-9)
	}
}

func TestWrites(t *testing.T) {
	for _, c := range []struct {
		kind  Kind
		from  Pose
		op    Op
		value float64
		want  Pose
	}{
		{Transmitter, Pose{0, 1}, WriteHorizontal, 450, Pose{0.25, 1}},
		{Transmitter, Pose{0, 1}, WriteHorizontal, -90, Pose{0.75, 1}},
		{Transmitter, Pose{0.5, 1}, WriteHorizontal, 360, Pose{0, 1}},
		{Transmitter, Pose{0, 1}, WriteHorizontal, 360 * (1 << 60), Pose{0, 1}},
		{Transmitter, Pose{0, 0.5}, WriteVertical, 200, Pose{0, 1}},
		{Transmitter, Pose{0, 0.5}, WriteVertical, math.Inf(-1), Pose{0, 0}},
		{Solar, Pose{0, 0.5}, WriteVertical, 0, Pose{0, 0}},
		{Solar, Pose{0, 0.5}, WriteVertical, 127.5, Pose{0, 0.75}},
		{Transmitter, Pose{350.0 / 360, 1}, WrenchHorizontal, 10, Pose{1, 1}},
		{Transmitter, Pose{1, 1}, WrenchHorizontal, 10, Pose{10.0 / 360, 1}},
		{Transmitter, Pose{0, 1}, WrenchHorizontal, -1, Pose{359.0 / 360, 1}},
		{Transmitter, Pose{0.0625, 1}, WrenchHorizontal, 10, Pose{32.0 / 360, 1}}, // 32.5, to even
		{Transmitter, Pose{0.0625, 1}, WrenchHorizontal, 1, Pose{24.0 / 360, 1}},  // 23.5, to even
		{Transmitter, Pose{0, 90.3 / 180}, WrenchVertical, -1, Pose{0, 89.0 / 180}},
		{Transmitter, Pose{0, 175.0 / 180}, WrenchVertical, 10, Pose{0, 1}},
		{Solar, Pose{355.5 / 360, 0.5}, WrenchHorizontal, 10, Pose{5.5 / 360, 0.5}},
		{Solar, Pose{0, 0.5}, WrenchVertical, 10, Pose{0, 85.0 / 150}},
	} {
		s, d := lone(c.kind, 60, c.from)
		s.Step(write(c.op, txID, c.value))
		near(t, fmt.Sprint(c, " H"), d.Target.H, c.want.H, 1e-12)
		near(t, fmt.Sprint(c, " V"), d.Target.V, c.want.V, 1e-12)
		equal(t, "pose in the frame of the write", d.Pose, c.from)
	}
	equal(t, "a panel's logic angles", Solar.Angles(Pose{0.25, 1}), Angles{90, 165})
}

func TestWritesThatAreDropped(t *testing.T) {
	for _, c := range []Command{
		write(WriteHorizontal, txID, math.NaN()), write(WriteHorizontal, txID, math.Inf(1)), write(WriteVertical, txID, math.NaN()),
		write(WrenchHorizontal, txID, math.NaN()), write(WrenchVertical, txID, math.NaN()),
		write(WriteHorizontal, txID, 90.00001), write(WriteVertical, txID, 90), write(WriteVertical, 999, 10),
	} {
		s, d := lone(Transmitter, 60, Pose{0.25, 0.5})
		if s.Step(c); d.Moving || d.Target != (Pose{0.25, 0.5}) {
			t.Errorf("op %d of %v gave target %v, moving %t", c.Op, c.Value, d.Target, d.Moving)
		}
	}
}

func TestOnlyBreakageStopsAServo(t *testing.T) {
	s, d := lone(Transmitter, 60, Pose{0, 1})
	s.Step(set(SetOn, txID, false), set(SetCabled, txID, false), set(SetShorted, txID, true), write(WriteHorizontal, txID, 90))
	s.play(1)
	near(t, "a dead dish's H after a second", d.Pose.H, 0.025, 1e-6)

	s.Step(set(SetBroken, txID, true))
	equal(t, "frames to stop once broken", s.finishSlews(), 1)
	equal(t, "hook", s.host.LinkTests()[0].Trigger, transmitterArrived)
	stopped := d.Pose
	s.Step(write(WriteHorizontal, txID, 180))
	s.play(1)
	equal(t, "a broken dish's pose", d.Pose, stopped)
	equal(t, "its stored target", d.Target.H, 0.5)

	fixed := setupOf(Mod, NewDish(txID, Solar))
	fixed.Dishes[0].Fixed = true
	equal(t, "a fixed panel moves", NewSession(fixed, write(WriteHorizontal, txID, 90)).tx().Moving, false)
}

func TestANewTargetTakesOverMidSlew(t *testing.T) {
	s, d := slewing(Transmitter, 60, Pose{0, 1}, Pose{0.25, 1})
	s.play(2).Step(write(WriteHorizontal, txID, 9))
	near(t, "frames back", float64(s.finishSlews()), 61, 1)
	near(t, "H", d.Pose.H, 0.025, 1e-7)
}

func TestASlewAlwaysEndsAndNeverGoesTheLongWay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		kind := rapid.SampledFrom([]Kind{Transmitter, Solar}).Draw(t, "kind")
		from, to, fps := drawPose(t, "from"), drawPose(t, "to"), float64(rapid.IntRange(1, 144).Draw(t, "fps"))
		s, d := slewing(kind, fps, from, to)
		travelled := 0.0
		for d.Moving {
			before := d.Pose.H
			s.Step()
			travelled += math.Abs(math.Remainder(d.Pose.H-before, 1))
			if s.Seconds() > 20+3/fps {
				t.Fatalf("still at %v after %g s", d.Pose, s.Seconds())
			}
		}
		// A missed snap overshoots by under a step and comes back.
		if shortest := math.Abs(math.Remainder(to.H-from.H, 1)); travelled > shortest+2*0.025/fps+1e-6 {
			t.Fatalf("turned %g where %g would do", travelled, shortest)
		}
		if math.Abs(d.Pose.H-to.H) > 0.0010001 || math.Abs(d.Pose.V-to.V) > 0.0010001 {
			t.Fatalf("stopped at %v", d.Pose)
		}
	})
}
