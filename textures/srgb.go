package textures

import "math"

// ToLinear decodes an sRGB value (IEC 61966-2-1).
func ToLinear(v float32) float32 {
	if v <= 0.04045 {
		return v / 12.92
	}
	return float32(math.Pow((float64(v)+0.055)/1.055, 2.4))
}

// ToSRGB encodes linear light.
func ToSRGB(v float32) float32 {
	if v <= 0.0031308 {
		return v * 12.92
	}
	return float32(1.055*math.Pow(float64(v), 1/2.4) - 0.055)
}

// LinearOfByte is ToLinear for every 8-bit value.
var LinearOfByte = func() (table [256]float32) {
	for i := range table {
		table[i] = ToLinear(float32(i) / 255)
	}
	return table
}()

// srgbSteps is fine enough that each of the 256 levels, even the darkest,
// spans several steps and so survives decoding and encoding.
const srgbSteps = 1<<14 - 1

var srgbBytes = func() (table [srgbSteps + 1]uint8) {
	level := 0
	for i := range table {
		if level < 255 && float32(i)/srgbSteps >= (LinearOfByte[level]+LinearOfByte[level+1])/2 {
			level++
		}
		table[i] = uint8(level)
	}
	return table
}()

// SRGBByte encodes linear light to 8 bits, quickly.
func SRGBByte(v float32) uint8 { return srgbBytes[int(Saturate(v)*srgbSteps+0.5)] }

// SRGBOf encodes a picture of linear light to 8 bits. Alpha is only rounded.
func SRGBOf(light *Floats) *Bytes {
	encoded := Convert[uint8](light)
	for i, v := range light.Pix {
		if i%4 != 3 {
			encoded.Pix[i] = SRGBByte(v)
		}
	}
	return encoded
}
