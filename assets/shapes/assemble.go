package shapes

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// gutter is the gap between islands: five texels of a 1024 texture.
const gutter = 5.0 / 1024

// Part is a shape that uses one material.
type Part struct {
	Name  string
	Shape Shape
}

// Assemble makes a model whose parts share one object texture.
func Assemble(parts ...Part) *assets.Model {
	model := &assets.Model{Parts: make([]assets.Part, len(parts)), GeneratedUVs: true}
	var islands []island
	for i, part := range parts {
		whole := &model.Parts[i]
		whole.Name = part.Name
		for _, p := range part.Shape {
			for _, index := range p.indices {
				whole.Indices = append(whole.Indices, index+uint32(len(whole.Vertices)))
			}
			whole.Vertices = append(whole.Vertices, p.vertices...)
		}
		rest := whole.Vertices
		for _, p := range part.Shape {
			islands = append(islands, newIsland(rest[:len(p.vertices)]))
			rest = rest[len(p.vertices):]
		}
	}
	pack(islands)
	model.MakeTangents()
	return model
}

// island is a patch's object UVs, laid on their long side with a corner at the origin.
type island struct {
	vertices []assets.Vertex
	size, at mgl32.Vec2
}

func newIsland(vertices []assets.Vertex) island {
	low, high := vertices[0].UV[1], vertices[0].UV[1]
	for _, v := range vertices {
		for axis, at := range v.UV[1] {
			low[axis] = min(low[axis], at)
			high[axis] = max(high[axis], at)
		}
	}
	size := high.Sub(low)
	for i := range vertices {
		uv := &vertices[i].UV[1]
		*uv = uv.Sub(low)
		if size[1] > size[0] {
			*uv = mgl32.Vec2{uv[1], size[0] - uv[0]}
		}
	}
	return island{vertices: vertices, size: mgl32.Vec2{max(size[0], size[1]), min(size[0], size[1])}}
}

// pack fits the islands into the unit square, at the largest scale that it finds.
func pack(islands []island) {
	slices.SortStableFunc(islands, func(a, b island) int { return cmp.Compare(b.size[1], a.size[1]) })
	scale := 1 / islands[0].size[1]
	for !shelve(islands, scale) {
		scale *= 0.98
	}
	for _, island := range islands {
		for i := range island.vertices {
			uv := &island.vertices[i].UV[1]
			*uv = uv.Mul(scale).Add(island.at)
		}
	}
}

// shelve puts each island on the first shelf with room, and reports whether all fit.
func shelve(islands []island, scale float32) bool {
	var shelves []mgl32.Vec2 // where the next island on each would go
	top := float32(gutter / 2)
	for i := range islands {
		size := islands[i].size.Mul(scale).Add(mgl32.Vec2{gutter, gutter})
		shelf := slices.IndexFunc(shelves, func(next mgl32.Vec2) bool { return next[0]+size[0] <= 1+gutter/2 })
		if shelf < 0 {
			shelf = len(shelves)
			shelves = append(shelves, mgl32.Vec2{gutter / 2, top})
			top += size[1]
			if top > 1+gutter/2 || size[0] > 1 {
				return false
			}
		}
		islands[i].at = shelves[shelf]
		shelves[shelf][0] += size[0]
	}
	return true
}
