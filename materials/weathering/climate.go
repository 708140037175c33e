package weathering

import (
	"cmp"

	"patina/materials"
)

// Climate is what a model is left out in. Its amounts run from 0 to 1.
type Climate struct {
	Name string `json:"name"`

	Rain float32 `json:"rain"`
	Wind float32 `json:"wind"`
	// WindFrom is the side that the wind blows on, in degrees from +Z toward +X.
	WindFrom float32 `json:"wind_from"`
	Sun      float32 `json:"sun"`
	Damp     float32 `json:"damp"`
	Salt     float32 `json:"salt"`
	Soot     float32 `json:"soot"`
	// Sand is whatever drifts and settles: sand, snow or house dust. It has the colour of growth.
	Sand     float32 `json:"sand"`
	Handling float32 `json:"handling"`
	// Damage is scorches, dents and blood.
	Damage float32 `json:"damage"`

	GrimeColor  materials.RGB `json:"grime_color"`
	DustColor   materials.RGB `json:"dust_color"`
	GrowthColor materials.RGB `json:"growth_color"`
}

// DefaultClimate is the temperate one.
func DefaultClimate() Climate { return *Find(Climates(), "temperate") }

// Title is the climate's name.
func (c Climate) Title() string { return c.Name }

// Check refuses numbers that are out of range.
func (c Climate) Check() error {
	return cmp.Or(
		checkRange("wind_from", c.WindFrom, -360, 360),
		checkShares(map[string]float32{
			"rain": c.Rain, "wind": c.Wind, "sun": c.Sun, "damp": c.Damp, "salt": c.Salt,
			"soot": c.Soot, "sand": c.Sand, "handling": c.Handling, "damage": c.Damage,
		}))
}

// Bleach is how far the climate's sun takes the colour out of things.
func (c Climate) Bleach() float32 { return min(0.9*c.Sun+0.15*c.Salt, 0.9) }

// Blood is the colour of the stains that damage leaves.
var Blood = materials.RGB{0.11, 0.006, 0.004}
