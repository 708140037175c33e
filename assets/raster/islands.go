package raster

import "patina/assets"

// Islands numbers each triangle of a part by its island in one UV set: the
// triangles that are joined both in space and in UVs. Mirrored halves, which
// fold over each other, are separate islands.
func Islands(part *assets.Part, set int) (of []int32, count int) {
	welded := part.Weld(func(v *assets.Vertex) assets.WeldKey {
		return assets.WeldKey{v.Position[0], v.Position[1], v.Position[2], v.UV[set][0], v.UV[set][1]}
	})
	// A corner has two nodes, one for each winding.
	groups := make(assets.DisjointSets, 0, 2*len(welded))
	groups.Reset(cap(groups))
	of = make([]int32, len(part.Indices)/3)
	for t := range of {
		mirrored := 0
		if part.UVArea(t, set) < 0 {
			mirrored = 1
		}
		of[t] = int32(2*int(welded[part.Indices[3*t]]) + mirrored)
		for _, index := range part.Indices[3*t+1 : 3*t+3] {
			groups.Join(2*int(welded[index])+mirrored, int(of[t]))
		}
	}
	numbers := make([]int32, len(groups))
	for t, node := range of {
		root := groups.Root(int(node))
		if numbers[root] == 0 {
			count++
			numbers[root] = int32(count)
		}
		of[t] = numbers[root] - 1
	}
	return of, count
}
