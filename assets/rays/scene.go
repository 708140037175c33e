// Package rays casts rays at models.
//
// Its tree has eight children a node and eight triangles a leaf, one for each
// lane of a vector. Up to 64 rays from one point walk it together as a bit
// mask, so the work that depends only on the origin is done once for them all.
package rays

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

const width = 8

// lanes holds one number for each child of a node or triangle of a leaf.
type lanes = [width]float32

// boxes are the low and high corners of a node's children, by axis.
type boxes [2][3]lanes

// triangles are the three corners of a leaf's triangles, by axis. Spare lanes hold a point.
type triangles [3][3]lanes

type node struct {
	boxes boxes
	// used has a bit for each lane that holds a child, which is a node or a leaf.
	used   uint32
	nodes  [width]*node
	leaves [width]*leaf
}

type leaf struct {
	corners triangles
	ids     [width]triangleID
}

type triangleID struct{ part, triangle int32 }

// Scene is a model's triangles, sorted for casting rays. Both sides of a
// triangle stop a ray. It never changes, so any goroutine may use it.
type Scene struct{ root *node }

// Hit is where a ray meets the surface.
type Hit struct {
	assets.Point
	// Distance is in lengths of the ray's direction.
	Distance float32
	// Back marks a triangle met from behind.
	Back bool
}

// Closest finds the first surface along a ray, up to reach lengths of direction away.
func (s *Scene) Closest(origin, direction mgl32.Vec3, reach float32) (hit Hit, found bool) {
	rays := [1]ray{newRay(0, direction, reach)}
	nearest := [1]contact{}
	s.root.closest(&origin, rays[:], 1, nearest[:])
	if nearest[0].leaf == nil {
		return Hit{}, false
	}
	return nearest[0].hit(origin, &rays[0]), true
}
