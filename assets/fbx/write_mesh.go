package fbx

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"patina/assets"
	"patina/assets/fbx/record"
	"patina/textures"
)

// newMesh gathers a node's parts into one mesh.
type newMesh struct {
	geometry
	positions []float64
	// normals, and each set of UVs and colours, hold an entry for each corner.
	normals []float64
	uvs     [][]mgl32.Vec2
	colors  [][]float64
	pieces  []newPiece
}

// newPiece is a part within its mesh.
type newPiece struct {
	*assets.RiggedPart
	// points gives the point of each vertex that has one to itself, and −1 for the rest.
	points []int32
}

func (b *builder) addMesh(node int, parts []assets.Part, own []int) {
	mesh := &newMesh{geometry: geometry{starts: []int32{0}}}
	for _, index := range own {
		part := &parts[index]
		if b.rig == nil {
			rest := b.inNodeSpace(part)
			part.Origin.Corners = mesh.add(rest, rest.Origin.Corners)
		} else {
			part.Origin.Corners = mesh.add(&b.rig.Parts[index], part.Origin.Corners)
		}
	}

	shape := b.add("Geometry", record.ObjectName{Class: "Geometry", Name: b.nodes[node].Name}, "Mesh",
		record.New("GeometryVersion", 124), record.New("Vertices", mesh.positions), mesh.facesRecord(),
	)
	mesh.setLayers(shape.Record)
	b.connect(shape, b.models[node], "")
	b.addSkin(node, shape, mesh.pieces)
	b.addMorphs(node, shape, mesh.pieces)
}

// inNodeSpace stands in for a rig's part. Its Origin.Corners give the place of each of the model's corners.
func (b *builder) inNodeSpace(part *assets.Part) *assets.RiggedPart {
	mesh := assets.Mesh{Part: assets.Part{Vertices: slices.Clone(part.Vertices), Indices: slices.Clone(part.Indices)}}
	for corner := range part.Indices {
		mesh.Origin.Corners = append(mesh.Origin.Corners, uint32(corner))
	}
	mesh.Transform(assets.Narrow(rescaled(b.world[part.Origin.Node], 1.0/centimetres).Inv().Mul4(mgl64.Translate3D(b.offset.Elem()))))
	uvs := make([]mgl32.Vec2, len(mesh.Vertices))
	for i := range uvs {
		uvs[i] = mesh.Vertices[i].UV[0]
	}
	return &assets.RiggedPart{Part: mesh.Part, UVs: [][]mgl32.Vec2{uvs}}
}

// add appends a part's triangles, and returns the mesh's numbers for some of their corners.
func (m *newMesh) add(part *assets.RiggedPart, corners []uint32) []uint32 {
	piece := newPiece{part, slices.Repeat([]int32{-1}, len(part.Vertices))}
	shared := sharedPoints(part)
	first := len(m.corners)
	for i, vertex := range part.Indices {
		point := &piece.points[shared[vertex]]
		if *point < 0 {
			*point = int32(len(m.positions) / 3)
			m.positions = appendScaled(m.positions, part.Vertices[vertex].Position[:], centimetres)
		}
		m.corners = append(m.corners, *point)
		m.normals = appendScaled(m.normals, part.Vertices[vertex].Normal[:], 1)
		if i%3 == 2 {
			m.starts = append(m.starts, int32(len(m.corners)))
		}
	}
	m.addSets(part, first)
	m.pieces = append(m.pieces, piece)

	numbers := make([]uint32, len(corners))
	for i, corner := range corners {
		numbers[i] = uint32(first) + corner
	}
	return numbers
}

// addSets fills in UVs and colours from the first corner on. Where a part lacks a set, it gets zero or white.
func (m *newMesh) addSets(part *assets.RiggedPart, first int) {
	vertices := part.Indices
	for len(m.uvs) < len(part.UVs) {
		m.uvs = append(m.uvs, make([]mgl32.Vec2, first))
	}
	for set := range m.uvs {
		m.uvs[set] = append(m.uvs[set], make([]mgl32.Vec2, len(vertices))...)
	}
	for set, uvs := range part.UVs {
		for i, vertex := range vertices {
			m.uvs[set][first+i] = uvs[vertex]
		}
	}

	for len(m.colors) < len(part.Colors) {
		m.colors = append(m.colors, slices.Repeat([]float64{1}, 4*first))
	}
	for set := range m.colors {
		for _, vertex := range vertices {
			color := mgl32.Vec4{1, 1, 1, 1}
			if set < len(part.Colors) {
				color = part.Colors[set][vertex]
			}
			for c := range 3 {
				color[c] = textures.ToSRGB(color[c])
			}
			m.colors[set] = appendScaled(m.colors[set], color[:], 1)
		}
	}
}

func appendScaled(numbers []float64, values []float32, scale float64) []float64 {
	for _, v := range values {
		numbers = append(numbers, float64(v)*scale)
	}
	return numbers
}

// sharedPoints numbers each vertex by the first that lies and moves with it, so that seams do not tear the mesh apart.
func sharedPoints(part *assets.RiggedPart) []uint32 {
	type key struct {
		position mgl32.Vec3
		motion   uint64
	}
	motions := make([]uint64, len(part.Vertices))
	mix := func(vertex, source int, values ...float32) {
		for _, v := range values {
			motions[vertex] = (motions[vertex] + uint64(source)<<32 + uint64(math.Float32bits(v))) * 0x9e3779b97f4a7c15
		}
	}
	for j, joint := range part.Joints {
		for i, vertex := range joint.Vertices {
			mix(int(vertex), j, joint.Weights[i])
		}
	}
	for _, morph := range part.Morphs {
		for vertex, move := range morph.Moves {
			mix(vertex, 0, move[:]...)
		}
	}
	firsts := make(map[key]uint32, len(motions))
	shared := make([]uint32, len(motions))
	for vertex := range part.Vertices {
		own := key{part.Vertices[vertex].Position, motions[vertex]}
		first, seen := firsts[own]
		if !seen {
			first = uint32(vertex)
			firsts[own] = first
		}
		shared[vertex] = first
	}
	return shared
}

func (m *newMesh) setLayers(shape *record.Record) {
	setElements(shape, "LayerElementNormal", []*record.Record{
		newElement("LayerElementNormal", "", "ByPolygonVertex", "Direct").With(record.New("Normals", m.normals)),
	})
	var uvs, colors []*record.Record
	for set, corners := range m.uvs {
		uvs = append(uvs, newUVElement(fmt.Sprint("UV", set), corners))
	}
	setElements(shape, "LayerElementUV", uvs)
	for set, values := range m.colors {
		element := newElement("LayerElementColor", fmt.Sprint("Color", set), "ByPolygonVertex", "Direct")
		colors = append(colors, element.With(record.New("Colors", values)))
	}
	setElements(shape, "LayerElementColor", colors)
}
