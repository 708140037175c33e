package materials

import (
	"patina/textures"
)

// Surface is what one point is made of, once every texture has been read. This
// file and lighting.go are the twin of the includes in package glsl.
type Surface struct {
	Albedo                           RGB
	MSpec, Purity, Gloss, Smoothness float32
	// Film is the thickness of clear oxide, in microns.
	Film float32
}

// Mix is s at t = 0 and other at t = 1.
func (s Surface) Mix(other Surface, t float32) Surface {
	s.Albedo.move(&other.Albedo, t)
	s.moveOptics(other.MSpec, other.Purity, other.Gloss, other.Smoothness, other.Film, t)
	return s
}

// moveOptics mixes in place. Exports come here for every texel, and copying a surface costs more than the sums.
func (s *Surface) moveOptics(mspec, purity, gloss, smoothness, film, t float32) {
	s.MSpec, s.Purity, s.Gloss = textures.Mix(s.MSpec, mspec, t), textures.Mix(s.Purity, purity, t), textures.Mix(s.Gloss, gloss, t)
	s.Smoothness, s.Film = textures.Mix(s.Smoothness, smoothness, t), textures.Mix(s.Film, film, t)
}

// Surface is the swatch at full cover.
func (s Swatch) Surface() Surface {
	return Surface{s.Albedo, s.MSpec, s.Purity, s.Gloss, s.Smoothness, 0}
}

func (s *Surface) cover(with *Swatch) {
	s.Albedo.move(&with.Albedo, with.Cover)
	s.moveOptics(with.MSpec, with.Purity, with.Gloss, with.Smoothness, 0, with.Cover)
}

// Condition is how far one item has decayed. It is a per-instance value, so
// changing it touches no texture.
type Condition struct {
	Wear  float32 `json:"wear"`
	Grime float32 `json:"grime"`
	Dust  float32 `json:"dust"`
	Glow  float32 `json:"glow"`
	Dead  bool    `json:"dead"`
}

// IsPristine reports whether the condition leaves a surface just as it was made, in either style of decay.
func (c Condition) IsPristine() bool { return c.Wear == 0 && c.Grime == 0 && c.Dust == 0 && !c.Dead }

// Team is a player's two colours.
type Team struct {
	Primary   RGB `json:"team_primary"`
	Secondary RGB `json:"team_secondary"`
}

// MadeAt takes texels through team colour and ageing, which gives the surface at peak.
func (m *Constants) MadeAt(t *Texels, team Team) (s Surface) {
	s.MSpec, s.Purity, s.Gloss, s.Smoothness = t.Value(MSpec), t.Value(Purity), t.Value(Gloss), t.Value(Smoothness)
	team.color(&s.Albedo, t)
	if age := t.Value(Ageing) * m.AgeingStrength; age != 0 {
		s.age(t.Byte(AgedColor), age, m.FilmMicrons)
	}
	return s
}

// SurfaceAt is MadeAt after flat decay. Up is the Y of the normal.
func (m *Constants) SurfaceAt(t *Texels, team Team, c Condition, up float32) Surface {
	oxide := t.Byte(AgedColor)
	ageing := t.Value(Ageing)
	occlusion := t.Value(Occlusion)
	s := m.MadeAt(t, team)
	last := &m.Dead
	if c.Wear >= WearThreshold(unit(t.Detail[3]), occlusion, ageing, c.Dead) {
		decayed := m.Decayed
		if unit(oxide) < ClearOxide {
			decayed.Albedo.move(&oxideColors[oxide], t.Value(MSpec))
		}
		s.cover(&decayed)
		last = &m.Mottle
	}
	if c.Dead {
		s.cover(last)
	}
	s.Albedo.move(&m.GrimeColor, textures.Saturate(2*c.Grime*(1-occlusion)))
	s.Albedo.move(&m.DustColor, textures.Saturate(c.Dust*max(up, 0)))
	return s
}

// EmissionAt is the light that a point gives off in a condition.
func (m *Constants) EmissionAt(t *Texels, c Condition) RGB {
	if c.Dead {
		return RGB{}
	}
	light := t.RGB(Emission)
	return FromSRGB(light[0], light[1], light[2]).Scale(c.Glow * m.EmissionMax)
}

// color weighs square roots, since colormaps are painted in gamma.
func (team *Team) color(albedo *RGB, t *Texels) {
	stored, masks := t.RGB(Albedo), t.RGB(TeamMasks)
	for c := range albedo {
		albedo[c] = textures.LinearOfByte[stored[c]]
		if *masks != [3]uint8{255} {
			base := textures.Sqrt(albedo[c]) * unit(masks[0])
			primary := textures.Sqrt(team.Primary[c]) * unit(masks[1])
			secondary := textures.Sqrt(team.Secondary[c]) * unit(masks[2])
			root := min(base+primary+secondary, 1)
			albedo[c] = root * root
		}
	}
	albedo.move(&team.Primary, t.Value(Faction))
}

// ClearOxide is the AgedColor from which the oxide is a film and has no colour.
const ClearOxide = 0.75

func (s *Surface) age(oxide uint8, age, filmMicrons float32) {
	if unit(oxide) < ClearOxide {
		s.Albedo.move(&oxideColors[oxide], age)
		s.moveOptics(0, 0, s.Gloss, s.Smoothness, 0, age)
	} else {
		s.moveOptics(min(2*s.MSpec, 1), 1, s.Gloss, s.Smoothness, filmMicrons, age)
	}
}

// oxideColors are tarnish at an AgedColor of 0, red rust at 0.25, orange rust at 0.5 and verdigris at 0.625.
var oxideColors = func() (colors [256]RGB) {
	for i := range colors {
		agedColor := unit(uint8(i))
		colors[i] = Grey(0.02).
			Mix(RGB{0.16, 0.035, 0.018}, textures.Saturate(4*agedColor)).
			Mix(RGB{0.42, 0.14, 0.03}, textures.Saturate(4*agedColor-1)).
			Mix(RGB{0.13, 0.36, 0.28}, textures.Saturate(8*agedColor-4))
	}
	return colors
}()

// OxideColor is the colour that an AgedColor stands for, unless that is a clear film.
func OxideColor(agedColor uint8) (color RGB, coloured bool) {
	return oxideColors[agedColor], unit(agedColor) < ClearOxide
}

// WearThreshold is the wear at which a point turns. It is lowest in creases and where Ageing is painted.
func WearThreshold(noise, occlusion, ageing float32, dead bool) float32 {
	if dead {
		return 0.5 + noise
	}
	return max((0.25+noise)*occlusion*(1-ageing), 1.0/255)
}
