package fbx

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/fbx/record"
)

func (b *builder) findBones() map[int]bool {
	bones := map[int]bool{}
	if b.rig != nil {
		for _, part := range b.rig.Parts {
			for _, joint := range part.Joints {
				bones[joint.Node] = true
			}
		}
	}
	return bones
}

// addSkin takes the joints from the first piece, since a node's pieces share one skin.
func (b *builder) addSkin(node int, shape *object, pieces []newPiece) {
	joints := pieces[0].Joints
	if joints == nil {
		return
	}
	name := b.nodes[node].Name
	skin := b.add("Deformer", record.ObjectName{Class: "Deformer", Name: name}, "Skin",
		record.New("Version", 101), record.New("Link_DeformAcuracy", 50.0),
	)
	b.connect(skin, shape, "")

	// The mesh was bound where its first joint, mostly the root, holds it now.
	bound := b.world[joints[0].Node].Mul4(rescaled(assets.Widen(joints[0].Bind), centimetres))
	pose := b.add("Pose", record.ObjectName{Class: "Pose", Name: name}, "BindPose",
		record.New("Type", "BindPose"), record.New("Version", 100), record.New("NbPoseNodes", len(joints)+1),
		poseNode(b.models[node], bound[:]),
	)
	for j, joint := range joints {
		bone := b.models[joint.Node]
		toBone := rescaled(assets.Widen(joint.Bind), centimetres)
		boneAtBind := bound.Mul4(toBone.Inv())
		cluster := b.add("Deformer", record.ObjectName{Class: "SubDeformer", Name: bone.name}, "Cluster",
			record.New("Version", 100), record.New("UserData", "", ""),
		)
		if points, weights := weightsOf(pieces, j); points != nil {
			cluster.With(record.New("Indexes", points), record.New("Weights", weights))
		}
		cluster.With(record.New("Transform", toBone[:]), record.New("TransformLink", boneAtBind[:]))
		pose.With(poseNode(bone, boneAtBind[:]))
		b.connect(cluster, skin, "")
		b.connect(bone, cluster, "")
	}
}

func poseNode(model *object, matrix []float64) *record.Record {
	return record.New("PoseNode").With(record.New("Node", model.reference), record.New("Matrix", matrix))
}

func weightsOf(pieces []newPiece, joint int) (points []int32, weights []float64) {
	for _, piece := range pieces {
		for i, vertex := range piece.Joints[joint].Vertices {
			if point := piece.points[vertex]; point >= 0 {
				points = append(points, point)
				weights = append(weights, float64(piece.Joints[joint].Weights[i]))
			}
		}
	}
	return points, weights
}

func (b *builder) addMorphs(node int, shape *object, pieces []newPiece) {
	if pieces[0].Morphs == nil {
		return
	}
	deformer := b.add("Deformer", record.ObjectName{Class: "Deformer", Name: shape.name}, "BlendShape", record.New("Version", 100))
	b.connect(deformer, shape, "")
	for m, morph := range pieces[0].Morphs {
		percent := 100 * float64(morph.Weight)
		channel := b.add("Deformer", record.ObjectName{Class: "SubDeformer", Name: morph.Name}, "BlendShapeChannel",
			record.New("Version", 100), b.newProperties(numberProperty("DeformPercent", percent)),
			record.New("DeformPercent", percent), record.New("FullWeights", []float64{100}),
		)
		points, moves := movesOf(pieces, m)
		target := b.add("Geometry", record.ObjectName{Class: "Geometry", Name: morph.Name}, "Shape",
			record.New("Version", 100), record.New("Indexes", points), record.New("Vertices", moves),
		)
		b.connect(channel, deformer, "")
		b.connect(target, channel, "")
		b.channels[node] = append(b.channels[node], channel)
	}
}

func movesOf(pieces []newPiece, morph int) (points []int32, moves []float64) {
	for _, piece := range pieces {
		if morph >= len(piece.Morphs) {
			continue
		}
		for vertex, move := range piece.Morphs[morph].Moves {
			if point := piece.points[vertex]; point >= 0 && move != (mgl32.Vec3{}) {
				points = append(points, point)
				moves = appendScaled(moves, move[:], centimetres)
			}
		}
	}
	if points == nil {
		// Readers drop an empty shape, which would renumber the rest.
		return []int32{0}, make([]float64, 3)
	}
	return points, moves
}
