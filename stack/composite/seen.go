package composite

import "patina/materials"

// coatChannels decide how much the coat darkens an albedo.
var coatChannels = []materials.Channel{materials.MSpec, materials.Purity, materials.Gloss}

// convert takes a colour between seen and stored, under the optics exactly as the shader will read them.
func (b *bench) convert(colour value, by func(v, mspec, trapped float32) float32) {
	if b.metal == nil {
		b.readCoat()
	}
	for _, p := range colour {
		for i, v := range b.of(p) {
			p[i] = by(v, b.metal[i], b.trapped[i])
		}
	}
}

func (b *bench) readCoat() {
	b.metal, b.trapped = &b.coat[0], &b.coat[1]
	mspec, purity, gloss := materials.MSpec.Info().First, materials.Purity.Info().First, materials.Gloss.Info().First
	optics, same := b.optics, b.optics.Grid == b.frame.Grid
	for i := range b.count {
		var texel [4]uint8
		switch {
		case same:
			texel = [4]uint8(optics.Tiles[b.index][4*i:])
		case optics.IsFlat():
			texel = [4]uint8(optics.Tiles[0][:])
		default:
			x, y := min(b.bounds.Min.X+i%side, b.frame.Width-1), b.bounds.Min.Y+i/side
			texel = optics.At(x*optics.Width/b.frame.Width, y*optics.Height/b.frame.Height)
		}
		b.metal[i] = float32(texel[mspec]) / 255
		b.trapped[i] = float32(texel[purity]) / 255 * trappedByGloss[texel[gloss]]
	}
}

var trappedByGloss = func() (table [256]float32) {
	for gloss := range table {
		table[gloss] = materials.Trapped(1, float32(gloss)/255)
	}
	return table
}()
