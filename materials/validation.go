package materials

import "patina/textures"

// The limits of real surfaces, as linear luminance. Each has half a level of
// slack, since a colour that lies on a limit is rounded when it is stored.
var (
	darkestPigment   = textures.ToLinear(29.5 / 255)
	brightestPigment = textures.ToLinear(240.5 / 255)
	darkestMetal     = textures.ToLinear(154.5 / 255)
)

const (
	lowestIOR, highestIOR = 1.28, 2.45
	// faintestCoat is the Purity under which Gloss makes no visible difference.
	faintestCoat = 0.05
	// faintestMetal is more MSpec than JPEG and DXT leave in a map that should have none.
	faintestMetal = 0.1
	// reservedOxide is how near ClearOxide an AgedColor may not come: halfway to green.
	reservedOxide = 0.0625
	// visibleSmoothness is the least rise that anyone could see on a rough surface.
	visibleSmoothness = 0.05
	// shinySmoothness is where a highlight becomes a distinct spot: a roughness of about 0.5.
	shinySmoothness = 0.65
)

// FaultsOf judges one texel of a material's albedo and optics.
func (p *Properties) FaultsOf(albedo, optics [4]uint8) Faults {
	if p.Shader == Fire {
		return 0 // it is never lit
	}
	made := Swatch{
		Albedo: FromSRGB(albedo[0], albedo[1], albedo[2]),
		MSpec:  unit(optics[0]), Purity: unit(optics[1]), Gloss: unit(optics[2]), Smoothness: unit(optics[3]),
	}
	ior := IOR(made.Gloss)
	oxide := unit(albedo[3])
	coatFaults := UnlikelyIOR.If(made.Purity > faintestCoat && (ior < lowestIOR || ior > highestIOR)) |
		ReservedOxide.If(oxide > ClearOxide-reservedOxide && oxide < ClearOxide+reservedOxide)
	smoother := func(later *Swatch) bool { return (later.Smoothness-made.Smoothness)*later.Cover > visibleSmoothness }
	// Weathering reads only the swatches that the artist has chosen, and dulls the rest by itself.
	if p.Decay == WeatheredDecay {
		return p.colorFaults(made) | coatFaults |
			SmoothDecayed.If(p.Chosen.Decayed && smoother(&p.Decayed)) |
			SmoothDead.If(p.Chosen.Dead && smoother(&p.Dead)) |
			SmoothMottle.If(p.Chosen.Mottle && smoother(&p.Mottle)) |
			ShinyDead.If(p.Chosen.Dead && !smoother(&p.Dead) && shines(made, &p.Dead))
	}
	shinyWhenDead := !smoother(&p.Dead) && shines(made, &p.Dead) || !smoother(&p.Mottle) && shines(made, &p.Decayed, &p.Mottle)
	return p.colorFaults(made) | coatFaults |
		SmoothDecayed.If(smoother(&p.Decayed)) | SmoothDead.If(smoother(&p.Dead)) | SmoothMottle.If(smoother(&p.Mottle)) |
		ShinyDead.If(shinyWhenDead)
}

// shines reports whether a surface still shows a sharp highlight under some later versions.
func shines(s Swatch, versions ...*Swatch) bool {
	reflects := max(s.Purity, s.MSpec)
	for _, later := range versions {
		s.Smoothness = textures.Mix(s.Smoothness, later.Smoothness, later.Cover)
		reflects = textures.Mix(reflects, max(later.Purity, later.MSpec), later.Cover)
	}
	return s.Smoothness > shinySmoothness && reflects > 2*faintestCoat
}

// colorFaults blends the limits by MSpec, so that the soft edge between a
// sound metal and a sound paint is sound too.
func (p *Properties) colorFaults(made Swatch) Faults {
	if p.Shader == Glass {
		return 0 // its albedo is a tint, which may be anything
	}
	seen := made.Seen().Luminance()
	dark := seen < textures.Mix(darkestPigment, darkestMetal, textures.Saturate((made.MSpec-faintestMetal)/(1-faintestMetal)))
	metal := made.MSpec >= 0.5 || seen >= darkestPigment
	return TooDark.If(dark && !metal) | DarkMetal.If(dark && metal) |
		TooBright.If(made.MSpec < 1 && seen > textures.Mix(brightestPigment, 1.001, made.MSpec))
}

// NormalFaults judges one texel of forms.
func NormalFaults(forms [4]uint8) Faults { return InwardNormal.If(forms[2] < 127) }

// LeansLikeSRGB judges the mean red and green of a normal map, from 0 to 255.
// Bumps cancel out at 128, which the sRGB curve moves to 188 or, backwards, to 55.
func LeansLikeSRGB(red, green float32) bool { return min(red, green) > 158 || max(red, green) < 92 }

func unit(v uint8) float32 { return float32(v) * (1.0 / 255) }
