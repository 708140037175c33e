package bake

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures"
)

// IDSource says what gives a high-poly's ID map its colours.
type IDSource string

// The sources.
const (
	// AnyID is the first of the others that has more than one colour.
	AnyID          IDSource = ""
	IDFromColors   IDSource = "colors"
	IDFromMaterial IDSource = "materials"
	IDFromParts    IDSource = "parts"
)

// IDSources lists them in menu order.
var IDSources = []IDSource{AnyID, IDFromColors, IDFromMaterial, IDFromParts}

func (s IDSource) colors(scene *assets.Scene) func(assets.Point) materials.RGB {
	switch s.resolve(scene) {
	case IDFromColors:
		return func(p assets.Point) materials.RGB { return nearestColor(&scene.Meshes[p.Part], p) }
	case IDFromMaterial:
		return func(p assets.Point) materials.RGB { return code(scene.Meshes[p.Part].Material) }
	}
	return func(p assets.Point) materials.RGB { return code(int(p.Part)) }
}

func (s IDSource) resolve(scene *assets.Scene) IDSource {
	if s != AnyID {
		return s
	}
	first := nearestColor(&scene.Meshes[0], assets.Point{})
	for i := range scene.Meshes {
		mesh := &scene.Meshes[i]
		varies := slices.ContainsFunc(mesh.Colors, func(c mgl32.Vec3) bool { return materials.RGB(c) != first })
		if varies || nearestColor(mesh, assets.Point{}) != first {
			return IDFromColors
		}
	}
	if slices.ContainsFunc(scene.Meshes, func(m assets.Mesh) bool { return m.Material != scene.Meshes[0].Material }) {
		return IDFromMaterial
	}
	return IDFromParts
}

// nearestColor takes one corner's colour, since a blend of two codes would be a third.
func nearestColor(mesh *assets.Mesh, p assets.Point) materials.RGB {
	if mesh.Colors == nil {
		return materials.Grey(1)
	}
	weights := []float32{1 - p.B - p.C, p.B, p.C}
	return materials.RGB(mesh.Colors[3*int(p.Triangle)+slices.Index(weights, slices.Max(weights))])
}

// code gives each of 125 numbers a colour of its own, far from those of the numbers beside it.
func code(number int) materials.RGB {
	const levels = 5
	shuffled := (number + 2) * 47 % (levels * levels * levels)
	level := func(digit int) uint8 { return uint8(31 + 56*(digit%levels)) }
	return materials.FromSRGB(level(shuffled), level(shuffled/levels), level(shuffled/levels/levels))
}

// HasID reports whether any part of a sheet has an ID map from a high-poly.
func HasID(doc *stack.Document, id stack.SheetID) bool {
	return slices.ContainsFunc(doc.PartsOf(id), func(part int) bool { return idOf(doc, part) != nil })
}

func idOf(doc *stack.Document, part int) *layers.Picture {
	return doc.Objects[doc.Parts[part].Object].Maps[layers.IDMap]
}

// IDPicture draws the baked ID on a sheet's own UVs, for a colour ID mask.
func IDPicture(ctx context.Context, doc *stack.Document, id stack.SheetID) *layers.Picture {
	sheet := doc.Sheet(id)
	layout := raster.New(doc.Model, doc.PartsOf(id), int(id.Set), sheet.Width, sheet.Height)
	img := layout.Draw(ctx, func(run *raster.Run) {
		clear(run.Colors)
		baked := idOf(doc, int(run.Points[0].Part))
		if baked == nil {
			return
		}
		var grid textures.Grid
		grid.Width, grid.Height = baked.Image.Size()
		for i, p := range run.Points {
			x, y := grid.TexelAt(doc.Model.UVAt(p, objectSet), [2]bool{true, true})
			baked.Image.ReadRow(run.Colors[i:i+1], x, y)
		}
	})
	textures.Pad(img, layout.Coverage())
	return &layers.Picture{Name: "Baked ID", Image: img}
}
