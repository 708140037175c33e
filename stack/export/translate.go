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
	// emission is the material's brightest, as a share of the brightest that maps hold.
	emission float32

	// The rest is set by in.
	condition          presets.Condition
	highest, strongest float32 // IOR, and its head-on reflection
	glow               float32
}

func (p *Plan) newTranslator(material int, brightest float32) *translator {
	stage, m := &p.Document.Stage, &p.Document.Materials[material]
	return &translator{
		Properties: &m.Properties, team: materials.Team{Primary: stage.TeamPrimary, Secondary: stage.TeamSecondary},
		gloss: float32(p.Materials[material].Highest(materials.Gloss)) / 255, hasFilm: p.hasFilm(material),
		emission: m.EmissionMax / max(brightest, 1),
	}
}

// in returns the translator for one condition.
func (t translator) in(c presets.Condition) *translator {
	t.condition, t.highest, t.glow = c, t.highestIOR(c), glow(c)
	t.strongest = materials.Fresnel(t.highest, 0)
	return &t
}

func glow(c presets.Condition) float32 {
	if c.Dead {
		return 0
	}
	return c.Glow
}

// highestIOR is the highest that shows in a condition, to the two decimals that 8 bits of Gloss can tell apart.
func (t *translator) highestIOR(c presets.Condition) float32 {
	gloss := t.gloss
	if c.Wear > 0 || c.Dead {
		gloss = max(gloss, t.Decayed.Gloss, t.Dead.Gloss, t.Mottle.Gloss)
	}
	return float32(math.Round(float64(materials.IOR(gloss))*100) / 100)
}

// translate sets all but the forms, which no material changes. Up is the Y of the normal.
func (t *translator) translate(p *point, at *materials.Texels, up float32) {
	s := t.SurfaceAt(at, t.team, t.condition, up)
	light := at.RGB(materials.Emission)
	trapped, headOn := materials.Trapped(s.Purity, s.Gloss), materials.Fresnel(materials.IOR(s.Gloss), 0)
	for c := range quantity(3) {
		p[baseRed+c] = textures.SRGBByte(materials.SeenOfAlbedo(s.Albedo[c], s.MSpec, trapped))
		if p[emissionRed+c] = 0; light[c] > 0 {
			p[emissionRed+c] = textures.SRGBByte(textures.LinearOfByte[light[c]] * t.glow * t.emission)
		}
	}
	p[metallic], p[roughness], p[purity] = store(s.MSpec), store(materials.Roughness(s.Smoothness)), store(s.Purity)
	p[reflectance], p[iorShare], p[filmShare] = store(s.Purity*headOn/0.08), 255, 0
	if materials.IOR(s.Gloss) < t.highest-0.006 {
		p[iorShare] = textures.SRGBByte(headOn / t.strongest)
	}
	if s.Film > 0 {
		p[filmShare] = store(s.Film / t.FilmMicrons)
	}
	p[occlusion], p[opacity] = at.Byte(materials.Occlusion), at.Byte(materials.Alpha)
	if t.Shader == materials.Fire {
		// With no additive blending, the nearest thing is a black veil that is as thick as it is bright.
		p[baseRed], p[baseGreen], p[baseBlue], p[purity], p[reflectance] = 0, 0, 0, 0, 0
		p[opacity] = store(float32(at.Byte(materials.Alpha)) / 255 * float32(max(light[0], light[1], light[2])) / 255 * t.glow)
	}
}

func store(v float32) uint8 { return textures.Quantize[uint8](v) }
