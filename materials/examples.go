package materials

import (
	"cmp"
	"slices"

	"patina/textures"
)

// Example is a real thing that an artist knows, at its place on a channel's slider.
type Example struct {
	Name  string
	Value float32
}

var examples = map[Channel][]Example{
	Smoothness: {{"chalk", 0.05}, {"paper", 0.35}, {"leather", 0.6}, {"satin", 0.78}, {"varnish", 0.95}, {"mirror", 1}},
	Gloss: {
		{"air", 0}, {"water", GlossOfIOR(1.33)}, {"glass", GlossOfIOR(1.5)},
		{"ruby", GlossOfIOR(1.77)}, {"diamond", GlossOfIOR(2.42)}, {"silicon", GlossOfIOR(4)},
	},
	Purity: {{"clay", 0}, {"stone", 0.2}, {"wood", 0.35}, {"plastic", 0.5}, {"wax", 0.75}, {"lacquer", 1}},
}

// Examples run from the lowest value up. Most channels have none.
func (c Channel) Examples() []Example { return examples[c] }

// NearestExample needs a channel that has examples.
func (c Channel) NearestExample(value float32) Example {
	return slices.MinFunc(c.Examples(), func(a, b Example) int {
		return cmp.Compare(textures.Abs(a.Value-value), textures.Abs(b.Value-value))
	})
}
