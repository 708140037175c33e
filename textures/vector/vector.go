// Package vector is arithmetic on runs of samples, eight at a time where the
// processor can. Products are rounded before they are added, so that every
// processor gives the same bits.
package vector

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
