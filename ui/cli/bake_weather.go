package cli

import (
	"context"
	"fmt"

	"patina/materials/layers"
	"patina/stack"
	"patina/stack/bake"
	"patina/stack/composite"
	"patina/textures"
)

// weatherKey asks for the weathering simulation's texture.
const weatherKey = "weather"

func (c *bakeCommand) weather(
	ctx context.Context, doc *stack.Document, options bake.Options, progress stack.Progress,
) (results []bake.Result, _ error) {
	doc = doc.Clone()
	for _, assignment := range c.Set {
		edit, err := parseAssignment(assignment)
		if err != nil {
			return nil, err
		}
		edit(doc)
	}
	// Masks decide where each substance lies, and may read baked maps. The objects' layers play no part.
	for i := range doc.Objects {
		doc.Objects[i].Layers = nil
	}
	doc, err := bake.Missing(ctx, doc, progress.Between(0, 0.1), nil)
	if err != nil {
		return nil, err
	}
	pictures, err := composite.Simulate(ctx, doc, options.Size, progress.Between(0.1, 1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Model, err)
	}
	for _, picture := range pictures {
		results = append(results, bake.Result{Pictures: map[layers.Map]textures.Image{weatherKey: picture}})
	}
	return results, nil
}
