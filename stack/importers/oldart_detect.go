package importers

import (
	"patina/assets"
	"patina/materials"
	"patina/textures"
)

// detect returns the masks of metal and skin, or nil for one that is all but empty.
func (im *importer) detect(s *assets.SourceMaterial) (metal, skin *textures.Grey16) {
	diffuse := im.bytes(s.Color)
	specular := textures.New[uint8](1, 1)
	if s.Specular.Image != nil {
		specular = im.bytes(s.Specular)
	}
	metal = textures.NewGrey16(diffuse.Size())
	skin = textures.NewGrey16(diffuse.Size())
	finder := newSkinFinder(s, diffuse)
	eachPair(diffuse, specular, func(x, y int, color, shine *[4]uint8) {
		metallic := metalness(color, shine)
		metal.Row(y)[x] = textures.Quantize[uint16](metallic)
		if finder != nil {
			skin.Row(y)[x] = textures.Quantize[uint16](finder.at(x, y, color) * (1 - metallic))
		}
	})
	return unlessEmpty(metal), unlessEmpty(skin)
}

func unlessEmpty(mask *textures.Grey16) *textures.Grey16 {
	set := 0
	for _, v := range mask.Pix {
		set += int(v >> 15)
	}
	if 1000*set < len(mask.Pix) {
		return nil
	}
	return mask
}

// textures.LinearStep is 0 up to low and 1 from high.
// metalness takes sRGB colours. Only metal tints its highlight, and only paint
// or plastic has a white highlight over a strong or very pale colour.
func metalness(diffuse, specular *[4]uint8) float32 {
	strength, tinted := materials.ValueAndSaturation([3]uint8(specular[:3]))
	shiny := textures.LinearStep(strength, 0.28, 0.48)
	if shiny == 0 {
		return 0
	}
	lightness, coloured := materials.ValueAndSaturation([3]uint8(diffuse[:3]))
	steel := (1 - textures.LinearStep(coloured*lightness, 0.12, 0.25)) * (1 - textures.LinearStep(lightness-strength, 0.2, 0.4))
	return shiny * max(textures.LinearStep(tinted, 0.12, 0.28), steel)
}
