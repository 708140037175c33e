package baking

import (
	"context"

	"patina/materials/layers"
	"patina/stack"
	"patina/stack/bake"
	"patina/stack/importers"
)

// kind is one thing that can be baked, with the options that matter to it.
type kind struct {
	label, about string
	// baked is its map, or empty if it makes a layer.
	baked               layers.Map
	rays, sky, highPoly bool
}

var kinds = []kind{
	{label: "Occlusion", baked: layers.OcclusionMap, rays: true, sky: true,
		about: "How much open sky each point sees. Wear and grime start where it is dark."},
	{label: "Curvature", baked: layers.CurvatureMap, about: "Light on edges and dark in cavities, for the masks of those names."},
	{label: "Thickness", baked: layers.ThicknessMap, rays: true, about: "Dark where the model is thin, such as ears, leaves and blades."},
	{label: "Position", baked: layers.PositionMap, about: "Where each point lies within the model's box, for the height mask."},
	{label: "World normal", baked: layers.WorldNormalMap, about: "Which way each point faces, for the facing-up mask."},
	{label: "Part ID", baked: layers.PartMap, about: "Which part each texel belongs to, for masks that choose parts."},
	{label: "Self-illumination", rays: true,
		about: "The light that glowing parts throw on the selected object, as a layer that adds to its Emission."},
	{label: "High-poly detail", rays: true, highPoly: true,
		about: "The normals and height of a finer model, as a layer of the selected object."},
}

// request is all that a bake needs, fixed when it begins.
type request struct {
	doc     *stack.Document
	sheet   stack.SheetID
	options bake.Options
	high    string
}

func (k *kind) run(ctx context.Context, r request, progress stack.Progress, refine bake.Refine) (bake.Result, error) {
	switch {
	case k.baked != "":
		return bake.Map(ctx, r.doc, r.sheet, k.baked, r.options, progress, refine)
	case !k.highPoly:
		return bake.Glow(ctx, r.doc, r.sheet.Index, r.options, progress, refine)
	}
	high, _, err := importers.Open(ctx, r.high)
	if err != nil {
		return bake.Result{}, err
	}
	return bake.HighPoly(ctx, r.doc, r.sheet.Index, high.Model, r.options, progress, refine)
}
