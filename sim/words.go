package sim

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

// clauses gathers the parts of a sentence.
type clauses []string

func (c *clauses) add(applies bool, format string, values ...any) {
	if applies {
		*c = append(*c, fmt.Sprintf(format, values...))
	}
}

// note adds a clause unless it is empty.
func (c *clauses) note(clause string) { c.add(clause != "", "%s", clause) }

// join puts commas between the clauses, and a conjunction before the last.
func (c clauses) join(conjunction string) string {
	if last := len(c) - 1; last > 0 {
		return strings.Join(c[:last], ", ") + conjunction + c[last]
	}
	return strings.Join(c, "")
}

func (c clauses) String() string { return c.join(", and ") }

func sentence(clause string) string { return strings.ToUpper(clause[:1]) + clause[1:] + "." }

func metresText(metres float64) string { return figure(metres, math.Inf(1)) + " m" }

func angleText(degrees float64) string { return figure(degrees, OpposedWithinDegrees) + "°" }

func (d *Diagnosis) missText() string { return figure(d.MissMetres, d.MissLimitMetres) + " m" }

// figure writes two decimals below 10 and one from there on, or more to tell it from a limit.
func figure(x, limit float64) string {
	decimals := 1
	if math.Abs(x) < 10 {
		decimals = 2
	}
	for decimals < 5 && math.Abs(x-limit) < 0.5/math.Pow10(decimals) {
		decimals++
	}
	return strconv.FormatFloat(x, 'f', decimals, 64)
}
