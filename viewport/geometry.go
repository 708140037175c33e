package viewport

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/presets"
	"patina/viewport/gpu"
)

// geometry is the model's meshes, each drawn once for all items.
type geometry struct {
	model     *assets.Model
	meshes    []*gpu.Mesh
	instances *gpu.Buffer
	// sortedFrom is the eye that each part's triangles were last ordered for.
	sortedFrom map[int]mgl32.Vec3
	// thickness is known for the parts that have been glass.
	thickness map[int]float32
}

type instance struct {
	offset    mgl32.Vec3
	number    float32
	condition [4]float32
}

func (g *geometry) update(device *gpu.Device, scene Scene) {
	if model := scene.mesh(); model != g.model {
		for _, mesh := range g.meshes {
			mesh.Free()
		}
		g.model = model
		g.meshes = nil
		g.sortedFrom = map[int]mgl32.Vec3{}
		g.thickness = map[int]float32{}
		for _, part := range model.Parts {
			mesh := gpu.NewMesh(device, part.Vertices, part.Indices, 3, 3, 4, 4, 4)
			mesh.Instance(g.instances, 4, 4)
			g.meshes = append(g.meshes, mesh)
		}
	}
	instances := make([]instance, len(scene.Items))
	for i, item := range scene.Items {
		instances[i] = instance{item.Offset, float32(i), packCondition(item.Condition)}
	}
	// Solids have a depth pass, so only what is seen through cares for the order.
	slices.SortStableFunc(instances, func(a, b instance) int {
		return cmp.Compare(scene.Camera.depth(b.offset), scene.Camera.depth(a.offset))
	})
	gpu.Fill(g.instances, instances)
}

// packCondition fits a condition into four floats: a negative glow means dead.
func packCondition(c presets.Condition) [4]float32 {
	if c.Dead {
		return [4]float32{c.Wear, c.Grime, c.Dust, -1}
	}
	return [4]float32{c.Wear, c.Grime, c.Dust, max(c.Glow, 0)}
}

// sortTriangles orders a part's triangles from the farthest to the nearest.
func (g *geometry) sortTriangles(index int, eye mgl32.Vec3) {
	if last, sorted := g.sortedFrom[index]; sorted && last == eye {
		return
	}
	g.sortedFrom[index] = eye
	type triangle struct {
		corners  [3]uint32
		distance float32
	}
	part := &g.model.Parts[index]
	triangles := make([]triangle, len(part.Indices)/3)
	for i := range triangles {
		c := [3]uint32(part.Indices[3*i:])
		sum := part.Vertices[c[0]].Position.Add(part.Vertices[c[1]].Position).Add(part.Vertices[c[2]].Position)
		triangles[i] = triangle{c, sum.Sub(eye.Mul(3)).LenSqr()}
	}
	slices.SortFunc(triangles, func(a, b triangle) int { return cmp.Compare(b.distance, a.distance) })
	indices := make([]uint32, 0, len(part.Indices))
	for _, t := range triangles {
		indices = append(indices, t.corners[:]...)
	}
	g.meshes[index].Reorder(indices)
}
