package export

import (
	"math"

	"patina/materials"
	"patina/presets"
	"patina/textures"
)

// translator turns one material's texels into a metal/roughness shader's quantities.
type translator struct {
	*materials.Properties
	team materials.Team
	// gloss is the highest in the material's optics.
	gloss   float32
	hasFilm bool
}

func (p *Plan) newTranslator(material int) *translator {
	stage := &p.Document.Stage
	return &translator{
		&p.Document.Materials[material].Properties, materials.Team{Primary: stage.TeamPrimary, Secondary: stage.TeamSecondary},
		float32(p.Materials[material].Highest(materials.Gloss)) / 255, p.hasFilm(material),
	}
}

// highestIOR is the highest that shows in a condition, to the two decimals that 8 bits of Gloss can tell apart.
func (t *translator) highestIOR(c presets.Condition) float32 {
	gloss := t.gloss
	if c.Wear > 0 || c.Dead {
		gloss = max(gloss, t.Decayed.Gloss, t.Dead.Gloss, t.Mottle.Gloss)
	}
	return float32(math.Round(float64(materials.IOR(gloss))*100) / 100)
}

// translate leaves out what a material does not change: emission and forms. Up is the Y of the normal.
func (t *translator) translate(at *materials.Texels, c presets.Condition, up float32) (p point) {
	s := t.SurfaceAt(at, t.team, c, up)
	store := textures.Quantize[uint8]
	trapped := materials.Trapped(s.Purity, s.Gloss)
	for i, albedo := range s.Albedo {
		p[baseRed+quantity(i)] = textures.SRGBByte(materials.SeenOfAlbedo(albedo, s.MSpec, trapped))
	}
	headOn := materials.Fresnel(materials.IOR(s.Gloss), 0)
	p[metallic], p[roughness], p[purity] = store(s.MSpec), store(materials.Roughness(s.Smoothness)), store(s.Purity)
	p[reflectance] = store(s.Purity * headOn / 0.08)
	p[iorShare] = 255
	if highest := t.highestIOR(c); materials.IOR(s.Gloss) < highest-0.006 {
		p[iorShare] = textures.SRGBByte(headOn / materials.Fresnel(highest, 0))
	}
	p[filmShare] = store(s.Film / t.FilmMicrons)
	p[occlusion], p[opacity] = at.Light[3], at.Zones[3]
	if t.Shader == materials.Fire {
		// With no additive blending, the nearest thing is a black veil that is as thick as it is bright.
		p[baseRed], p[baseGreen], p[baseBlue], p[purity], p[reflectance] = 0, 0, 0, 0, 0
		p[opacity] = store(float32(at.Zones[3]) / 255 * float32(max(at.Light[0], at.Light[1], at.Light[2])) / 255 * glow(c))
	}
	return p
}
