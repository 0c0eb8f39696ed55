package cli

import (
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	"beamscope/scene"
	"beamscope/sim"

	"github.com/go-gl/mathgl/mgl64"
	"github.com/spf13/cobra"
)

func newAimCommand() *cobra.Command {
	poses := sim.SuggestedReadings()
	cmd := &cobra.Command{
		Use:   "aim --tx X,Y,Z --rx X,Y,Z",
		Short: "Solve the angles that aim a pair at each other",
		Long: fmt.Sprintf(`Prints the logic Horizontal and Vertical for both dishes of a pair.

Give each dish's root, or readings: its logic PositionX, PositionY, PositionZ,
Horizontal and Vertical while it stands still. Readings at two or three poses
also give the mount and the base's yaw. Good poses are
H %g, V %g; H %g, V %g; and H %g, V %g.

Mounts: %s.`,
			poses[0].Horizontal, poses[0].Vertical, poses[1].Horizontal, poses[1].Vertical, poses[2].Horizontal, poses[2].Vertical,
			strings.Join(mountNames(), ", ")),
		Example: `  beamscope aim --tx 0,0,0 --rx 60,20,80
  beamscope aim --tx 0,0,0 --tx-mount wall+z --rx 30,10,28 --rx-mount ceiling --ic10
  beamscope aim --tx-reading 0,1.14,-0.34,0,180 --tx-reading -0.24,1.14,0.24,135,180 --rx 0,0,100`,
		Args:              noArguments,
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	tx, rx := addEndFlags(cmd, "tx", sim.Transmitter), addEndFlags(cmd, "rx", sim.Receiver)
	rules := sim.Mod.String()
	choiceFlag(cmd, &rules, "rules", rulesNames(), "solve for the `RULES` of the mod or of the unmodded game: mod or vanilla")
	asJSON := cmd.Flags().Bool("json", false, "print the angles as JSON")
	asIC10 := cmd.Flags().Bool("ic10", false, "print IC10 lines, with the transmitter on d0 and the receiver on d1")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if *asJSON && *asIC10 {
			return usageError(cmd, errors.New("give --json or --ic10, not both"))
		}
		s, err := solve(cmd, tx, rx, rules)
		switch out := cmd.OutOrStdout(); {
		case err != nil:
		case *asJSON:
			err = printIndentedJSON(out, struct {
				pairJSON
				DistanceMetres *float64 `json:"distance_m"`
				Causes         []string `json:"causes"`
			}{newPairJSON(s.Fix), finite(s.DistanceMetres), s.Failed.Names()})
		case *asIC10:
			_, err = io.WriteString(out, s.IC10())
		default:
			err = s.print(out)
		}
		return err
	}
	return cmd
}

type solution struct {
	sim.Fix
	rules  sim.Rules
	tx, rx sim.Placement
}

// solve warns of what it had to assume, and of a pair that no angles link.
func solve(cmd *cobra.Command, tx, rx *endFlags, rules string) (s solution, err error) {
	if s.rules, err = sim.ParseRules(rules); err != nil {
		return s, err
	}
	if s.tx, err = tx.placement(cmd); err != nil {
		return s, err
	}
	if s.rx, err = rx.placement(cmd); err != nil {
		return s, err
	}
	s.Fix = sim.DefaultRig().Solve(s.tx, s.rx, s.rules)
	for _, end := range []*endFlags{tx, rx} {
		end.warnOfAssumedBase(cmd)
	}
	switch {
	case s.Failed.Has(sim.Miss | sim.Facing):
		cmd.PrintErrln("No angles link this pair: the dishes are too close together; build them further apart.")
	case s.Failed.Has(sim.Roll):
		cmd.PrintErrln("No angles link this pair without the mod: the heads are rolled against each other; build both on the floor.")
	}
	return s, nil
}

func (s *solution) print(w io.Writer) error {
	row := func(name string, at sim.Placement, angles sim.Angles) []string {
		h, v := s.Text(angles)
		return []string{name, h, v, rootText(at), mountText(at)}
	}
	p := newPage(w)
	p.table("", [][]string{
		{"", "Horizontal", "Vertical", "Root", "Mount"},
		row("Transmitter", s.tx, s.Transmitter),
		row("Receiver", s.rx, s.Receiver),
	})
	p.blank()
	p.line("", fmt.Sprintf("The link is %.2f m long.", s.DistanceMetres))
	if s.rules == sim.Mod && s.Failed == 0 {
		if s.tx.Normal().Dot(s.rx.Normal()) < 0.99 {
			p.line("", "The mounts differ, so these angles hang on the assumed shape of the dishes.")
		}
		if sim.DefaultRig().Solve(s.tx, s.rx, sim.Vanilla).Failed != 0 {
			p.line("", "Without the mod, no angles link this pair.")
		}
		p.line("", "With the mod, auto-aim is the surer way: on both dishes, write 0 and then the other's id to MicrowaveAutoAimTarget.")
	}
	return p.print()
}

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
