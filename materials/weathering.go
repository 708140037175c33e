package materials

import (
	"fmt"
	"strings"
)

// Decay is a style of decay.
type Decay string

// The styles. The zero value is flat, which is all that format 1 had.
const (
	FlatDecay      Decay = ""
	WeatheredDecay Decay = "weathered"
)

// Decays lists the styles in menu order.
var Decays = []Decay{WeatheredDecay, FlatDecay}

func (d Decay) String() string {
	if d == FlatDecay {
		return "flat"
	}
	return string(d)
}

// MarshalText writes the style's name.
func (d Decay) MarshalText() ([]byte, error) { return []byte(d.String()), nil }

// UnmarshalText reads a style's name in any letter case.
func (d *Decay) UnmarshalText(name []byte) error {
	for _, style := range Decays {
		if strings.EqualFold(string(name), style.String()) {
			*d = style
			return nil
		}
	}
	return fmt.Errorf("the decay %q is not one of %q", name, Decays)
}

// Chosen marks the colours and swatches that the artist has set. Weathering takes all others from the climate and the substances.
type Chosen struct {
	Grime   bool `json:"grime,omitzero"`
	Dust    bool `json:"dust,omitzero"`
	Stain   bool `json:"stain,omitzero"`
	Decayed bool `json:"decayed,omitzero"`
	Dead    bool `json:"dead,omitzero"`
	Mottle  bool `json:"mottle,omitzero"`
}

// Weathering is the constants that weathered decay takes beside a material's texels.
type Weathering struct {
	GrimeColor  RGB `json:"grime_color"`
	DustColor   RGB `json:"dust_color"`
	StainColor  RGB `json:"stain_color"`
	GrowthColor RGB `json:"growth_color"`
	// Bleach is how far the sun takes the colour out of what is not metal.
	Bleach float32 `json:"bleach"`
	// Under lies under a break, Faded is what the surface fades to, and Growth grows on it. Each counts as far as its cover.
	Under  Swatch `json:"under"`
	Faded  Swatch `json:"faded"`
	Growth Swatch `json:"growth"`
}

// NeverBreaks is the onset that a full texel stands for. No wear reaches it.
const NeverBreaks = 2

// RustStain is the colour that rust dyes things.
var RustStain = RGB{0.34, 0.15, 0.028}

// WithChosen puts what the artist has set for a material over what its climate gives.
func (w Weathering) WithChosen(p *Properties) Weathering {
	take := func(chosen bool, color *RGB, own RGB) {
		if chosen {
			*color = own
		}
	}
	take(p.Chosen.Grime, &w.GrimeColor, p.GrimeColor)
	take(p.Chosen.Dust, &w.DustColor, p.DustColor)
	take(p.Chosen.Stain, &w.StainColor, p.StainColor)
	seen := func(chosen bool, s Swatch) Swatch {
		if !chosen {
			return Swatch{}
		}
		s.Albedo = s.Seen()
		return s
	}
	w.Under = seen(p.Chosen.Decayed, p.Decayed)
	w.Faded = seen(p.Chosen.Dead, p.Dead)
	w.Growth = seen(p.Chosen.Mottle, p.Mottle)
	return w
}

// AddWeathering fills the shader's Weathering struct of that name.
func (u Uniforms) AddWeathering(name string, w *Weathering) {
	u[name+".grime_color"] = w.GrimeColor
	u[name+".dust_color"] = w.DustColor
	u[name+".stain_color"] = w.StainColor
	u[name+".growth_color"] = w.GrowthColor
	u[name+".bleach"] = w.Bleach
	u.AddSwatch(name+".under", w.Under)
	u.AddSwatch(name+".faded", w.Faded)
	u.AddSwatch(name+".growth", w.Growth)
}
