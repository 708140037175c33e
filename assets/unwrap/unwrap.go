// Package unwrap generates object UVs: every triangle gets texels of its own,
// at an even density and with a gap around each island.
package unwrap

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/textures"
)

const (
	materialSet = 0
	objectSet   = 1
)

// Ensure returns the model itself if the parts' object UVs already give each
// place its own texels, and otherwise what Generate does.
func Ensure(ctx context.Context, model *assets.Model, parts []int) (*assets.Model, error) {
	if raster.Check(model, parts, objectSet).Unique() {
		return model, nil
	}
	return Generate(ctx, model, parts)
}

// Generate returns a copy of the model in which the parts share new object UVs
// and tangents. It keeps the artist's islands where they are sound, and charts
// the rest. A part with no material UVs gets the new ones in both sets.
// Triangles keep their order.
func Generate(ctx context.Context, model *assets.Model, parts []int) (*assets.Model, error) {
	found := make([][]*chart, len(parts))
	textures.Parallel(len(parts), func(i int) { found[i] = newMesh(model, parts[i]).charts() })
	charts := slices.Concat(found...)
	for round := 0; ; round++ {
		var err error
		if charts, err = layOut(ctx, charts); err != nil {
			return nil, err
		}
		result := apply(model, parts, charts)
		// Few charts fold over themselves, so it is quicker to look afterwards.
		_, overlapping := raster.FindFaults(result, parts, objectSet)
		var changed bool
		charts, changed = cutOverlaps(charts, overlapping, round)
		if !changed {
			textures.Parallel(len(parts), func(i int) { finish(&result.Parts[parts[i]]) })
			return result, nil
		}
	}
}

// efforts go from few seams and wide gaps to the most coverage. Gaps are in
// texels of a 1024 texture, and hollows in shares of the whole area.
var efforts = []struct {
	gap    int
	hollow float32
}{{4, 1.0 / 20}, {3, 1.0 / 100}, {3, 1.0 / 500}}

// layOut cuts and packs the charts with the least effort that covers enough of the texture.
func layOut(ctx context.Context, charts []*chart) ([]*chart, error) {
	const enough = 0.62
	for _, effort := range efforts {
		charts = cutWasteful(charts, effort.hollow)
		if coverage, err := pack(ctx, charts, effort.gap); err != nil || coverage >= enough || len(charts) > 4*manyCharts {
			return charts, err
		}
	}
	return charts, nil
}

// apply writes the charts' places into a copy of the model.
func apply(model *assets.Model, parts []int, charts []*chart) *assets.Model {
	owners := make([][]*chart, len(model.Parts))
	for _, part := range parts {
		owners[part] = make([]*chart, len(model.Parts[part].Indices)/3)
	}
	for _, c := range charts {
		for _, t := range c.triangles {
			owners[c.mesh.number][t] = c
		}
	}
	result := *model
	result.Parts = slices.Clone(model.Parts)
	result.GeneratedUVs = true
	textures.Parallel(len(parts), func(i int) {
		part := &result.Parts[parts[i]]
		owner := owners[parts[i]]
		// Spare room saves a second copy when seams add vertices.
		part.Vertices = append(make([]assets.Vertex, 0, len(part.Vertices)*9/8), part.Vertices...)
		part.Indices = slices.Clone(part.Indices)
		assets.StorePerCorner(part, func(v *assets.Vertex) *mgl32.Vec2 { return &v.UV[objectSet] },
			func(corner int) mgl32.Vec2 { return owner[corner/3].placed(corner) })
	})
	return &result
}

func finish(part *assets.Part) {
	part.MakeTangents(objectSet)
	if !part.HasUVs(materialSet) {
		part.CopyObjectUVs()
	}
}
