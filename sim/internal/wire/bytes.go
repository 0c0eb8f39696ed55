// Package wire encodes what a host sends to its clients: the mod's messages and
// join section and the game's dish fields, byte for byte. The fields common to
// all things (place and states) are not documented, so their layout is our own.
// Decoders return an error for anything short, over-long or malformed.
package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/x448/float16"
)

var errShort = errors.New("the payload is cut short")

func appendI32(b []byte, v int) []byte     { return binary.LittleEndian.AppendUint32(b, uint32(v)) }
func appendI64(b []byte, v int64) []byte   { return binary.LittleEndian.AppendUint64(b, uint64(v)) }
func appendF64(b []byte, v float64) []byte { return appendI64(b, int64(math.Float64bits(v))) }
func appendText(b []byte, v string) []byte { return append(appendI32(b, len(v)), v...) }

func appendF16(b []byte, v float32) []byte {
	return binary.LittleEndian.AppendUint16(b, float16.Fromfloat32(v).Bits())
}

func appendF32(b []byte, values ...float32) []byte {
	for _, v := range values {
		b = binary.LittleEndian.AppendUint32(b, math.Float32bits(v))
	}
	return b
}

func appendBool(b []byte, values ...bool) []byte {
	for _, v := range values {
		b = append(b, 0)
		if v {
			b[len(b)-1] = 1
		}
	}
	return b
}

// reader yields zeros after its first error, so that a decoder checks only once, at the end.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.rest, r.err = nil, err
	}
}

func (r *reader) take(n int) []byte {
	if n > len(r.rest) {
		r.fail(errShort)
		return nil
	}
	taken := r.rest[:n]
	r.rest = r.rest[n:]
	return taken
}

func (r *reader) uint(size int) uint64 {
	var padded [8]byte
	copy(padded[:], r.take(size))
	return binary.LittleEndian.Uint64(padded[:])
}

func (r *reader) i32() int     { return int(int32(r.uint(4))) }
func (r *reader) i64() int64   { return int64(r.uint(8)) }
func (r *reader) f16() float32 { return float16.Frombits(uint16(r.uint(2))).Float32() }
func (r *reader) f32() float32 { return math.Float32frombits(uint32(r.uint(4))) }
func (r *reader) f64() float64 { return math.Float64frombits(r.uint(8)) }

func (r *reader) bool() bool {
	v := r.uint(1)
	if v > 1 {
		r.fail(fmt.Errorf("%d is not a boolean", v))
	}
	return v == 1
}

// count reads a length, which the rest must be able to hold at the given least size for each.
func (r *reader) count(eachBytes int) int { return r.checkCount(r.i32(), eachBytes) }

func (r *reader) checkCount(n, eachBytes int) int {
	switch {
	case n < 0:
		r.fail(fmt.Errorf("%d is not a length", n))
	case n > len(r.rest)/eachBytes:
		r.fail(errShort)
	default:
		return n
	}
	return 0
}

func (r *reader) text() string {
	const null = -1
	n := r.i32()
	if n == null {
		return ""
	}
	return string(r.take(r.checkCount(n, 1)))
}

func (r *reader) finish() error {
	if len(r.rest) > 0 {
		r.fail(fmt.Errorf("%d bytes follow the payload", len(r.rest)))
	}
	return r.err
}
