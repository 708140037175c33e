package layers

import (
	"math"

	"patina/textures"
)

// Adjustment reworks the layers under it: blur first, then levels, then hue
// and saturation. The zero value changes nothing.
type Adjustment struct {
	// Blur is the Gaussian's deviation, in widths of the texture.
	Blur   float32 `json:"blur,omitzero"`
	Levels Levels  `json:"levels,omitzero"`
	// Hue turns colours, in degrees. Saturation runs from −1 (grey) through 0 to 1 (doubled).
	Hue        float32 `json:"hue,omitzero"`
	Saturation float32 `json:"saturation,omitzero"`
}

// Levels stretches the range Black..White over 0..1. The zero value changes nothing.
type Levels struct {
	Black float32 `json:"black,omitzero"`
	// White of zero means 1.
	White float32 `json:"white,omitzero"`
	// Gamma above 1 lightens the middle. Zero means 1.
	Gamma  float32 `json:"gamma,omitzero"`
	Invert bool    `json:"invert,omitzero"`
}

// Apply maps one value.
func (l Levels) Apply(v float32) float32 {
	white := l.White
	if white == 0 {
		white = 1
	}
	v = textures.Saturate((v - l.Black) / max(white-l.Black, 1e-4))
	if l.Gamma > 0 && l.Gamma != 1 {
		v = float32(math.Pow(float64(v), 1/float64(l.Gamma)))
	}
	if l.Invert {
		return 1 - v
	}
	return v
}
