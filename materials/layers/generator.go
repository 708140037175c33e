package layers

import (
	"errors"
	"fmt"
	"slices"

	"patina/materials/textfile"
)

// Generator is a mask that finds where something happens to a model, from its shape and the causes of its weathering.
type Generator struct {
	Kind string `json:"kind"`
	// Amount runs from none at 0 to most of the model at 1.
	Amount float32 `json:"amount"`
	// Breakup is how far grunge frays it, from 0 to 1.
	Breakup float32 `json:"breakup"`
	// Softness blurs its border, from 0 to 1.
	Softness float32 `json:"softness"`
	// Scale makes the grunge finer above 1.
	Scale float32 `json:"scale"`
	Seed  int     `json:"seed,omitzero"`
}

// The kinds of generator.
const (
	EdgeWear = "edge_wear"
	Dirt     = "dirt"
	Dust     = "dust"
	Leaks    = "leaks"
	Sun      = "sun"
)

// GeneratorKind describes one of them.
type GeneratorKind struct {
	Label, Tip string
	// Usual is how it starts.
	Usual Generator
	// Causes are the maps that it reads, after PlaceMap and WorldNormalMap.
	Causes []Map
}

// GeneratorKinds lists them in menu order.
var GeneratorKinds = []GeneratorKind{
	{"Edge wear", "Chips and scuffs on edges and corners that stand out.",
		Generator{EdgeWear, 0.5, 0.6, 0.05, 1, 0}, []Map{CurvatureMap, EdgesMap, HollowsMap}},
	{"Dirt", "Gathers in creases and hollows, and splashes up from the ground.",
		Generator{Dirt, 0.5, 0.6, 0.6, 1, 0}, []Map{CurvatureMap, CreasesMap, HollowsMap, DampMap}},
	{"Dust", "Settles on what faces up, most of all where rain does not reach.",
		Generator{Dust, 0.5, 0.5, 0.8, 1, 0}, []Map{CurvatureMap, CreasesMap, RainMap}},
	{"Leaks", "Runs down from ledges and rims, as water does.",
		Generator{Leaks, 0.5, 0.6, 0.6, 1, 0}, []Map{RunoffMap}},
	{"Sun", "Lies where the sun reaches most, for fading and chalking.",
		Generator{Sun, 0.5, 0.4, 0.9, 1, 0}, []Map{SunMap}},
}

// Info describes the generator's kind, which must be one of GeneratorKinds.
func (g Generator) Info() *GeneratorKind { return &GeneratorKinds[kindIndex(g.Kind)] }

func kindIndex(kind string) int {
	return slices.IndexFunc(GeneratorKinds, func(k GeneratorKind) bool { return k.Usual.Kind == kind })
}

// UnmarshalJSON gives whatever a file leaves out its kind's usual value.
func (g *Generator) UnmarshalJSON(data []byte) error {
	type fields Generator
	if err := textfile.Strict(data, (*fields)(g)); err != nil {
		return err
	}
	if kindIndex(g.Kind) < 0 {
		return fmt.Errorf("there is no generator called %q", g.Kind)
	}
	*g = g.Info().Usual
	_ = textfile.Strict(data, (*fields)(g)) // it has just been read
	if min(g.Amount, g.Breakup, g.Softness) < 0 || max(g.Amount, g.Breakup, g.Softness) > 1 || g.Scale < 0.1 || g.Scale > 16 {
		return errors.New("a generator's amount, breakup and softness run from 0 to 1, and its scale from 0.1 to 16")
	}
	return nil
}
