package palette

import (
	"context"
	"slices"

	"patina/assets"
	"patina/materials"
	"patina/presets"
	"patina/stack"
	"patina/textures"
)

// Baked is a model made ready to draw from a look's palette, in place of any textures. It never changes.
type Baked struct {
	Look    *presets.Look
	Palette *presets.Palette
	// Model has the document's triangles, with the UVs that Corners.Model describes.
	Model *assets.Model
}

// Bake bakes a composite's model for a look, once.
func Bake(ctx context.Context, c *stack.Composite, look *presets.Look) (*Baked, error) {
	return new(Baker).Bake(ctx, c, look)
}

// Baker follows a document through its edits, and bakes its model again only
// when that would change it. The zero value is ready, for one goroutine.
type Baker struct {
	measured *stack.Composite
	corners  Corners
	rows     []int
	height   int
	baked    Baked
}

// Bake shares with the last result whatever has not changed.
func (b *Baker) Bake(ctx context.Context, c *stack.Composite, look *presets.Look) (*Baked, error) {
	if !measuresAlike(c, b.measured) {
		corners, err := Measure(ctx, c)
		if err != nil {
			return nil, err
		}
		b.corners = corners
		b.baked.Model = nil
	}
	b.measured = c

	rows := Rows(c.Document, look)
	if b.baked.Model == nil || b.height != look.PaletteHeight() || !slices.Equal(rows, b.rows) {
		b.baked.Model = b.corners.Model(c.Document.Model, look, rows)
		b.rows = rows
		b.height = look.PaletteHeight()
	}
	if look != b.baked.Look {
		b.baked.Look = look
		b.baked.Palette = new(look.Palette())
	}
	return new(b.baked), nil
}

// measuresAlike reports whether two composites agree in all that Measure reads.
func measuresAlike(a, b *stack.Composite) bool {
	if b == nil || a.Document.Model != b.Document.Model {
		return false
	}
	type inputs struct {
		light, zones *textures.Tiled
		wearScale    float32
	}
	of := func(c *stack.Composite, part int) inputs {
		material := c.Document.MaterialOn(part)
		return inputs{c.OfPart(part, materials.LightMap), c.OfPart(part, materials.ZonesMap), material.WearScale}
	}
	for part := range a.Document.Parts {
		if of(a, part) != of(b, part) {
			return false
		}
	}
	return true
}
