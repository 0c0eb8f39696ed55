package sim

import (
	"fmt"
	"math"
	"strconv"

	"github.com/go-gl/mathgl/mgl64"
)

// Text writes a pair of the fix's angles with enough decimals, at least two,
// that rounding moves the ray by under a centimetre at its distance.
func (f Fix) Text(a Angles) (horizontal, vertical string) {
	decimals := 2
	for decimals < 9 && mgl64.DegToRad(0.5/math.Pow10(decimals))*f.DistanceMetres > 0.01 {
		decimals++
	}
	scale := math.Pow10(decimals)
	return strconv.FormatFloat(wrapDegrees(math.Round(a.Horizontal*scale)/scale), 'f', decimals, 64),
		strconv.FormatFloat(a.Vertical, 'f', decimals, 64)
}

// IC10 returns lines that write the angles, with the transmitter on d0 and the receiver on d1.
func (f Fix) IC10() string {
	txH, txV := f.Text(f.Transmitter)
	rxH, rxV := f.Text(f.Receiver)
	return fmt.Sprintf("s d0 Horizontal %s\ns d0 Vertical %s\ns d1 Horizontal %s\ns d1 Vertical %s\n", txH, txV, rxH, rxV)
}

// AngleCommands returns the logic writes that apply the report's fix.
func (r *Report) AngleCommands() []Command {
	return []Command{
		{Op: WriteHorizontal, Dish: r.Transmitter, Value: r.Fix.Transmitter.Horizontal},
		{Op: WriteVertical, Dish: r.Transmitter, Value: r.Fix.Transmitter.Vertical},
		{Op: WriteHorizontal, Dish: r.Receiver, Value: r.Fix.Receiver.Horizontal},
		{Op: WriteVertical, Dish: r.Receiver, Value: r.Fix.Receiver.Vertical},
	}
}

// AutoAimCommands returns the writes that auto-aim the pair at each other. Each
// dish gets 0 first, as writing the id that it has cached would do nothing.
func (r *Report) AutoAimCommands() []Command {
	return []Command{
		{Op: WriteAutoAim, Dish: r.Transmitter}, {Op: WriteAutoAim, Dish: r.Transmitter, Target: r.Receiver},
		{Op: WriteAutoAim, Dish: r.Receiver}, {Op: WriteAutoAim, Dish: r.Receiver, Target: r.Transmitter},
	}
}

// AutoAimIC10 returns AutoAimCommands as IC10, with the transmitter on d0 and the
// receiver on d1. It reads the ids from the dishes, so it works where ours are made up.
func AutoAimIC10() string {
	return fmt.Sprintf("l r0 d0 ReferenceId\nl r1 d1 ReferenceId\ns d0 %[1]s 0\ns d0 %[1]s r1\ns d1 %[1]s 0\ns d1 %[1]s r0\n", autoAimLogicName)
}
