package fbx

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"patina/assets"
	"patina/assets/fbx/record"
)

// edge holds two points, the lesser first.
type edge [2]int32

func edgeBetween(a, b int32) edge { return edge{min(a, b), max(a, b)} }

// nextCorners gives the corner that follows each one round its face.
func (g *geometry) nextCorners() []int32 {
	next := make([]int32, len(g.corners))
	for corner := range next {
		next[corner] = int32(corner + 1)
	}
	for face := range g.faceCount() {
		next[g.starts[face+1]-1] = g.starts[face]
	}
	return next
}

// listedEdges reads the edges that a layer by edge counts. One that the file gets wrong joins no points.
func (g *geometry) listedEdges(shape *record.Record) ([]edge, error) {
	corners, err := record.Array[int32](shape.Child("Edges"))
	next := g.nextCorners()
	edges := make([]edge, len(corners))
	for i, corner := range corners {
		edges[i] = edge{-1, -1}
		if corner >= 0 && int(corner) < len(g.corners) {
			edges[i] = edgeBetween(g.corners[corner], g.corners[next[corner]])
		}
	}
	return edges, err
}

// readSmoothing makes normals from Maya's hard edges or 3ds Max's smoothing groups, if the mesh has either.
func (g *geometry) readSmoothing(shape *record.Record) error {
	var smoothing layer
	err := smoothing.read(firstElement(shape, "LayerElementSmoothing"), "", "Smoothing", 0)
	if len(smoothing.indices) == 0 {
		return err
	}
	if smoothing.mapping != byEdge {
		g.smoothNormals(func(_ edge, a, b place) bool { return smoothing.whole(&a)&smoothing.whole(&b) != 0 })
		return err
	}
	edges, edgesErr := g.listedEdges(shape)
	soft := make(map[edge]bool, len(edges))
	for i, e := range edges {
		soft[e] = smoothing.whole(&place{byEdge: int32(i)}) != 0
	}
	g.smoothNormals(func(e edge, _, _ place) bool { return soft[e] })
	return cmp.Or(err, edgesErr)
}

// smoothNormals gives one normal to the corners that meet across soft edges.
// It asks about an edge and the two corners at one end of it.
func (g *geometry) smoothNormals(isSoft func(e edge, a, b place) bool) {
	next := g.nextCorners()
	var fans assets.DisjointSets
	fans.Reset(len(g.corners))
	firstSide := make(map[edge]place, len(g.corners)/2)
	for face := range g.faceCount() {
		for corner := g.starts[face]; corner < g.starts[face+1]; corner++ {
			e := edgeBetween(g.corners[corner], g.corners[next[corner]])
			here := g.place(face, corner)
			there, seen := firstSide[e]
			if !seen {
				firstSide[e] = here
				continue
			}
			beside := g.place(int(there[byFace]), next[there[byCorner]])
			if beside[byPoint] == here[byPoint] && isSoft(e, here, beside) {
				fans.Join(int(corner), int(beside[byCorner]))
				fans.Join(int(next[corner]), int(there[byCorner]))
			}
		}
	}

	g.normals = layer{mapping: byCorner, width: 3, values: make([]float32, 3*len(g.corners)), indices: make([]int32, len(g.corners))}
	for face := range g.faceCount() {
		normal := g.faceNormal(face)
		previous := g.starts[face+1] - 1
		for corner := g.starts[face]; corner < g.starts[face+1]; corner++ {
			fan := fans.Root(int(corner))
			g.normals.indices[corner] = int32(fan)
			for axis, v := range normal.Mul(g.angle(previous, corner, next[corner])) {
				g.normals.values[3*fan+axis] += float32(v)
			}
			previous = corner
		}
	}
}

func (g *geometry) point(corner int32) mgl64.Vec3 { return g.points[g.corners[corner]] }

// faceNormal is zero for a face with no area.
func (g *geometry) faceNormal(face int) (normal mgl64.Vec3) {
	first := g.point(g.starts[face])
	for corner := g.starts[face] + 2; corner < g.starts[face+1]; corner++ {
		normal = normal.Add(g.point(corner - 1).Sub(first).Cross(g.point(corner).Sub(first)))
	}
	if normal.Len() == 0 {
		return normal
	}
	return normal.Normalize()
}

func (g *geometry) angle(previous, corner, next int32) float64 {
	back := g.point(previous).Sub(g.point(corner))
	ahead := g.point(next).Sub(g.point(corner))
	return math.Atan2(back.Cross(ahead).Len(), back.Dot(ahead))
}
