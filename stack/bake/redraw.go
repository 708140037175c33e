package bake

import (
	"context"

	"patina/assets/raster"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures"
)

// Redraw makes a picture of a unique material again, from the tiling one that it stands for, on the model as it is now.
func Redraw(ctx context.Context, doc *stack.Document, material int, old, tiling *layers.Picture) *layers.Picture {
	recipe := old.Redrawn
	parts := doc.PartsOf(stack.MaterialID(material))
	width, height := old.Image.Size()
	into := raster.New(doc.Model, parts, materialSet, width, height)
	r := &resampler{
		ctx: ctx, from: doc.Model, into: into,
		material: &stack.Material{},
		padding:  textures.NewPadding(width, height, into.Coverage(), textures.Everywhere),
	}
	r.material.Clamp = recipe.Clamp
	if recipe.OnFormerUVs {
		r.from = doc.Model.WithFormerUVs(parts)
	}
	source := recipe.Source
	source.Picture = tiling
	picture := new(*old)
	picture.File = nil
	if made := r.redraw(source, recipe.Channel, recipe.Place); made != nil {
		picture.Image = made.Image
	}
	return picture
}
