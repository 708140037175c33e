package gltf

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"patina/assets"
)

// buildAnew writes the model's own vertices, each part in the space of its node.
func (w *Writer) buildAnew() (*builder, error) {
	b := &builder{rawFile: &rawFile{root: object{}}}
	nodes := slices.Clone(w.model.Nodes)
	world := assets.WorldMatrices(nodes)
	primitives := map[int][]object{}
	for i, part := range w.model.Parts {
		node := part.Origin.Node
		inverse, ok := inverseOf(world, node)
		if !ok {
			node = len(nodes)
			inverse = mgl64.Ident4()
			nodes = append(nodes, assets.Node{Name: part.Name, Parent: assets.NoParent, Local: mgl32.Ident4()})
		}
		// Vertices at map coordinates need a node near them, or they would lose their precision again.
		centre := assets.Widen(mgl32.Translate3D(part.Bounds().Centre().Elem()))
		if far := assets.OffsetFor(inverse.Mul4(centre).Col(3).Vec3()); far != (mgl64.Vec3{}) && w.model.Offset != [3]float64{} {
			local := assets.Narrow(mgl64.Translate3D(far.Elem()))
			nodes = append(nodes, assets.Node{Name: part.Name, Parent: node, Local: local})
			node = len(nodes) - 1
			inverse = assets.Widen(local).Inv().Mul4(inverse)
		}
		part = transformed(part, assets.Narrow(inverse))
		primitive := b.addPart(part, w.tangentSetOf(i))
		b.parts = append(b.parts, writtenPart{primitive, [2]uvSet{{number: 0}, {number: 1}}})
		b.places = append(b.places, [2]int{node, len(primitives[node])})
		primitives[node] = append(primitives[node], primitive)
	}
	b.addNodes(nodes, primitives, w.model.Offset)
	return b, nil
}

// inverseOf fails for a node that is absent or flattened.
func inverseOf(world []mgl32.Mat4, node int) (inverse mgl64.Mat4, ok bool) {
	if node >= len(world) {
		return inverse, false
	}
	inverse = assets.Widen(world[node]).Inv()
	return inverse, inverse[15] != 0
}

func transformed(part assets.Part, matrix mgl32.Mat4) assets.Part {
	if matrix == mgl32.Ident4() {
		return part
	}
	mesh := assets.Mesh{Part: assets.Part{Vertices: slices.Clone(part.Vertices), Indices: slices.Clone(part.Indices)}}
	mesh.Transform(matrix)
	return mesh.Part
}

func (b *builder) addNodes(nodes []assets.Node, primitives map[int][]object, offset [3]float64) {
	var written, meshes []object
	below := map[int][]int{}
	for i, node := range nodes {
		below[node.Parent] = append(below[node.Parent], i)
	}
	for i, node := range nodes {
		o := object{"name": node.Name}
		setList(o, "children", below[i])
		local := assets.Widen(node.Local)
		if node.Parent == assets.NoParent {
			for axis, by := range offset {
				local[12+axis] += by
			}
		}
		if local != assets.Widen(mgl32.Ident4()) {
			o["matrix"] = local
		}
		if primitives[i] != nil {
			o["mesh"] = len(meshes)
			meshes = append(meshes, object{"name": node.Name, "primitives": primitives[i]})
		}
		written = append(written, o)
	}
	b.root["nodes"] = written
	b.root["meshes"] = meshes
	b.root["scene"] = 0
	b.root["scenes"] = []Scene{{Nodes: below[assets.NoParent]}}
}

func (f *rawFile) addPart(part assets.Part, tangentSet int) object {
	part = withoutUnusedVertices(part)
	attributes := object{
		"POSITION":  f.addFloats(part.Vertices, "VEC3", func(v *assets.Vertex) []float32 { return v.Position[:] }),
		"NORMAL":    f.addFloats(part.Vertices, "VEC3", func(v *assets.Vertex) []float32 { return v.Normal[:] }),
		texCoord(0): f.addUVs(part.Vertices, 0),
		texCoord(1): f.addUVs(part.Vertices, 1),
	}
	if tangentSet != noTangents {
		attributes["TANGENT"] = f.addTangents(part.Vertices, tangentSet)
	}
	bounds := part.Bounds()
	positions := f.accessors[indexAt(attributes, "POSITION")]
	positions["min"] = exactly(bounds.Low[:])
	positions["max"] = exactly(bounds.High[:])
	return object{"attributes": attributes, "indices": f.addIndices(part.Indices)}
}

// exactly widens numbers, so that a reader who parses 64 bits gets the same values.
func exactly(values []float32) (wide []float64) {
	for _, v := range values {
		wide = append(wide, float64(v))
	}
	return wide
}

func (f *rawFile) addUVs(vertices []assets.Vertex, set int) int {
	return f.addFloats(vertices, "VEC2", func(v *assets.Vertex) []float32 { return v.UV[set][:] })
}

func (f *rawFile) addTangents(vertices []assets.Vertex, set int) int {
	return f.addFloats(vertices, "VEC4", func(v *assets.Vertex) []float32 { return v.Tangent[set][:] })
}

func (f *rawFile) addFloats(vertices []assets.Vertex, kind string, field func(*assets.Vertex) []float32) int {
	data := make([]byte, 0, 4*typeWidths[kind]*len(vertices))
	for i := range vertices {
		for _, v := range field(&vertices[i]) {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
		}
	}
	accessor := object{"componentType": typeFloat, "type": kind, "count": len(vertices)}
	return f.addAccessor(accessor, rawView{data: data, target: targetVertices})
}

func (f *rawFile) addIndices(indices []uint32) int {
	data, _ := binary.Append(nil, binary.LittleEndian, indices)
	accessor := object{"componentType": typeUnsignedInt, "type": "SCALAR", "count": len(indices)}
	return f.addAccessor(accessor, rawView{data: data, target: targetIndices})
}

func withoutUnusedVertices(part assets.Part) assets.Part {
	lean := assets.Part{Indices: slices.Clone(part.Indices)}
	used := usedVertices(lean.Indices, len(part.Vertices))
	if len(used) == len(part.Vertices) {
		return part
	}
	for _, vertex := range used {
		lean.Vertices = append(lean.Vertices, part.Vertices[vertex])
	}
	return lean
}
