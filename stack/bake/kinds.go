package bake

import (
	"context"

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
	// Rays says that it heeds Samples and Distance, Sky that it heeds Uniform and Ground, and Edges that it heeds EdgeWidth.
	Rays, Sky, Edges bool
}

// Kinds lists them in menu order.
var Kinds = []Kind{
	{Key: "all", Label: layers.HighPolyRole.Name(), Role: layers.HighPolyRole, Rays: true, Edges: true,
		About: "Normals, height, occlusion, curvature, thickness and ID from a finer model. Masks and decay follow them."},
	{Key: "ao", Label: "Occlusion", Map: layers.OcclusionMap, Rays: true, Sky: true,
		About: "How much open sky each point sees. Wear and grime start where it is dark."},
	{Key: "curvature", Label: "Curvature", Map: layers.CurvatureMap, Edges: true,
		About: "Light on edges and dark in cavities, with the detail of the normal map. Masks on edges follow it."},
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
}

// NeedsHighPoly reports whether the kind reads a second, finer model. HighPoly.Bake makes it.
func (k *Kind) NeedsHighPoly() bool { return k.Role == layers.HighPolyRole }

// Run bakes a kind that needs no high-poly. The sheet must be an object's for one that makes a layer.
func (k *Kind) Run(
	ctx context.Context, doc *stack.Document, id stack.SheetID, options Options, progress stack.Progress, refine Refine,
) (Result, error) {
	if k.Role == layers.GlowRole {
		return Glow(ctx, doc, id.Index, options, progress, refine)
	}
	return Map(ctx, doc, id, k.Map, options, progress, refine)
}
