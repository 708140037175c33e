package mdl

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

// PlayerColors counts the rows of the palette that a player can choose.
const PlayerColors = 14

const shades = 16

func isTeamIndex(index uint8) bool { return index&^15 == Shirt || index&^15 == Pants }

// Translate is the index that Quake draws for a shirt or pants index in a player's colour.
func Translate(index uint8, color int) uint8 {
	if row := uint8(color * shades); row < 128 {
		return row + index%shades
	}
	return uint8(color*shades) + shades - 1 - index%shades // these rows run light to dark
}

// intensities is an index's colormap texel: how much of the base, the shirt
// colour and the pants colour it shows.
func (p *Palette) intensities(index uint8) [3]uint8 {
	switch index &^ 15 {
	case Shirt:
		return [3]uint8{0, textures.Quantize[uint8](p.intensity(index)), 0}
	case Pants:
		return [3]uint8{0, 0, textures.Quantize[uint8](p.intensity(index))}
	}
	return [3]uint8{255, 0, 0}
}

// intensity is a shade's share of the lightest, over all player colours, so
// that one colormap suits them all.
func (p *Palette) intensity(index uint8) float32 {
	var shade, lightest float32
	for color := range PlayerColors {
		top := p.stored(Translate(shades-1, color))
		shade += p.stored(Translate(index, color)).Dot(top)
		lightest += top.Dot(top)
	}
	return shade / max(lightest, 1e-6)
}

func (p *Palette) stored(index uint8) mgl32.Vec3 {
	return mgl32.Vec3{float32(p[index][0]), float32(p[index][1]), float32(p[index][2])}.Mul(1.0 / 255)
}

// PlayerColor is the linear colour that, times a colormap's intensities in
// gamma, comes nearest to a row's sixteen shades.
func (p *Palette) PlayerColor(color int) (linear mgl32.Vec3) {
	var weight float32
	for shade := range uint8(shades) {
		intensity := p.intensity(shade)
		linear = linear.Add(p.stored(Translate(shade, color)).Mul(intensity))
		weight += intensity * intensity
	}
	for i, sum := range linear {
		linear[i] = textures.ToLinear(textures.Saturate(sum / weight))
	}
	return linear
}
