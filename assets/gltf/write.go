package gltf

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math"
	"slices"
	"strings"

	"patina/assets"
)

// Writer builds a GLB. Its methods store bytes; all else, such as materials and
// variants, is set straight in the Document.
type Writer struct {
	Document
	// views holds the bytes of each, apart, since one growing buffer would take twice the room.
	views [][]byte
	size  int
}

// NewWriter starts a file that holds a model. Part i is node i and the one
// primitive of mesh i. The material UVs are TEXCOORD_0 and the object UVs
// TEXCOORD_1. glTF has one set of tangents, so tangentSet chooses whose.
func NewWriter(model *assets.Model, tangentSet int) *Writer {
	w := &Writer{}
	w.Asset.Version = "2.0"
	w.Asset.Generator = "Patina"
	w.Scenes = []Scene{{}}
	for i, part := range model.Parts {
		w.Meshes = append(w.Meshes, Mesh{Name: part.Name, Primitives: []Primitive{w.addPart(part, tangentSet)}})
		w.Nodes = append(w.Nodes, Node{Name: part.Name, Mesh: &i})
		w.Scenes[0].Nodes = append(w.Scenes[0].Nodes, i)
	}
	return w
}

// Primitive points to a part's primitive.
func (w *Writer) Primitive(part int) *Primitive { return &w.Meshes[part].Primitives[0] }

// AddTexture stores a PNG or JPEG file, which must not change, and returns its texture's index.
func (w *Writer) AddTexture(name, mimeType string, file []byte, sampler Sampler) int {
	if !slices.Contains(w.Samplers, sampler) {
		w.Samplers = append(w.Samplers, sampler)
	}
	w.Textures = append(w.Textures, Texture{Source: new(len(w.Images)), Sampler: new(slices.Index(w.Samplers, sampler))})
	w.Images = append(w.Images, Image{Name: name, MimeType: mimeType, BufferView: w.addView(file, 0)})
	return len(w.Textures) - 1
}

// Use lists an extension that the document makes use of.
func (w *Writer) Use(extension string) {
	if !slices.Contains(w.ExtensionsUsed, extension) {
		w.ExtensionsUsed = append(w.ExtensionsUsed, extension)
	}
}

func (w *Writer) addPart(part assets.Part, tangentSet int) Primitive {
	part = withoutUnusedVertices(part)
	add := func(kind string, field func(*assets.Vertex) []float32) int {
		data := make([]byte, 0, 4*typeWidths[kind]*len(part.Vertices))
		for i := range part.Vertices {
			for _, v := range field(&part.Vertices[i]) {
				data = binary.LittleEndian.AppendUint32(data, math.Float32bits(v))
			}
		}
		return w.addAccessor(w.addView(data, targetVertices), typeFloat, kind, len(part.Vertices))
	}
	p := Primitive{Attributes: map[string]int{
		"POSITION":   add("VEC3", func(v *assets.Vertex) []float32 { return v.Position[:] }),
		"NORMAL":     add("VEC3", func(v *assets.Vertex) []float32 { return v.Normal[:] }),
		"TANGENT":    add("VEC4", func(v *assets.Vertex) []float32 { return v.Tangent[tangentSet][:] }),
		"TEXCOORD_0": add("VEC2", func(v *assets.Vertex) []float32 { return v.UV[0][:] }),
		"TEXCOORD_1": add("VEC2", func(v *assets.Vertex) []float32 { return v.UV[1][:] }),
	}}
	bounds := part.Bounds()
	positions := &w.Accessors[p.Attributes["POSITION"]]
	for axis := range bounds.Low {
		positions.Min = append(positions.Min, float64(bounds.Low[axis]))
		positions.Max = append(positions.Max, float64(bounds.High[axis]))
	}

	indices, _ := binary.Append(nil, binary.LittleEndian, part.Indices)
	p.Indices = new(w.addAccessor(w.addView(indices, targetIndices), typeUnsignedInt, "SCALAR", len(part.Indices)))
	return p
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

// addView stores some bytes, and aligns the next.
func (w *Writer) addView(data []byte, target int) *int {
	w.BufferViews = append(w.BufferViews, BufferView{ByteOffset: uint32(w.size), ByteLength: uint32(len(data)), Target: target})
	filler := make([]byte, padding(len(data)))
	w.views = append(w.views, data, filler)
	w.size = w.size + len(data) + len(filler)
	return new(len(w.BufferViews) - 1)
}

// padding is how many bytes bring a size to a multiple of four.
func padding(size int) int { return (4 - size%4) % 4 }

func (w *Writer) addAccessor(view *int, component int, kind string, count int) int {
	w.Accessors = append(w.Accessors, Accessor{BufferView: view, ComponentType: component, Type: kind, Count: uint32(count)})
	return len(w.Accessors) - 1
}

func appendChunkHeader(data []byte, kind string, size int) []byte {
	data = binary.LittleEndian.AppendUint32(data, uint32(size))
	return append(data, kind...)
}

// Encode writes the GLB.
func (w *Writer) Encode(to io.Writer) error {
	w.Buffers = []Buffer{{ByteLength: w.size}}
	text, err := json.Marshal(w.Document)
	if err != nil {
		return err
	}
	text = append(text, strings.Repeat(" ", padding(len(text)))...)
	total := glbHeader + 2*chunkHeader + len(text) + w.size
	if total > math.MaxUint32 {
		return errors.New("it would pass the 4 GB that a GLB can hold")
	}
	head := []byte(glbMagic)
	head = binary.LittleEndian.AppendUint32(head, 2) // the version
	head = binary.LittleEndian.AppendUint32(head, uint32(total))
	head = appendChunkHeader(head, chunkJSON, len(text))
	head = append(head, text...)
	head = appendChunkHeader(head, chunkBinary, w.size)
	for _, piece := range append([][]byte{head}, w.views...) {
		if _, err := to.Write(piece); err != nil {
			return err
		}
	}
	return nil
}
