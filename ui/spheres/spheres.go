// Package spheres draws a material on small spheres, across the range of Smoothness, Gloss and Purity.
// It uses the shading model in Go, so it needs no OpenGL and never holds up the viewport.
package spheres

import (
	"context"
	"image"
	"slices"

	"patina/materials"
	"patina/stack"
	"patina/textures/mips"
)

// Channels are those that get a strip.
var Channels = []materials.Channel{materials.Smoothness, materials.Gloss, materials.Purity}

// Subject is all that decides a material's strips.
type Subject struct {
	textures  stack.Textures
	constants materials.Constants
	shader    materials.Shader
	// filmed is set if a clear oxide has grown on it, which is a coat.
	filmed bool
	side   int
}

// SubjectOf is one of a composite's materials, on spheres so many pixels wide.
func SubjectOf(c *stack.Composite, material, side int) Subject {
	doc := c.Document
	m := &doc.Materials[material]
	s := Subject{textures: c.Materials[material], constants: m.Constants, shader: m.Shader, side: side}
	ages := func(part int) bool {
		return !c.Of(doc.Parts[part].Sheet(materials.ObjectUV)).IsNeutral(materials.ZonesMap)
	}
	clear := s.textures[materials.AlbedoMap].At(0, 0)[materials.AgedColor.Info().First] >= mips.CodeSplit
	s.filmed = clear && m.AgeingStrength > 0 && slices.ContainsFunc(doc.PartsOf(stack.MaterialID(material)), ages)
	return s
}

// Strips has a picture for each example of each of Channels.
type Strips struct {
	pictures map[materials.Channel][]*image.RGBA
	shader   materials.Shader
	// hasCoat, bends and hasMetal say whether Purity, Gloss and MSpec are anywhere high enough to see.
	hasCoat, bends, hasMetal bool
}

// Of is in the order of the channel's examples.
func (s *Strips) Of(c materials.Channel) []*image.RGBA { return s.pictures[c] }

// WhyNoEffect says what would give a channel an effect on this material, or is empty if it has one.
func (s *Strips) WhyNoEffect(c materials.Channel) string {
	reflects := s.hasMetal || s.hasCoat && s.bends
	switch {
	case s.shader == materials.Fire:
		return "No effect on fire, which is never lit."
	case c == materials.Gloss && !s.hasCoat:
		return "No effect without a coat. Raise Purity."
	case c == materials.Purity && !s.bends && s.shader != materials.Glass:
		return "No effect at IOR 1. Raise Gloss."
	case c == materials.Smoothness && !reflects && s.hasCoat:
		return "Nothing reflects. Raise Gloss or MSpec."
	case c == materials.Smoothness && !reflects:
		return "Nothing reflects. Raise Purity or MSpec."
	}
	return ""
}

// Draw shades every sphere.
func Draw(ctx context.Context, subject Subject, _ stack.Progress) (*Strips, error) {
	const faintest, lowestGloss = 10, 6 // of 255; under these a coat reflects less than a fifth of a percent
	ball := newBall(subject)
	strips := &Strips{
		pictures: map[materials.Channel][]*image.RGBA{},
		shader:   subject.shader,
		hasCoat:  subject.filmed || subject.textures.Highest(materials.Purity) > faintest,
		bends:    subject.textures.Highest(materials.Gloss) > lowestGloss,
		hasMetal: subject.textures.Highest(materials.MSpec) > faintest,
	}
	for _, c := range Channels {
		for _, example := range c.Examples() {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			strips.pictures[c] = append(strips.pictures[c], ball.draw(c, example.Value))
		}
	}
	return strips, nil
}
