package textures

import "math"

// Bilinear filters at some texture coordinates. An axis that does not wrap is clamped.
func (b *Buffer[T]) Bilinear(u, v float32, wrap [2]bool) (color Color) {
	left, right, across := neighbours(u, b.Width, wrap[0])
	top, bottom, down := neighbours(v, b.Height, wrap[1])
	p, q, r, s := b.At(left, top), b.At(right, top), b.At(left, bottom), b.At(right, bottom)
	scale := 1 / FullScale[T]()
	for c := range color {
		upper, lower := Mix(float32(p[c]), float32(q[c]), across), Mix(float32(r[c]), float32(s[c]), across)
		color[c] = Mix(upper, lower, down) * scale
	}
	return color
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
