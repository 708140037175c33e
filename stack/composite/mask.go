package composite

import (
	"context"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures"
)

// Masks composites some masks alone, on one of a document's sheets. Red is 255 where they
// let a layer show. With preview it may come out small, as in Preview. Give masks a
// Compositor of their own, since it remembers one result for each sheet.
func (c *Compositor) Masks(
	ctx context.Context, doc *stack.Document, id stack.SheetID, masks []layers.Mask, preview bool,
) (*textures.Tiled, error) {
	red := materials.MSpec
	if id.Set == materials.ObjectUV {
		red = materials.Faction
	}
	alone := describe(doc, id)
	alone.layers = layers.Stencil(red, masks...)
	results := c.keepOnly(doc, []stack.SheetID{id})[0]
	var made stack.Textures
	_, err := results.draw(ctx, []materials.Texture{red.Info().Texture}, alone, preview, &made)
	return made[red.Info().Texture], err
}
