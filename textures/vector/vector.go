// Package vector is arithmetic on runs of samples, eight at a time where the
// processor can. Products are rounded before they are added, so that every
// processor gives the same bits.
package vector

import "math"

// Widen sets dst to src·scale.
func Widen(dst []float32, src []uint16, scale float32) {
	src = src[:len(dst)]
	for i := widenLanes(dst, src, scale); i < len(dst); i++ {
		dst[i] = float32(src[i]) * scale
	}
}

// Stretch takes each value v to v·gain + lift.
func Stretch(values []float32, gain, lift float32) {
	for i := stretchLanes(values, gain, lift); i < len(values); i++ {
		values[i] = float32(values[i]*gain) + lift
	}
}

// Mix sets dst to a where weight is 0 and to b where it is 1. Dst may be any of the others.
func Mix(dst, a, b, weight []float32) {
	a, b, weight = a[:len(dst)], b[:len(dst)], weight[:len(dst)]
	for i := mixLanes(dst, a, b, weight); i < len(dst); i++ {
		dst[i] = a[i] + float32((b[i]-a[i])*weight[i])
	}
}

// shortest is the length under which a vector has no direction.
const shortest = 1e-6

// Normalize makes each vector unit length. One with no direction points along Z.
func Normalize(x, y, z []float32) {
	y, z = y[:len(x)], z[:len(x)]
	for i := normalizeLanes(x, y, z); i < len(x); i++ {
		length := float32(math.Sqrt(float64(float32(x[i]*x[i]) + float32(y[i]*y[i]) + float32(z[i]*z[i]))))
		if length < shortest {
			x[i], y[i], z[i], length = 0, 0, 1, 1
		}
		scale := 1 / length
		x[i], y[i], z[i] = x[i]*scale, y[i]*scale, z[i]*scale
	}
}
