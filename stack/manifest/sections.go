package manifest

import (
	"fmt"
	"slices"
	"strings"

	"patina/materials"
)

// Material is materials.Properties as engines read it, with the shading model's constants in a block of their own.
// A new constant needs nothing here. Any other new property needs a key, which a test checks.
type Material struct {
	Shader        materials.Shader    `json:"shader"`
	Tiling        materials.Transform `json:"tiling"`
	ReliefTiling  materials.Transform `json:"relief_tiling"`
	Clamp         [2]bool             `json:"clamp"`
	OneSided      bool                `json:"one_sided,omitzero"`
	ParallaxDepth float32             `json:"parallax_depth"`
	WearScale     float32             `json:"wear_scale"`
	Translucency  float32             `json:"translucency"`
	Sparkle       float32             `json:"sparkle,omitzero"`
	Flames        float32             `json:"flames"`
	Constants     materials.Constants `json:"material"`

	Decay      materials.Decay  `json:"decay"`
	StainColor materials.RGB    `json:"stain_color"`
	Chosen     materials.Chosen `json:"chosen,omitzero"`
	// Weathering is what a shader takes for weathered decay. It follows from the climate and the keys above.
	Weathering *materials.Weathering `json:"weathering,omitempty"`
}

// MaterialOf spells out repeats of 1, which a document leaves at zero.
func MaterialOf(p materials.Properties) *Material {
	p.Tiling.Repeat = p.Tiling.Scale()
	p.ReliefTiling.Repeat = p.ReliefTiling.Scale()
	return &Material{
		Shader: p.Shader, Tiling: p.Tiling, ReliefTiling: p.ReliefTiling, Clamp: p.Clamp, OneSided: p.OneSided,
		ParallaxDepth: p.ParallaxDepth, WearScale: p.WearScale, Translucency: p.Translucency,
		Sparkle: p.Sparkle, Flames: p.Flames, Constants: p.Constants,
		Decay: p.Decay, StainColor: p.StainColor, Chosen: p.Chosen,
	}
}

// SetWeathering adds the constants of weathered decay, which are nil if it is flat. The stain's colour is
// fixed too, since a stack that is opened again has the stain but not the metal that it ran from.
func (m *Material) SetWeathering(w *materials.Weathering) {
	m.Weathering = w
	if w != nil {
		m.StainColor = w.StainColor
		m.Chosen.Stain = true
	}
}

// Properties inverts MaterialOf.
func (m *Material) Properties() materials.Properties {
	return materials.Properties{
		Shader: m.Shader, Tiling: m.Tiling, ReliefTiling: m.ReliefTiling, Clamp: m.Clamp, OneSided: m.OneSided,
		ParallaxDepth: m.ParallaxDepth, WearScale: m.WearScale, Translucency: m.Translucency,
		Sparkle: m.Sparkle, Flames: m.Flames, Constants: m.Constants,
		Decay: m.Decay, StainColor: m.StainColor, Chosen: m.Chosen,
	}
}

// NormalFormat is how forms is stored.
type NormalFormat int

// The normal formats. The zero value is the default.
const (
	PNG NormalFormat = iota
	BestFit
	DXT5nm
	BC5
	BC7
	// DXT is all four components as DXT5, or the normal alone as DXT1. It is coarse, and mainly for a budget to choose.
	DXT
)

var normalFormatNames = []string{"png", "best-fit", "dxt5nm", "bc5", "bc7", "dxt"}

func (f NormalFormat) String() string { return normalFormatNames[f] }

// DropsHeight reports whether the format has room for x and y alone.
func (f NormalFormat) DropsHeight() bool { return f == DXT5nm || f == BC5 }

// IsCompressed reports whether forms is a DDS.
func (f NormalFormat) IsCompressed() bool { return f != PNG && f != BestFit }

// MarshalText writes the format's name.
func (f NormalFormat) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText reads a format's name.
func (f *NormalFormat) UnmarshalText(name []byte) error {
	i := slices.Index(normalFormatNames, strings.ToLower(string(name)))
	if i < 0 {
		return fmt.Errorf("the normal format %q is not one of %s", name, strings.Join(normalFormatNames, ", "))
	}
	*f = NormalFormat(i)
	return nil
}
