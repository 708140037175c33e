package importers

import (
	"patina/assets"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures"
)

// The stack has no sheen and only one coat. What follows makes the nearest thing to each, as a layer that the artist can edit.

// sheenShare is about how much of the light a cloth's nap returns, over all directions.
const sheenShare = 0.25

func (im *importer) addSheen(m *stack.Material, s *assets.SourceMaterial) {
	if brightest(s.Sheen.Factor) <= 0 {
		return
	}
	in := s.Sheen
	in.Factor = in.Factor.Mul(sheenShare)
	sheen := layers.New("Sheen", layers.Channels{materials.Albedo: im.source(in, m.Tiling)})
	sheen.Blend = layers.Screen
	m.Layers = append(m.Layers, sheen)
	im.note("The sheen of %s became a layer that adds its colour.", m.Name)
}

// addClearCoat lets a second coat take the place of the first, since the outer highlight is the one that is seen.
func (im *importer) addClearCoat(m *stack.Material, s *assets.SourceMaterial) {
	if s.Coat.Factor[0] <= 0 {
		return
	}
	coat := layers.New("Clear coat", layers.Channels{
		materials.Gloss:      layers.Flat(materials.GlossOfIOR(max(s.IOR, 1.5))),
		materials.Smoothness: im.smoothness(&assets.SourceMaterial{Roughness: s.CoatRoughness}, m.Tiling),
	})
	if m.Shader != materials.Glass { // where Purity is the light that passes
		coat.Set(materials.Purity, layers.Flat(1))
	}
	if s.Coat.Image != nil {
		coat.Masks = []layers.Mask{layers.NewMask("Clear coat map", im.source(s.Coat, m.Tiling))}
	} else {
		coat.Opacity = textures.Saturate(s.Coat.Factor[0])
	}
	m.Layers = append(m.Layers, coat)
	im.note("The clear coat of %s became a layer that sets its Purity, Gloss and Smoothness.", m.Name)
}

// gloss is the coat's index of refraction, which a map may lower.
func (im *importer) gloss(s *assets.SourceMaterial, sheet materials.Transform) layers.Source {
	if s.ReflectionMap.Image == nil {
		return layers.Flat(materials.GlossOfIOR(s.IOR))
	}
	amplitude := (s.IOR - 1) / (s.IOR + 1)
	source := im.source(s.ReflectionMap, sheet)
	source.Ramp = glossRamp(amplitude * amplitude)
	return source
}

// filmInputs say where an iridescent film lies and how thick it is.
type filmInputs struct {
	thickness, cover assets.Input
	// thinnest is the share of the whole thickness at which the map starts.
	thinnest float32
}

// addFilm uses Ageing, which for a clear oxide is its share of the material's film thickness.
func (im *importer) addFilm(object *stack.Object, film filmInputs, move transfer) {
	carried := func(in assets.Input) layers.Source {
		return im.source(im.carry(in, move, carryData), materials.Transform{})
	}
	thickness := layers.Flat(1)
	if film.thickness.Image != nil {
		thickness = carried(film.thickness)
		thickness.Ramp = greys(film.thinnest, 1)
	}
	object.Fill(materials.Ageing, thickness)
	if film.cover.Image != nil {
		cover := layers.New("Iridescence", layers.Channels{materials.Ageing: carried(film.cover)})
		cover.Blend = layers.Multiply
		object.Layers = append(object.Layers, cover)
	}
}
