package importers

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// bringUVsHome moves layouts that lie whole in another tile to the first, where textures are baked and painted.
// A repeating texture looks the same, so an engine can go on using the artist's own numbers.
func bringUVsHome(scene *assets.Scene) {
	// Materials in different tiles may be waiting for a UDIM set, so theirs move only all together.
	_, allInOneTile := tileOf(scene, usersOf(scene, func(int) bool { return true }), materialSet)
	for index := range scene.Materials {
		meshes := usersOf(scene, func(material int) bool { return material == index })
		for set := range objectSet + 1 {
			tile, whole := tileOf(scene, meshes, set)
			mayMove := set == objectSet || allInOneTile
			if whole && tile != (mgl32.Vec2{}) && mayMove && repeatsOn(&scene.Materials[index], set) {
				for _, mesh := range meshes {
					shiftUVs(&scene.Meshes[mesh], set, tile.Mul(-1))
				}
			}
		}
	}
}

// usersOf lists the meshes of some materials, at every level of detail.
func usersOf(scene *assets.Scene, wanted func(material int) bool) (meshes []int) {
	for i := range scene.Meshes {
		if mesh := &scene.Meshes[i]; !mesh.Role.Hull && wanted(mesh.Material) {
			meshes = append(meshes, i)
		}
	}
	return meshes
}

// tileOf finds the unit square that holds some meshes' UVs, if one does. It may pass over the first tile.
func tileOf(scene *assets.Scene, meshes []int, set int) (tile mgl32.Vec2, whole bool) {
	const slack = 0.01
	if meshes == nil {
		return tile, false
	}
	if first := scene.Meshes[meshes[0]].Vertices[0].UV[set]; min(first[0], first[1]) > slack && max(first[0], first[1]) < 1-slack {
		return tile, false // it reaches into the first tile, so there is nothing to move
	}
	box := assets.EmptyBox
	for _, mesh := range meshes {
		for i := range scene.Meshes[mesh].Vertices {
			box.Add(scene.Meshes[mesh].Vertices[i].UV[set].Vec3(0))
		}
	}
	for axis := range tile {
		tile[axis] = float32(math.Floor(float64(box.Centre()[axis])))
		if !(box.Low[axis] >= tile[axis]-slack && box.High[axis] <= tile[axis]+1+slack && box.Size()[axis] > 0) {
			return tile, false
		}
	}
	return tile, true
}

// repeatsOn reports whether a material's pictures on a set look the same a whole tile away.
func repeatsOn(s *assets.SourceMaterial, set int) bool {
	return !slices.ContainsFunc(s.Inputs(), func(in *assets.Input) bool {
		repeats := in.Placement.Wrap == [2]assets.Wrap{assets.Repeat, assets.Repeat} && isSeamless(transformOf(in.Placement))
		return in.Image != nil && in.UVSet == set && !repeats
	})
}

func shiftUVs(mesh *assets.Mesh, set int, by mgl32.Vec2) {
	for i := range mesh.Vertices {
		uv := &mesh.Vertices[i].UV[set]
		*uv = uv.Add(by)
	}
}
