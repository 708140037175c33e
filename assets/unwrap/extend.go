package unwrap

import (
	"context"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/match"
	"patina/assets/raster"
	"patina/textures"
)

// Extend is Generate for an edited model. Its triangles that have twins keep the object UVs that those
// had, and the rest go in the room that is left. Where they do not fit, it is Generate after all.
func Extend(ctx context.Context, model *assets.Model, parts []int, m *match.Match) (*assets.Model, error) {
	result := new(*model)
	result.Parts = slices.Clone(model.Parts)
	result.GeneratedUVs = true

	kept := subsetOf(model, parts, m, true)
	added := subsetOf(model, parts, m, false)
	var charts []*chart
	for _, part := range parts {
		if len(added.Parts[part].Indices) > 0 {
			charts = append(charts, newMesh(added, part).charts()...)
		}
	}
	for _, part := range parts {
		corners := cornersOf(m, part, true)
		setObjectUVs(&kept.Parts[part], func(corner int) mgl32.Vec2 { return m.OldCorner(part, corners[corner]).UV[objectSet] })
	}
	if charts != nil {
		fitted, ok := fitAround(ctx, kept, added, parts, charts)
		if !ok {
			return Generate(ctx, model, parts)
		}
		added = fitted
	}
	textures.Parallel(len(parts), func(i int) {
		uvs := make([]mgl32.Vec2, len(model.Parts[parts[i]].Indices))
		gatherUVs(uvs, &kept.Parts[parts[i]], cornersOf(m, parts[i], true))
		gatherUVs(uvs, &added.Parts[parts[i]], cornersOf(m, parts[i], false))
		setObjectUVs(&result.Parts[parts[i]], func(corner int) mgl32.Vec2 { return uvs[corner] })
		finish(&result.Parts[parts[i]])
	})
	if !raster.Check(result, parts, objectSet).Unique() {
		return Generate(ctx, model, parts)
	}
	return result, nil
}

// cornersOf lists the corners of a part's triangles that have twins, or of those that have none.
func cornersOf(m *match.Match, part int, twinned bool) (corners []int) {
	for t, twin := range m.Twins[part] {
		if (twin.Part != match.None) == twinned {
			corners = append(corners, 3*t, 3*t+1, 3*t+2)
		}
	}
	return corners
}

// subsetOf is a model whose parts have only those triangles.
func subsetOf(model *assets.Model, parts []int, m *match.Match, twinned bool) *assets.Model {
	subset := &assets.Model{Parts: make([]assets.Part, len(model.Parts))}
	for _, part := range parts {
		subset.Parts[part].Vertices = model.Parts[part].Vertices
		for _, corner := range cornersOf(m, part, twinned) {
			subset.Parts[part].Indices = append(subset.Parts[part].Indices, model.Parts[part].Indices[corner])
		}
	}
	return subset
}

func gatherUVs(uvs []mgl32.Vec2, subset *assets.Part, corners []int) {
	for i, corner := range corners {
		uvs[corner] = subset.Vertices[subset.Indices[i]].UV[objectSet]
	}
}

// setObjectUVs gives a part vertices and indices of its own.
func setObjectUVs(part *assets.Part, uv func(corner int) mgl32.Vec2) {
	part.Vertices = slices.Clone(part.Vertices)
	part.Indices = slices.Clone(part.Indices)
	assets.StorePerCorner(part, func(v *assets.Vertex) *mgl32.Vec2 { return &v.UV[objectSet] }, uv)
}

// fitAround lays out the added triangles among the kept ones, at their density or not much under it.
func fitAround(ctx context.Context, kept, added *assets.Model, parts []int, charts []*chart) (_ *assets.Model, ok bool) {
	g := grid{side: 1024, gap: 4, lookBack: 1024}
	var area float64
	for _, part := range parts {
		for t := range len(kept.Parts[part].Indices) / 3 {
			area += float64(kept.Parts[part].Face(t).Len())
		}
	}
	scale := float32(g.side) * float32(math.Sqrt(float64(raster.UVArea(kept, parts, objectSet))/area))
	if !(scale > 0 && scale < math.MaxFloat32) {
		return nil, false
	}
	taken := raster.New(kept, parts, objectSet, g.side, g.side).Coverage()
	for round := 0; ctx.Err() == nil; round++ {
		if !g.placeAround(taken, charts, scale) && !g.placeAround(taken, charts, 0.7*scale) {
			return nil, false
		}
		result := apply(added, parts, charts)
		_, overlapping := raster.FindFaults(result, parts, objectSet)
		var changed bool
		if charts, changed = cutOverlaps(charts, overlapping, round); !changed {
			return result, true
		}
	}
	return nil, false
}

// placeAround gives every chart a place among the cells that are not taken, and reports whether all had room.
func (g grid) placeAround(taken []bool, charts []*chart, scale float32) bool {
	slices.SortStableFunc(charts, byPriority)
	if _, largest := g.firstScale(charts); scale > largest {
		return false
	}
	a := g.fill(strip{grid: g, rows: g.rowsAround(taken), resume: map[image.Point]image.Point{}}, charts, scale)
	for i, c := range charts {
		c.place = a.placeOf(i)
	}
	return a.height <= g.side
}

// rowsAround lists the cells that are at least half a gap from any taken one.
func (g grid) rowsAround(taken []bool) []row {
	nearest := textures.NewPadding(g.side, g.side, taken, g.gap/2)
	rows := make([]row, g.side)
	for y := range rows {
		r := &rows[y]
		left := 0
		for x := range g.side + 1 {
			if x < g.side && !taken[nearest[y*g.side+x]] {
				continue
			}
			if x-left > g.gap {
				r.free = append(r.free, span{left, x})
				r.longest = max(r.longest, x-left)
			}
			left = x + 1
		}
	}
	return rows
}
