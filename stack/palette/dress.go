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

// Dresser follows a document through its edits, and bakes its model again only
// when that would change it. The zero value is ready, for one goroutine.
type Dresser struct {
	measured *stack.Composite
	corners  Corners
	rows     []int
	height   int
	model    *assets.Model
	look     *presets.Look
	palette  *presets.Palette
}

// Preview is Dress if the document asks to be shown in its look, and else changes nothing.
func (d *Dresser) Preview(ctx context.Context, c *stack.Composite) (*stack.Composite, error) {
	if look := c.Document.Styling.Active(); look != nil {
		return d.Dress(ctx, c, look)
	}
	return c, nil
}

// Dress returns a composite that is drawn from a look's palette. Its document's
// model is baked for the look, and its materials hold the look's colours.
func (d *Dresser) Dress(ctx context.Context, c *stack.Composite, look *presets.Look) (*stack.Composite, error) {
	if !measuresAlike(c, d.measured) {
		corners, err := Measure(ctx, c)
		if err != nil {
			return nil, err
		}
		d.corners, d.model = corners, nil
	}
	d.measured = c
	if rows := Rows(c.Document, look); d.model == nil || d.height != look.PaletteHeight() || !slices.Equal(rows, d.rows) {
		d.model, d.rows, d.height = d.corners.Model(c.Document.Model, look, rows), rows, look.PaletteHeight()
	}
	if look != d.look {
		d.look, d.palette = look, new(look.Palette())
	}
	dressed := *c
	dressed.Document, dressed.Palette = c.Document.Clone(), d.palette
	dressed.Document.Model = d.model
	dressed.Document.Stage.Plane.On = false
	for i := range dressed.Document.Materials {
		m := &dressed.Document.Materials[i]
		m.Shader, m.GrimeColor, m.DustColor, m.EmissionMax = materials.Solid, look.GrimeColor, look.DustColor, look.EmissionMax
	}
	return &dressed, nil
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
