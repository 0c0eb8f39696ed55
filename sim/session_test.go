package sim

import (
	"math"
	"reflect"
	"runtime"
	"slices"
	"testing"
)

// field lays pairs out on a square grid, at rest. Unless aimed, each is left for the diagnosis to guess.
func field(pairs int, rules Rules, aimed bool) Setup {
	setup, side := setupOf(rules), int(math.Ceil(math.Sqrt(float64(pairs))))
	for n := range pairs {
		corner := vec{float64(n % side * 30), 0, float64(n / side * 60)}
		tx := dishAt(ID(2*n+1), Transmitter, corner, Floor, 0)
		rx := dishAt(tx.ID+1, Receiver, corner.Add(vec{10, float64(n % 5 * 2), 40}), Floor, 0)
		if aimed {
			tx.AutoAim, rx.AutoAim = rx.ID, tx.ID
		}
		setup.Dishes = append(setup.Dishes, tx, rx)
	}
	return setup
}

func TestACloneGoesItsOwnWay(t *testing.T) {
	script := func(s *Session) {
		s.play(12).Step(write(WriteHorizontal, 1, 200), set(SetOn, 4, false))
		s.play(12)
	}
	straight, original := NewSession(field(3, Mod, true)).play(5), NewSession(field(3, Mod, true)).play(5)
	clone := original.Clone()
	original.Step(write(WriteVertical, 3, 0), Command{Op: Leave})
	original.play(20)
	script(straight)
	script(clone)
	for _, peer := range []Peer{Host, Client} {
		equal(t, "same dishes", slices.Equal(clone.World(peer).Dishes(), straight.World(peer).Dishes()), true)
	}
	equal(t, "same log", reflect.DeepEqual(clone.Messages(), straight.Messages()), true)
	equal(t, "the pair left alone", clone.host.dish(5).Partner, 6)
}

func TestDishesAreTakenInOrderOfID(t *testing.T) {
	setup := levelPair(Mod, 100)
	slices.Reverse(setup.Dishes)
	equal(t, "the first dish's partner", NewSession(setup).host.Dishes()[0].Partner, rxID)
	equal(t, "the caller's first dish", setup.Dishes[0].ID, rxID)
	equal(t, "dishes in an empty world", len(NewSession(Setup{}).play(1).World(Client).Dishes()), 0)
}

func TestSteadyPlayAllocatesNothing(t *testing.T) {
	setup := field(20, Mod, true)
	setup.Dishes[0].AutoAim = 0 // never links, so it keeps retrying
	s := NewSession(setup).settle()
	turn := []Command{write(WriteHorizontal, 3, 0)}
	allocations := testing.AllocsPerRun(2, func() {
		turn[0].Value += 30
		s.Step(turn...)
		s.play(6)
		for id := range ID(40) {
			s.host.Diagnose(id, 0)
		}
	})
	equal(t, "allocations", allocations, 0)
}

func BenchmarkTenMinutesOfTwentyPairs(b *testing.B) {
	setup := field(20, Mod, true)
	b.ReportAllocs()
	for b.Loop() {
		NewSession(setup).play(600)
	}
}

// BenchmarkScaling reports how many times the time and memory of 500 pairs 5000 pairs take.
// One run of the large size takes turns with ten of the small, and the quickest turn of each counts.
func BenchmarkScaling(b *testing.B) {
	diagnoseAll := func(s *Session) {
		for i := range s.host.dishes {
			s.host.Diagnose(s.host.ids[i], 0)
		}
	}
	for _, c := range []struct {
		name  string
		rules Rules
		aimed bool
		run   func(*Session)
	}{
		{"load-slew-link", Mod, true, func(s *Session) { diagnoseAll(s.settle()) }},
		{"load-guess", Mod, false, diagnoseAll},
		{"load-guess-vanilla", Vanilla, false, diagnoseAll},
	} {
		b.Run(c.name, func(b *testing.B) {
			setups := [2]Setup{field(500, c.rules, c.aimed), field(5000, c.rules, c.aimed)}
			seconds, bytes := [2]float64{math.Inf(1), math.Inf(1)}, [2]float64{}
			for b.Loop() {
				for size, setup := range setups {
					var before, after runtime.MemStats
					runtime.GC()
					runtime.ReadMemStats(&before)
					start := b.Elapsed()
					runs := 10000 / len(setup.Dishes)
					for range runs {
						c.run(NewSession(setup))
					}
					seconds[size] = min(seconds[size], (b.Elapsed()-start).Seconds()/float64(runs))
					runtime.ReadMemStats(&after)
					bytes[size] = float64(after.TotalAlloc-before.TotalAlloc) / float64(runs)
				}
			}
			b.ReportMetric(1000*seconds[1], "ms/5000-pairs")
			b.ReportMetric(seconds[1]/seconds[0], "time-ratio")
			b.ReportMetric(bytes[1]/bytes[0], "memory-ratio")
		})
	}
}
