package fbx

import (
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/fbx/record"
)

// cutMesh is a mesh in which some faces have become triangles. A polygon has one
// UV at each corner, so it cannot hold a seam. The points stay, and with them skins and blend shapes.
type cutMesh struct {
	before, after *geometry
	// corners and faces give the old number of each new one.
	corners, faces []int32
	// ownUVs holds the UVs of the corners of the new triangles.
	ownUVs map[int][2]mgl32.Vec2
}

func cutFaces(g *geometry, cuts map[int32][]cutTriangle) *cutMesh {
	cut := &cutMesh{before: g, after: &geometry{starts: []int32{0}}, ownUVs: map[int][2]mgl32.Vec2{}}
	endFace := func(face int32) {
		cut.faces = append(cut.faces, face)
		cut.after.starts = append(cut.after.starts, int32(len(cut.corners)))
	}
	for face := range int32(g.faceCount()) {
		for _, triangle := range cuts[face] {
			for _, corner := range triangle {
				cut.ownUVs[len(cut.corners)] = corner.uv
				cut.corners = append(cut.corners, int32(corner.corner))
			}
			endFace(face)
		}
		if cuts[face] == nil {
			for corner := g.starts[face]; corner < g.starts[face+1]; corner++ {
				cut.corners = append(cut.corners, corner)
			}
			endFace(face)
		}
	}
	cut.after.corners = gather(g.corners, 1, cut.corners, 0)
	return cut
}

func (cut *cutMesh) uvs(wanted wantedUVs) []mgl32.Vec2 {
	uvs := gather(wanted.corners, 1, cut.corners, mgl32.Vec2{})
	for corner, own := range cut.ownUVs {
		uvs[corner] = own[wanted.set]
	}
	return uvs
}

// rewrite changes the faces, and all that counts faces, corners or edges.
func (cut *cutMesh) rewrite(shape *record.Record) error {
	oldEdges, err := cut.before.listedEdges(shape)
	if err != nil {
		return err
	}
	edgeCorners, edges := cut.edges(oldEdges)
	shape.Set(cut.after.facesRecord())
	if len(oldEdges) > 0 {
		shape.Set(record.New("Edges", edgeCorners))
	}

	picks := [mappings][]int32{byCorner: cut.corners, byFace: cut.faces, byEdge: edges}
	counts := [mappings]int{byCorner: len(cut.before.corners), byFace: cut.before.faceCount(), byEdge: len(oldEdges)}
	for _, element := range shape.All() {
		mapping := mappingNames[element.Text("MappingInformationType")]
		if counts[mapping] == 0 {
			continue
		}
		if err := regather(element, counts[mapping], picks[mapping]); err != nil {
			return err
		}
	}
	return nil
}

// facesRecord marks the last corner of each face by flipping its bits.
func (g *geometry) facesRecord() *record.Record {
	marked := append([]int32(nil), g.corners...)
	for _, end := range g.starts[1:] {
		marked[end-1] = ^marked[end-1]
	}
	return record.New("PolygonVertexIndex", marked)
}

// edges lists the corner that each edge starts at, and its old number, which is −1 for a cut.
func (cut *cutMesh) edges(old []edge) (corners, numbers []int32) {
	numberOf := make(map[edge]int32, len(old))
	for i, e := range old {
		numberOf[e] = int32(i)
	}
	listed := make(map[edge]bool, len(old))
	for corner, next := range cut.after.nextCorners() {
		e := edgeBetween(cut.after.corners[corner], cut.after.corners[next])
		if listed[e] {
			continue
		}
		listed[e] = true
		number, isOld := numberOf[e]
		if !isOld {
			number = -1
		}
		corners = append(corners, int32(corner))
		numbers = append(numbers, number)
	}
	return corners, numbers
}

// regather rearranges an element's indices, or if it has none its values.
func regather(element *record.Record, count int, picks []int32) error {
	arrays := element.All()
	for _, child := range arrays {
		if strings.HasSuffix(child.Name, "Index") && strings.HasPrefix(element.Text("ReferenceInformationType"), "Index") {
			arrays = []*record.Record{child}
		}
	}
	for _, array := range arrays {
		if array.Name == "Version" || array.At(0).IsString() {
			continue
		}
		numbers, err := record.Array[float64](array)
		if err != nil {
			return err
		}
		// A cut is a soft edge, with no crease.
		filler := 0.0
		if array.Name == "Smoothing" {
			filler = 1
		}
		if len(numbers) >= count {
			array.SetNumbers(gather(numbers, len(numbers)/count, picks, filler))
		}
	}
	return nil
}
