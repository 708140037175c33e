package textures

import "math"

// BestFitNormal stores a direction in 8 bits a component at whichever length
// rounds best (Kaplanyan 2010), so whoever reads it must normalise. Only lengths
// from a half upward are tried: shorter ones gain little and would skew filtering.
func BestFitNormal(x, y, z float32) [3]uint8 {
	longest := max(x, -x, y, -y, z, -z)
	if !(longest > 0) {
		return [3]uint8{128, 128, 255}
	}
	x, y, z = x/longest, y/longest, z/longest
	var best [3]uint8
	leastError := float32(math.Inf(1))
	for length := float32(127.5); length > 64; length-- {
		// Stored value v stands for v − 127.5, so truncating rounds to the nearest.
		i, j, k := int32(x*length+128), int32(y*length+128), int32(z*length+128)
		a, b, c := float32(i)-127.5, float32(j)-127.5, float32(k)-127.5
		crossX, crossY, crossZ := y*c-z*b, z*a-x*c, x*b-y*a
		if sine := crossX*crossX + crossY*crossY + crossZ*crossZ; sine < leastError*length*length {
			best, leastError = [3]uint8{uint8(i), uint8(j), uint8(k)}, sine/(length*length)
		}
	}
	return best
}

// FlipGreen turns a green-up normal map green-down, or back. It mirrors about
// 128, so that a flat map stays exactly flat.
func FlipGreen(b *Bytes) {
	for i := 1; i < len(b.Pix); i += 4 {
		b.Pix[i] = -max(b.Pix[i], 1)
	}
}

// Level is the stored value of no slope. It is 128 and not 127.5, or a flat map
// would lean further with each step that scaled or added it.
const Level = 128.0 / 255

// PackNormal gives the stored values of a unit normal.
func PackNormal(x, y, z float32) (red, green, blue float32) {
	return x/2 + Level, y/2 + Level, z/2 + 0.5
}

// ImpliedZ completes a unit normal.
func ImpliedZ(x, y float32) float32 { return Sqrt(max(1-x*x-y*y, 0)) }

// Unpack turns the stored red and green of a normal into its X, Y and Z.
func (c *Color) Unpack() {
	c[0], c[1] = 2*(c[0]-Level), 2*(c[1]-Level)
	c[2] = ImpliedZ(c[0], c[1])
}
