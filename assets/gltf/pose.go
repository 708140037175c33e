package gltf

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"patina/assets"
)

// pose is how a node deforms its mesh when nothing is animated.
type pose struct {
	weights []float32
	joints  []mgl32.Mat4
}

func (r *reader) poseOf(node *Node, world []mgl64.Mat4) (pose, error) {
	p := pose{weights: node.Weights}
	if p.weights == nil {
		p.weights = r.Meshes[*node.Mesh].Weights
	}
	if node.Skin == nil {
		return p, nil
	}
	skin, err := item(r.Skins, *node.Skin, "skin")
	if err != nil {
		return p, err
	}
	const name = "inverse bind matrices"
	from := attributes{reader: r, count: len(skin.Joints)}
	if skin.InverseBindMatrices != nil {
		from.indices = map[string]int{name: *skin.InverseBindMatrices}
	}
	binds := from.open(name, 16)
	for i, joint := range skin.Joints {
		place, err := item(world, joint, "node")
		if err != nil {
			return p, err
		}
		bind := mgl32.Ident4()
		binds.readIfAny(i, bind[:])
		p.joints = append(p.joints, r.scene.InModelSpace(place.Mul4(assets.Widen(bind))))
	}
	return p, from.err
}

func (p pose) apply(mesh *assets.Mesh, used []uint32, from *attributes, targets []map[string]int) {
	for i, weight := range p.weights[:min(len(p.weights), len(targets))] {
		if weight != 0 {
			target := attributes{reader: from.reader, indices: targets[i], count: from.count}
			morph(mesh, used, target.open("POSITION", 3), target.open("NORMAL", 3), weight)
			from.err = cmp.Or(from.err, target.err)
		}
	}
	if p.joints != nil {
		p.skin(mesh, used, from)
	}
}

func morph(mesh *assets.Mesh, used []uint32, positions, normals *array, weight float32) {
	for i, at := range used {
		var move, tilt mgl32.Vec3
		positions.readIfAny(int(at), move[:])
		normals.readIfAny(int(at), tilt[:])
		v := &mesh.Vertices[i]
		v.Position = v.Position.Add(move.Mul(weight))
		v.Normal = v.Normal.Add(tilt.Mul(weight))
	}
}

// influences pairs each set of joints with its weights.
func (from *attributes) influences() (influences [][2]*array) {
	for set := 0; ; set++ {
		joints := from.open(fmt.Sprint("JOINTS_", set), 4)
		weights := from.open(fmt.Sprint("WEIGHTS_", set), 4)
		if joints == nil || weights == nil {
			return influences
		}
		influences = append(influences, [2]*array{joints, weights})
	}
}

func (p pose) skin(mesh *assets.Mesh, used []uint32, from *attributes) {
	influences := from.influences()
	mirrored := 0
	for i, at := range used {
		affine := assets.NewAffine(p.blend(influences, int(at)))
		affine.Apply(&mesh.Vertices[i])
		if affine.Mirrors() {
			mirrored++
		}
	}
	if 2*mirrored > len(used) {
		mesh.ReverseWinding()
	}
}

// blend is the mean of a vertex's joints. One with no weight stays where it is.
func (p pose) blend(influences [][2]*array, vertex int) mgl32.Mat4 {
	var sum mgl32.Mat4
	var total float32
	for _, influence := range influences {
		var joints, weights [4]float32
		influence[0].read(vertex, joints[:])
		influence[1].read(vertex, weights[:])
		for i, weight := range weights {
			if joint := int(joints[i]); weight > 0 && joint >= 0 && joint < len(p.joints) {
				sum = sum.Add(p.joints[joint].Mul(weight))
				total += weight
			}
		}
	}
	if total == 0 {
		return mgl32.Ident4()
	}
	return sum.Mul(1 / total)
}
