package meshopt

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// unfilter turns each element from the form that compresses well into the one that glTF reads.
func unfilter(data []byte, stride int, filter string) error {
	hasFourComponents := stride == 4 || stride == 8
	var decode func(element)
	switch {
	case filter == "" || filter == "NONE":
		return nil
	case filter == "OCTAHEDRAL" && hasFourComponents:
		decode = octahedral
	case filter == "QUATERNION" && stride == 8:
		decode = quaternion
	case filter == "COLOR" && hasFourComponents:
		decode = color
	case filter == "EXPONENTIAL" && stride%4 == 0:
		decode = exponential
	default:
		return fmt.Errorf("its meshopt filter %q on %d bytes is one that Patina does not read", filter, stride)
	}
	for e := range slices.Chunk(data, stride) {
		decode(e)
	}
	return nil
}

// element has four components of 8 or 16 bits, except under the exponential filter.
type element []byte

func (e element) unsigned(i int) int {
	if len(e) == 4 {
		return int(e[i])
	}
	return int(binary.LittleEndian.Uint16(e[2*i:]))
}

func (e element) signed(i int) int {
	if len(e) == 4 {
		return int(int8(e[i]))
	}
	return int(int16(e.unsigned(i)))
}

func (e element) set(i int, v float64) {
	if len(e) == 4 {
		e[i] = byte(int(math.Round(v)))
	} else {
		binary.LittleEndian.PutUint16(e[2*i:], uint16(int(math.Round(v))))
	}
}

func (e element) largestUnsigned() float64 { return float64(int(1)<<(2*len(e)) - 1) }

func (e element) largestSigned() float64 { return (e.largestUnsigned() - 1) / 2 }

func octahedral(e element) {
	one := float64(e.signed(2))
	x, y := float64(e.signed(0))/one, float64(e.signed(1))/one
	z := 1 - math.Abs(x) - math.Abs(y)
	fold := min(z, 0)
	x -= math.Copysign(fold, x)
	y -= math.Copysign(fold, y)
	scale := e.largestSigned() / math.Sqrt(x*x+y*y+z*z)
	for i, v := range [3]float64{x, y, z} {
		e.set(i, v*scale)
	}
}

func quaternion(e element) {
	largest := e.signed(3) & 3
	scale := 1 / (math.Sqrt2 * float64(e.signed(3)|3))
	x, y, z := float64(e.signed(0))*scale, float64(e.signed(1))*scale, float64(e.signed(2))*scale
	w := math.Sqrt(max(0, 1-x*x-y*y-z*z))
	for i, v := range [4]float64{w, x, y, z} {
		e.set((largest+i)%4, v*e.largestSigned())
	}
}

// color reads YCoCg. The alpha's highest set bit tells how many bits all have.
func color(e element) {
	full := 1<<bits.Len(uint(e.unsigned(3))) - 1
	y := e.unsigned(0)
	co, cg := e.signed(1), e.signed(2)
	alpha := e.unsigned(3) & (full >> 1)
	for i, v := range [4]int{y + co - cg, y + cg, y - co - cg, alpha<<1 | alpha&1} {
		e.set(i, float64(v)*e.largestUnsigned()/float64(full))
	}
}

func exponential(e element) {
	for word := range slices.Chunk(e, 4) {
		packed := int32(binary.LittleEndian.Uint32(word))
		value := math.Ldexp(float64(packed<<8>>8), int(packed>>24))
		binary.LittleEndian.PutUint32(word, math.Float32bits(float32(value)))
	}
}
