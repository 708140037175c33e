package materials

import "patina/textures"

// ValueAndSaturation are those of HSV, for an sRGB colour.
func ValueAndSaturation(c [3]uint8) (value, saturation float32) {
	most := max(c[0], c[1], c[2])
	return float32(most) / 255, float32(most-min(c[0], c[1], c[2])) / float32(max(most, 1))
}

// orangeHue is in degrees, for a colour with red over green over blue.
func orangeHue(c [3]uint8) float32 { return 60 * float32(c[1]-c[2]) / float32(c[0]-c[2]) }

// SkinHue takes an sRGB colour. Skin of every shade, even painted, has red over
// green over blue, with a hue of about 8° to 32° and a middling saturation.
func SkinHue(c [3]uint8) float32 {
	if c[0] <= c[1] || c[1] < c[2] {
		return 0
	}
	value, saturation := ValueAndSaturation(c)
	share := textures.LinearStep(orangeHue(c), 4, 10) * (1 - textures.LinearStep(orangeHue(c), 32, 38))
	share *= textures.LinearStep(saturation, 0.14, 0.22)
	share *= 1 - textures.LinearStep(saturation, 0.6, 0.7)
	return share * textures.LinearStep(value, 0.18, 0.3)
}

// SkinColor narrows SkinHue to the colours of real skin, which is less yellow
// than pine or sandstone and, for its lightness, less saturated than oak or terracotta.
func SkinColor(c [3]uint8) float32 {
	value, saturation := ValueAndSaturation(c)
	mostSaturated := 0.66 - 0.22*value
	return (1 - textures.LinearStep(orangeHue(c), 27, 31)) * (1 - textures.LinearStep(saturation, mostSaturated, mostSaturated+0.05))
}
