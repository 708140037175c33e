package fbx

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"patina/assets"
	"patina/assets/fbx/record"
)

// The variants of a file that has meshes marked for subdivision. Game engines
// draw the cage, and ZBrush marks even its densest meshes, so that is the default.
const (
	Cage   = "cage"
	Smooth = "smooth"
)

// creaseLevels turns a file's crease into the levels for which it stays sharp.
const creaseLevels = 10

// levelsOf is how many times the artist's program subdivides a mesh to show it.
func levelsOf(shape *record.Record) int {
	if shape.Child("Smoothness").At(0).Int() <= 0 {
		return 0
	}
	const most = 13 // one face would pass the limit of triangles
	return int(min(max(0, shape.Child("PreviewDivisionLevels").At(0).Int()), most))
}

// subdivided returns the smooth surface, without its colours. Budget is the triangles that it may have.
func (g *geometry) subdivided(shape *record.Record, budget int) (*geometry, error) {
	levels := levelsOf(shape)
	// Each corner becomes two triangles, and then each triangle four.
	triangles := len(g.corners) << (2*levels - 1)
	if triangles > budget {
		return nil, assets.ErrTooManyTriangles
	}
	if err := assets.CheckRoom(triangles); err != nil {
		return nil, err
	}
	surface, err := g.cageOf(shape)
	if err != nil {
		return nil, err
	}
	smooth := surface.refined(levels)
	for i := range g.uvs {
		flat := g.uvCage(&g.uvs[i]).refined(levels)
		set := layer{name: g.uvs[i].name, mapping: byCorner, width: 2, indices: flat.corners}
		for _, uv := range flat.points {
			set.values = append(set.values, float32(uv[0]), float32(uv[1]))
		}
		smooth.uvs = append(smooth.uvs, set)
	}
	// Each corner becomes a face, and then each face four.
	smooth.slots.mapping = byFace
	for corner, face := range g.facesOfCorners() {
		for range 1 << (2 * (levels - 1)) {
			smooth.slots.indices = append(smooth.slots.indices, g.slots.whole(new(g.place(int(face), int32(corner)))))
		}
	}
	smooth.smoothNormals(func(e edge, _, _ place) bool { return surface.edgeCreases[e] <= 0 })
	return smooth, nil
}

func (g *geometry) cageOf(shape *record.Record) (*cage, error) {
	c := &cage{geometry: g, edgeCreases: map[edge]float64{}, pointCreases: map[int32]float64{}}
	if shape.Child("BoundaryRule").At(0).Int() == 1 {
		c.border = keepCorners
	}
	edges, edgesErr := g.listedEdges(shape)
	onEdges, onEdgesErr := record.Array[float64](shape.Child("LayerElementEdgeCrease").Child("EdgeCrease"))
	onPoints, onPointsErr := record.Array[float64](shape.Child("LayerElementVertexCrease").Child("VertexCrease"))
	for i, crease := range onEdges[:min(len(onEdges), len(edges))] {
		if crease > 0 {
			c.edgeCreases[edges[i]] = creaseLevels * crease
		}
	}
	for point, crease := range onPoints {
		if crease > 0 {
			c.pointCreases[int32(point)] = creaseLevels * crease
		}
	}
	return c, cmp.Or(edgesErr, onEdgesErr, onPointsErr)
}

// uvCage has a point for each UV at each point, so that seams are its borders. They stay put, and so do textures.
func (g *geometry) uvCage(set *layer) *cage {
	type uvPoint struct {
		point int32
		uv    mgl32.Vec2
	}
	flat := &geometry{starts: g.starts}
	numbers := map[uvPoint]int32{}
	for corner, face := range g.facesOfCorners() {
		own := uvPoint{g.corners[corner], set.uvAt(new(g.place(int(face), int32(corner))))}
		number, seen := numbers[own]
		if !seen {
			number = int32(len(flat.points))
			numbers[own] = number
			flat.points = append(flat.points, mgl64.Vec3{float64(own.uv[0]), 1 - float64(own.uv[1])})
		}
		flat.corners = append(flat.corners, number)
	}
	return &cage{geometry: flat, border: keepBorder}
}
