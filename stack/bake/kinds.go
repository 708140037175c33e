package bake

import (
	"context"

	"patina/assets"
	"patina/materials/layers"
	"patina/stack"
)

// Kind is one thing that can be baked. The dialog and the command line both list them from Kinds.
type Kind struct {
	// Key is what the command line calls it.
	Key, Label, About string
	// Map is the sheet's map that it makes. If that is empty it makes an object's layer of this Role.
	Map  layers.Map
	Role layers.Role
	// Rays says that it heeds Samples and Distance, and Sky that it heeds Uniform and Ground.
	Rays, Sky bool
}

// Kinds lists them in menu order.
var Kinds = []Kind{
	{Key: "ao", Label: "Occlusion", Map: layers.OcclusionMap, Rays: true, Sky: true,
		About: "How much open sky each point sees. Wear and grime start where it is dark."},
	{Key: "curvature", Label: "Curvature", Map: layers.CurvatureMap,
		About: "Light on edges and dark in cavities, for the masks of those names."},
	{Key: "thickness", Label: "Thickness", Map: layers.ThicknessMap, Rays: true,
		About: "Dark where the model is thin, such as ears, leaves and blades."},
	{Key: "position", Label: "Position", Map: layers.PositionMap,
		About: "Where each point lies within the model's box, for the height mask."},
	{Key: "world_normal", Label: "World normal", Map: layers.WorldNormalMap,
		About: "Which way each point faces, for the facing-up mask."},
	{Key: "part", Label: "Part ID", Map: layers.PartMap,
		About: "Which part each texel belongs to, for masks that choose parts."},
	{Key: "glow", Label: layers.GlowRole.Name(), Role: layers.GlowRole, Rays: true,
		About: "The light that glowing parts throw on the selected object, as a layer that adds to its Emission."},
	{Key: "normal", Label: layers.HighPolyRole.Name(), Role: layers.HighPolyRole, Rays: true,
		About: "The normals and height of a finer model, as a layer of the selected object."},
}

// NeedsHighPoly reports whether the kind reads a second, finer model.
func (k *Kind) NeedsHighPoly() bool { return k.Role == layers.HighPolyRole }

// Request is all that a bake of any kind needs.
type Request struct {
	Document *stack.Document
	// Sheet must be an object's for a kind that makes a layer.
	Sheet    stack.SheetID
	Options  Options
	HighPoly *assets.Model
}

// Run bakes the kind.
func (k *Kind) Run(ctx context.Context, r Request, progress stack.Progress, refine Refine) (Result, error) {
	switch k.Role {
	case layers.GlowRole:
		return Glow(ctx, r.Document, r.Sheet.Index, r.Options, progress, refine)
	case layers.HighPolyRole:
		return HighPoly(ctx, r.Document, r.Sheet.Index, r.HighPoly, r.Options, progress, refine)
	}
	return Map(ctx, r.Document, r.Sheet, k.Map, r.Options, progress, refine)
}
