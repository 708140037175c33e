package fbx

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"patina/assets"
)

// A skin's points are always stored at rest. But Maya stores its normals as the
// saved pose has them, and says so nowhere. Skinning those would turn them twice.

// withRestingNormals returns a skinned mesh whose normals suit its points. Matrices holds each point's way to model space.
func (g *geometry) withRestingNormals(n *node, matrices []mgl64.Mat4) *geometry {
	if matrices == nil || !g.normals.exists() {
		return g
	}
	toMesh := n.world.Mul4(geometricTransform(&n.properties)).Mat3().Inv()
	bendAt := func(point int32) mgl64.Mat3 { return toMesh.Mul3(matrices[point].Mat3()) }
	if !g.hasPosedNormals(bendAt) {
		return g
	}
	resting := new(*g)
	resting.normals = layer{mapping: byCorner, width: 3, values: make([]float32, 3*len(g.corners))}
	for corner, face := range g.facesOfCorners() {
		at := g.place(int(face), int32(corner))
		normal := turnBack(g.normalAt(&at), bendAt(at[byPoint]))
		copy(resting.normals.values[3*corner:], normal[:])
	}
	return resting
}

// hasPosedNormals reports whether the normals agree better with the faces once they are turned back from the pose.
func (g *geometry) hasPosedNormals(bendAt func(point int32) mgl64.Mat3) bool {
	const (
		sampledFaces = 1000
		// leastGain is a mean of cosines. Below it the pose is too slight to tell, and to matter.
		leastGain = 1e-4
	)
	var gain, samples float32
	for face := 0; face < g.faceCount(); face += 1 + g.faceCount()/sampledFaces {
		facing := narrow(g.faceNormal(face))
		for corner := g.starts[face]; corner < g.starts[face+1]; corner++ {
			at := g.place(face, corner)
			stored := assets.Unit(g.normalAt(&at))
			gain += turnBack(stored, bendAt(at[byPoint])).Dot(facing) - stored.Dot(facing)
			samples++
		}
	}
	return gain > leastGain*samples
}

// turnBack undoes what a matrix did to a normal. Normals turn by the inverse transpose, so the transpose does that.
func turnBack(normal mgl32.Vec3, matrix mgl64.Mat3) mgl32.Vec3 {
	wide := mgl64.Vec3{float64(normal[0]), float64(normal[1]), float64(normal[2])}
	return assets.Unit(narrow(matrix.Transpose().Mul3x1(wide)))
}

func (g *geometry) normalAt(at *place) (normal mgl32.Vec3) {
	copy(normal[:], g.normals.at(at))
	return normal
}
