package raster

import (
	"math"

	"patina/assets"
)

// Islands numbers each triangle of a part by its island in one UV set: the
// triangles that are joined both in space and in UVs. Mirrored halves, which
// fold over each other, are separate islands.
func Islands(part *assets.Part, set int) (of []int32, count int) {
	// A corner has two nodes, one for each winding.
	welded := weld(part, set)
	groups := make(forest, 2*len(welded))
	for i := range groups {
		groups[i] = int32(i)
	}
	of = make([]int32, len(part.Indices)/3)
	for t := range of {
		var mirrored int32
		if part.UVArea(t, set) < 0 {
			mirrored = 1
		}
		of[t] = 2*welded[part.Indices[3*t]] + mirrored
		for _, index := range part.Indices[3*t+1 : 3*t+3] {
			groups[groups.root(2*welded[index]+mirrored)] = groups.root(of[t])
		}
	}
	numbers := make([]int32, len(groups))
	for t, node := range of {
		root := groups.root(node)
		if numbers[root] == 0 {
			count++
			numbers[root] = int32(count)
		}
		of[t] = numbers[root] - 1
	}
	return of, count
}

// weld gives each vertex the first one with the same position and UV.
func weld(part *assets.Part, set int) []int32 {
	welded := make([]int32, len(part.Vertices))
	first := make(map[[5]uint32]int32, len(welded))
	for i := range part.Vertices {
		v := &part.Vertices[i]
		var key [5]uint32
		for k, value := range [5]float32{v.Position[0], v.Position[1], v.Position[2], v.UV[set][0], v.UV[set][1]} {
			key[k] = math.Float32bits(value + 0) // adding 0 turns −0 into 0
		}
		index, seen := first[key]
		if !seen {
			index, first[key] = int32(i), int32(i)
		}
		welded[i] = index
	}
	return welded
}

// forest holds each node's parent in a set of disjoint trees.
type forest []int32

func (f forest) root(node int32) int32 {
	for f[node] != node {
		f[node] = f[f[node]]
		node = f[node]
	}
	return node
}
