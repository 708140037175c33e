package textures

import "math"

// A normal map stores each component as the byte 128 + 127·n, which the shaders decode as (v − 128)/127.
// Zero is 128 and not 127.5, which no byte holds: a flat map would lean further with each step that scaled or added it.
const (
	NormalZero  = 128.0 / 255
	NormalScale = 127.0 / 255
)

// Normal is a direction in tangent space, green up.
type Normal struct{ X, Y, Z float32 }

// DecodeNormal reads a normal from its stored values, which run from 0 to 1.
func DecodeNormal(red, green, blue float32) Normal {
	const scale = 1 / NormalScale
	return Normal{(red - NormalZero) * scale, (green - NormalZero) * scale, (blue - NormalZero) * scale}
}

// Encode is the inverse of DecodeNormal.
func (n Normal) Encode() (red, green, blue float32) {
	return n.X*NormalScale + NormalZero, n.Y*NormalScale + NormalZero, n.Z*NormalScale + NormalZero
}

// NormalAt decodes the first three components of a texel.
func NormalAt[T Sample](texel []T) Normal {
	full := FullScale[T]()
	return DecodeNormal(float32(texel[0])/full, float32(texel[1])/full, float32(texel[2])/full)
}

// SetNormal encodes n into the first three components of a texel.
func SetNormal[T Sample](texel []T, n Normal) {
	red, green, blue := n.Encode()
	texel[0], texel[1], texel[2] = Quantize[T](red), Quantize[T](green), Quantize[T](blue)
}

// Length is 1 for a normal that was stored plainly, and down to a half for a best-fit one.
func (n Normal) Length() float32 { return Sqrt(n.X*n.X + n.Y*n.Y + n.Z*n.Z) }

// Unit has n's direction and a length of 1. It is flat if n has no direction.
func (n Normal) Unit() Normal {
	length := n.Length()
	if length < 1e-6 {
		return Normal{Z: 1}
	}
	scale := 1 / length
	return Normal{n.X * scale, n.Y * scale, n.Z * scale}
}

// ImpliedZ completes a unit normal.
func ImpliedZ(x, y float32) float32 { return Sqrt(max(1-x*x-y*y, 0)) }

// WithImpliedZ completes a normal of which only X and Y were stored.
func (n Normal) WithImpliedZ() Normal { return Normal{n.X, n.Y, ImpliedZ(n.X, n.Y)} }

// Reorient turns detail as base, which must be unit length, is turned from flat: reoriented
// normal mapping (Barré-Brisebois and Hill, "Blending in Detail", 2012).
func Reorient(base, detail Normal) Normal {
	z := base.Z + 1
	along := (z*detail.Z - base.X*detail.X - base.Y*detail.Y) / max(z, 1e-6)
	return Normal{base.X*along + detail.X, base.Y*along + detail.Y, z*along - detail.Z}
}

// Unpack turns the stored red and green of a normal into its X, Y and Z.
func (c *Color) Unpack() {
	n := DecodeNormal(c[0], c[1], c[2]).WithImpliedZ()
	c[0], c[1], c[2] = n.X, n.Y, n.Z
}

// FlipGreen turns a green-up normal map green-down, or back. It mirrors about
// 128, so that a flat map stays exactly flat.
func FlipGreen(b *Bytes) {
	for i := 1; i < len(b.Pix); i += 4 {
		b.Pix[i] = -max(b.Pix[i], 1)
	}
}

// BestFitNormal stores a direction in 8 bits a component at whichever length
// rounds best (Kaplanyan 2010), so whoever reads it must normalise. Only lengths
// from a half upward are tried: shorter ones gain little and would skew filtering.
func BestFitNormal(n Normal) [3]uint8 {
	const zero, steps = NormalZero * 255, NormalScale * 255
	best := [3]uint8{zero, zero, zero + steps}
	longest := max(Abs(n.X), Abs(n.Y), Abs(n.Z))
	if !(longest > 0) {
		return best
	}
	x, y, z := n.X/longest, n.Y/longest, n.Z/longest
	leastError := float32(math.Inf(1))
	for length := float32(steps); length > steps/2; length-- {
		red, green, blue := int32(x*length+(zero+0.5)), int32(y*length+(zero+0.5)), int32(z*length+(zero+0.5))
		a, b, c := float32(red-zero), float32(green-zero), float32(blue-zero)
		crossX, crossY, crossZ := y*c-z*b, z*a-x*c, x*b-y*a
		crossSquared := crossX*crossX + crossY*crossY + crossZ*crossZ
		if crossSquared < leastError*length*length {
			best = [3]uint8{uint8(red), uint8(green), uint8(blue)}
			leastError = crossSquared / (length * length)
		}
	}
	return best
}
