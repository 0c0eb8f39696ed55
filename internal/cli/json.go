package cli

import (
	"encoding/json"
	"io"
	"math"

	"beamscope/sim"

	"github.com/go-gl/mathgl/mgl64"
)

func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

func printIndentedJSON(w io.Writer, value any) error {
	encoder := newEncoder(w)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// finite returns nil, which is written as null, for NaN and the infinities.
func finite[T float32 | float64](value T) *T {
	if math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
		return nil
	}
	return &value
}

func finiteVector(v mgl64.Vec3) [3]*float64 {
	return [3]*float64{finite(v.X()), finite(v.Y()), finite(v.Z())}
}

type dishJSON struct {
	ID                    sim.ID      `json:"id"`
	Kind                  string      `json:"kind"`
	HorizontalRatio       *float64    `json:"horizontal_ratio"`
	VerticalRatio         *float64    `json:"vertical_ratio"`
	TargetHorizontalRatio *float64    `json:"target_horizontal_ratio"`
	TargetVerticalRatio   *float64    `json:"target_vertical_ratio"`
	Moving                bool        `json:"moving"`
	On                    bool        `json:"on"`
	Powered               bool        `json:"powered"`
	Error                 bool        `json:"error"`
	Partner               sim.ID      `json:"partner"`
	AutoAim               sim.ID      `json:"auto_aim"`
	Beam                  bool        `json:"beam"`
	Phase                 *float32    `json:"phase"`
	Intensity             *float32    `json:"intensity"`
	SourceWatts           *float32    `json:"source_w"`
	DeliveredWatts        *float32    `json:"delivered_w"`
	RayOrigin             [3]*float64 `json:"ray_origin"`
	Forward               [3]*float64 `json:"forward"`
}

func newDishJSON(world *sim.World, i int) dishJSON {
	d, head, flow := &world.Dishes()[i], world.Head(i), world.Flow(i)
	return dishJSON{
		ID: d.ID, Kind: d.Kind.String(),
		HorizontalRatio: finite(d.Pose.H), VerticalRatio: finite(d.Pose.V),
		TargetHorizontalRatio: finite(d.Target.H), TargetVerticalRatio: finite(d.Target.V),
		Moving: d.Moving, On: d.On, Powered: d.Powered, Error: d.Error,
		Partner: d.Partner, AutoAim: d.AutoAim,
		Beam: d.Beam, Phase: finite(d.Phase), Intensity: finite(d.Intensity),
		SourceWatts: finite(flow.SourceWatts), DeliveredWatts: finite(flow.DeliveredWatts),
		RayOrigin: finiteVector(head.Origin), Forward: finiteVector(head.Forward),
	}
}

type anglesJSON struct {
	Horizontal *float64 `json:"horizontal"`
	Vertical   *float64 `json:"vertical"`
}

type pairJSON struct {
	Transmitter anglesJSON `json:"transmitter"`
	Receiver    anglesJSON `json:"receiver"`
}

func newPairJSON(fix sim.Fix) pairJSON {
	angles := func(a sim.Angles) anglesJSON { return anglesJSON{finite(a.Horizontal), finite(a.Vertical)} }
	return pairJSON{angles(fix.Transmitter), angles(fix.Receiver)}
}

func neverNull[T any](list []T) []T { return append([]T{}, list...) }
