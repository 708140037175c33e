package bake

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials/layers"
	"patina/stack"
	"patina/textures"
)

// Maps lists what Map can bake, in menu order.
var Maps = []layers.Map{
	layers.OcclusionMap, layers.CurvatureMap, layers.ThicknessMap, layers.PositionMap, layers.WorldNormalMap, layers.PartMap,
}

// draftStamp fits no document, so a map that was saved or cancelled half-way is baked again.
const draftStamp = "draft"

// Map bakes one map of a sheet, in that sheet's UV set.
func Map(
	ctx context.Context, doc *stack.Document, id stack.SheetID, name layers.Map, options Options, progress stack.Progress, refine Refine,
) (Result, error) {
	if err := options.Check(); err != nil {
		return Result{}, err
	}
	if !slices.Contains(Maps, name) {
		return Result{}, fmt.Errorf("the map %q is not one of %q", name, Maps)
	}
	b := newWorld(ctx, doc).mapBaker(ctx, id, name, options, "")
	if err := b.firstDraft(ctx, refine); err != nil {
		return Result{}, err
	}
	return b.run(ctx, progress, refine)
}

func (w *world) mapBaker(ctx context.Context, id stack.SheetID, name layers.Map, options Options, stamp string) *baker {
	b := w.newBaker(id, options)
	b.picture = (*field).image
	b.store = func(img textures.Image, draft bool) func(*stack.Sheet) {
		if draft {
			return storeMap(name, img, draftStamp)
		}
		return storeMap(name, img, stamp)
	}
	if byPart := inherited(w.doc, id, name); byPart != nil && stamp != "" {
		b.measure = w.copyOf(byPart)
		return b
	}
	switch name {
	case layers.OcclusionMap:
		b.measure = w.occlusion(options)
	case layers.CurvatureMap:
		width := cmp.Or(options.EdgeWidth, options.Distance)
		b.measure = measure{components: 1, probe: func(lattice, int) probe { return b.newCurvature(b.readBumps(ctx), width).at }}
	case layers.ThicknessMap:
		b.measure = w.thickness(options)
	case layers.PositionMap:
		b.measure = w.position(w.bounds.Size())
	case layers.PlaceMap:
		b.measure = w.position(mgl32.Vec3{w.size, w.size, w.size})
	case layers.WorldNormalMap:
		b.measure = w.worldNormal()
	case layers.VertexColorMap:
		b.measure = w.vertexColor()
	case layers.PartMap:
		b.measure = partNumber()
		b.picture = func(f *field) textures.Image { return textures.Convert[uint8](f.image()) }
	default:
		b.measure = w.cause(name)
	}
	return b
}

// storeMap returns the edit that gives a sheet a map. One with no stamp is the artist's.
func storeMap(name layers.Map, img textures.Image, stamp string) func(*stack.Sheet) {
	picture := &layers.Picture{Name: string(name), Image: img, Stamp: stamp}
	if stamp == "" {
		picture.Digest = digestOf(img)
	}
	return func(sheet *stack.Sheet) {
		if sheet.Maps == nil {
			sheet.Maps = map[layers.Map]*layers.Picture{}
		}
		sheet.Maps[name] = picture
	}
}
