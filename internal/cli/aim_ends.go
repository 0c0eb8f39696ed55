package cli

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"beamscope/scene"
	"beamscope/sim"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/spf13/cobra"
)

// endFlags describe one dish of the pair.
type endFlags struct {
	flag       string // "tx" or "rx"
	kind       sim.Kind
	root       string
	readings   []string
	mount      string
	yawDegrees float64
}

func addEndFlags(cmd *cobra.Command, flag string, kind sim.Kind) *endFlags {
	e := &endFlags{flag: flag, kind: kind, mount: sim.Floor.String()}
	whose := "the " + kind.String() + "'s "
	cmd.Flags().StringVar(&e.root, flag, "", whose+"root, as `X,Y,Z` in metres")
	cmd.Flags().StringArrayVar(&e.readings, flag+"-reading", nil, whose+"logic values, as `X,Y,Z,H,V`; may be repeated")
	choiceFlag(cmd, &e.mount, flag+"-mount", mountNames(), whose+"`MOUNT`")
	numberFlag(cmd, &e.yawDegrees, flag+"-yaw", -3600, 3600, whose+"base yaw about the mount's normal, in `DEGREES`")
	completeFlag(cmd, flag)
	completeFlag(cmd, flag+"-reading")
	return e
}

func mountNames() []string {
	var names []string
	for _, mount := range sim.Mounts() {
		names = append(names, mount.String())
	}
	return names
}

func (e *endFlags) given(cmd *cobra.Command, suffix string) bool {
	return cmd.Flags().Changed(e.flag + suffix)
}

func (e *endFlags) placement(cmd *cobra.Command) (sim.Placement, error) {
	mount, err := sim.ParseMount(e.mount)
	if err != nil {
		return sim.Placement{}, err
	}
	if e.given(cmd, "") == e.given(cmd, "-reading") {
		return sim.Placement{}, usageError(cmd, fmt.Errorf("place the %s with either --%[2]s X,Y,Z or --%[2]s-reading X,Y,Z,H,V", e.kind, e.flag))
	}
	if e.given(cmd, "") {
		root, err := parseNumbers(e.root, "X,Y,Z")
		if err != nil {
			return sim.Placement{}, fmt.Errorf("--%s %s: %w", e.flag, e.root, err)
		}
		return sim.Placement{Root: mgl64.Vec3(root), Rotation: mount.Rotation(e.yawDegrees)}, nil
	}
	readings, err := e.parseReadings()
	if err != nil {
		return sim.Placement{}, err
	}
	if len(readings) == 1 || e.given(cmd, "-yaw") {
		return sim.DefaultRig().Place(readings, mount.Rotation(e.yawDegrees)), nil
	}
	var mounts []sim.Mount
	if e.given(cmd, "-mount") {
		mounts = append(mounts, mount)
	}
	at, err := sim.DefaultRig().Locate(readings, mounts...)
	if err != nil {
		return at, fmt.Errorf("--%s-reading: %w", e.flag, err)
	}
	return at, nil
}

func (e *endFlags) parseReadings() ([]sim.Reading, error) {
	var readings []sim.Reading
	for _, text := range e.readings {
		n, err := parseNumbers(text, "X,Y,Z,H,V")
		if low, high := e.kind.VerticalRange(); err == nil && (n[4] < low || n[4] > high) {
			err = fmt.Errorf("a dish's V runs from %g to %g; the order is X,Y,Z,H,V", low, high)
		}
		if err != nil {
			return nil, fmt.Errorf("--%s-reading %s: %w", e.flag, text, err)
		}
		readings = append(readings, sim.Reading{Position: mgl64.Vec3(n[:3]), Angles: sim.Angles{Horizontal: n[3], Vertical: n[4]}})
	}
	return readings, nil
}

func (e *endFlags) warnOfAssumedBase(cmd *cobra.Command) {
	if len(e.readings) == 1 && !e.given(cmd, "-yaw") {
		cmd.PrintErrf("One reading does not tell how the %s is built, so %s, yaw 0 is assumed; give --%[3]s-mount and --%[3]s-yaw, or a reading at another pose.\n",
			e.kind, e.mount, e.flag)
	}
}

// parseNumbers reads as many comma-separated numbers as form has, with or without brackets round them.
func parseNumbers(text, form string) ([]float64, error) {
	fields, want := strings.Split(strings.Trim(text, " ()[]"), ","), strings.Count(form, ",")+1
	malformed := fmt.Errorf("give %d numbers as %s, with a point for decimals", want, form)
	if len(fields) != want {
		return nil, malformed
	}
	numbers := make([]float64, want)
	for i, field := range fields {
		number, err := strconv.ParseFloat(strings.TrimSpace(field), 64)
		if err != nil || math.IsNaN(number) {
			return nil, malformed
		}
		if math.Abs(number) > scene.MaxMetres {
			return nil, fmt.Errorf("%s is past the limit of %s", field, plainNumber(scene.MaxMetres))
		}
		numbers[i] = number
	}
	return numbers, nil
}
