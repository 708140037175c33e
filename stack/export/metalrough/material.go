package metalrough

import (
	"math"

	"patina/materials"
	"patina/presets"
	"patina/stack/export"
	"patina/textures"
)

// Material turns one material's texels into a metal/roughness shader's quantities.
type Material struct {
	*materials.Properties
	// Index is the material's in the document.
	Index   int
	Team    materials.Team
	HasFilm bool

	// weathering is nil for flat decay.
	weathering *materials.Weathering
	// gloss is the highest in the material's optics.
	gloss float32
	// emission is the material's brightest, as a share of the brightest that maps hold.
	emission float32

	// The rest is set by in.
	condition           presets.Condition
	highestIOR          float32
	strongestReflection float32 // head on, at that IOR
	glow                float32
}

func newMaterial(p *export.Plan, index int, brightest float32) *Material {
	stage, m := &p.Document.Stage, &p.Document.Materials[index]
	return &Material{
		Properties: &m.Properties,
		Index:      index,
		Team:       materials.Team{Primary: stage.TeamPrimary, Secondary: stage.TeamSecondary},
		HasFilm:    p.HasFilm(index),
		weathering: p.WeatheringOf(index),
		gloss:      float32(p.Materials[index].Highest(materials.Gloss)) / 255,
		emission:   m.EmissionMax / max(brightest, 1),
	}
}

// in returns a copy that is ready to convert texels in one condition.
func (m Material) in(c presets.Condition) *Material {
	m.condition = c
	m.highestIOR = m.HighestIOR(c)
	m.strongestReflection = materials.Fresnel(m.highestIOR, 0)
	m.glow = Glow(c)
	return &m
}

// Glow is the share of its own light that an item gives in a condition.
func Glow(c presets.Condition) float32 {
	if c.Dead {
		return 0
	}
	return c.Glow
}

// HighestIOR is the highest that shows in a condition, to the two decimals that 8 bits of Gloss can tell apart.
func (m *Material) HighestIOR(c presets.Condition) float32 {
	gloss := m.gloss
	if c.Wear > 0 || c.Dead {
		gloss = max(gloss, m.Decayed.Gloss, m.Dead.Gloss, m.Mottle.Gloss)
	}
	return float32(math.Round(float64(materials.IOR(gloss))*100) / 100)
}

// convert sets all but the forms. Bare is the share of the surface that still glows.
func (m *Material) convert(p *point, at *materials.Texels, s *materials.Surface, bare float32) {
	light, zones := &at.Of[materials.LightMap], &at.Of[materials.ZonesMap]
	trapped := materials.Trapped(s.Purity, s.Gloss)
	for c := range Quantity(3) {
		p[BaseRed+c] = textures.SRGBByte(materials.SeenOfAlbedo(s.Albedo[c], s.MSpec, trapped))
		p[EmissionRed+c] = 0
		if light[c] > 0 {
			p[EmissionRed+c] = textures.SRGBByte(textures.LinearOfByte[light[c]] * m.glow * bare * m.emission)
		}
	}
	ior := materials.IOR(s.Gloss)
	headOn := materials.Fresnel(ior, 0)
	p[Metallic] = store(s.MSpec)
	p[Roughness] = store(materials.Roughness(s.Smoothness))
	p[Purity] = store(s.Purity)
	p[Reflectance] = store(s.Purity * headOn / 0.08)
	p[Occlusion] = light[3]
	p[Opacity] = zones[3]
	p[IORShare] = 255
	if ior < m.highestIOR-0.006 {
		p[IORShare] = textures.SRGBByte(headOn / m.strongestReflection)
	}
	p[FilmShare] = 0
	if s.Film > 0 {
		p[FilmShare] = store(s.Film / m.FilmMicrons)
	}
	if m.Shader == materials.Fire {
		// With no additive blending, the nearest thing is a black veil that is as thick as it is bright.
		p[BaseRed], p[BaseGreen], p[BaseBlue], p[Purity], p[Reflectance] = 0, 0, 0, 0, 0
		p[Opacity] = store(float32(zones[3]) / 255 * float32(max(light[0], light[1], light[2])) / 255 * m.glow)
	}
}

func store(v float32) uint8 { return textures.Quantize[uint8](v) }
