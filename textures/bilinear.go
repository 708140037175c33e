package textures

import "math"

// Bilinear filters at some texture coordinates. An axis that does not wrap is clamped.
func (b *Buffer[T]) Bilinear(u, v float32, wrap [2]bool) (color Color) {
	b.AddBilinear(&color, 1, u, v, wrap[0], wrap[1])
	return color
}

// AddBilinear adds a share of Bilinear to a sum.
func (b *Buffer[T]) AddBilinear(sum *Color, share, u, v float32, wrapU, wrapV bool) {
	left, right, across := neighbours(u, b.Width, wrapU)
	top, bottom, down := neighbours(v, b.Height, wrapV)
	p, q, r, s := b.At(left, top), b.At(right, top), b.At(left, bottom), b.At(right, bottom)
	share *= 1 / FullScale[T]()
	for c := range sum {
		upper, lower := Mix(float32(p[c]), float32(q[c]), across), Mix(float32(r[c]), float32(s[c]), across)
		sum[c] += Mix(upper, lower, down) * share
	}
}

// Component is one component of Bilinear, for a picture that wraps.
func (b *Buffer[T]) Component(c int, u, v float32) float32 {
	left, right, across := neighbours(u, b.Width, true)
	top, bottom, down := neighbours(v, b.Height, true)
	upper, lower := b.Row(top)[c:], b.Row(bottom)[c:]
	above := Mix(float32(upper[4*left]), float32(upper[4*right]), across)
	below := Mix(float32(lower[4*left]), float32(lower[4*right]), across)
	return Mix(above, below, down) * (1 / FullScale[T]())
}

// neighbours returns the texels either side of a coordinate, and how far it lies toward the second.
func neighbours(at float32, size int, wrap bool) (first, second int, along float32) {
	if wrap {
		at -= float32(math.Floor(float64(at)))
	}
	at = Saturate(at)*float32(size) + 0.5
	second = int(at)
	if wrap && (second == 0 || second == size) {
		return size - 1, 0, at - float32(second)
	}
	return max(second-1, 0), min(second, size-1), at - float32(second)
}
