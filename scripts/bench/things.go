//go:build linux

package main

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures/noise"
)

// thingsSide stays the same while the number of things grows.
const thingsSide = 512

// town is an OBJ of bevelled blocks with no UVs, and a material for every five.
func (s size) town(rng *rand.Rand) (text []byte) {
	across := int(math.Sqrt(float64(s.things)))
	first := uint32(1)
	for i := range s.things {
		block := shapes.Beam(0.5+rng.Float32(), 0.5+3*rng.Float32(), 0.5+rng.Float32(), 0.1)
		part := shapes.Assemble(shapes.Part{Shape: block.Turn(90*rng.Float32()).Move(float32(i%across*2), 0, float32(i/across*2))}).Parts[0]
		text = fmt.Appendf(text, "o House %d\nusemtl Wall %d\n", i, i/5)
		for _, v := range part.Vertices {
			text = fmt.Appendf(text, "v %f %f %f\n", v.Position[0], v.Position[1], v.Position[2])
		}
		for face := range slices.Chunk(part.Indices, 3) {
			text = fmt.Appendf(text, "f %d %d %d\n", first+face[0], first+face[1], first+face[2])
		}
		first += uint32(len(part.Vertices))
	}
	return text
}

// layered is a cube under many sublayers, each with a mask of its own.
func (s size) layered(rng *rand.Rand) *stack.Document {
	doc := stack.New("Layers", shapes.Cube())
	for i := range s.things {
		sublayer := layers.New(fmt.Sprint("Sublayer ", i), layers.Channels{
			materials.Albedo:     layers.Flat(rng.Float32()),
			materials.Smoothness: layers.Flat(rng.Float32()),
		})
		sublayer.Masks = []layers.Mask{{Opacity: 1, Source: layers.Source{Pattern: noise.Pattern{Kind: "speckle", Seed: rng.Int()}}}}
		doc.Materials[0].Layers = append(doc.Materials[0].Layers, sublayer)
	}
	return baked(doc, thingsSide)
}
