// Package gltf reads glTF 2.0 and GLB, and writes GLB.
package gltf

import (
	"github.com/go-gl/mathgl/mgl64"

	"patina/assets/meshopt"
)

// Document is the JSON of a file, as far as Patina reads or writes it. The
// names are the specification's. A pointer is nil where the file takes a default.
type Document struct {
	Asset struct {
		Version   string `json:"version"`
		Generator string `json:"generator,omitempty"`
	} `json:"asset"`
	ExtensionsUsed     []string     `json:"extensionsUsed,omitempty"`
	ExtensionsRequired []string     `json:"extensionsRequired,omitempty"`
	Scene              int          `json:"scene"`
	Scenes             []Scene      `json:"scenes,omitempty"`
	Nodes              []Node       `json:"nodes,omitempty"`
	Skins              []Skin       `json:"skins,omitempty"`
	Meshes             []Mesh       `json:"meshes,omitempty"`
	Materials          []Material   `json:"materials,omitempty"`
	Textures           []Texture    `json:"textures,omitempty"`
	Samplers           []Sampler    `json:"samplers,omitempty"`
	Images             []Image      `json:"images,omitempty"`
	Accessors          []Accessor   `json:"accessors,omitempty"`
	BufferViews        []BufferView `json:"bufferViews,omitempty"`
	Buffers            []Buffer     `json:"buffers,omitempty"`
	Extensions         struct {
		Variants struct {
			Variants []Variant `json:"variants"`
		} `json:"KHR_materials_variants,omitzero"`
	} `json:"extensions,omitzero"`
	Extras any `json:"extras,omitempty"`
}

// Variant names one choice of materials for the whole model.
type Variant struct {
	Name string `json:"name"`
}

// Scene lists the roots of one arrangement.
type Scene struct {
	Nodes []int `json:"nodes"`
}

// Node places a mesh and its children.
type Node struct {
	Name        string      `json:"name,omitempty"`
	Children    []int       `json:"children,omitempty"`
	Mesh        *int        `json:"mesh,omitempty"`
	Skin        *int        `json:"skin,omitempty"`
	Matrix      *mgl64.Mat4 `json:"matrix,omitempty"`
	Translation mgl64.Vec3  `json:"translation,omitzero"`
	Rotation    mgl64.Vec4  `json:"rotation,omitzero"`
	Scale       *mgl64.Vec3 `json:"scale,omitempty"`
	Weights     []float32   `json:"weights,omitempty"`
	Extensions  struct {
		Instancing struct {
			Attributes map[string]int `json:"attributes"`
		} `json:"EXT_mesh_gpu_instancing,omitzero"`
		LOD struct {
			// IDs are the nodes that stand in for this one, from fine to coarse.
			IDs []int `json:"ids"`
		} `json:"MSFT_lod,omitzero"`
		Visibility struct {
			Visible *bool `json:"visible"`
		} `json:"KHR_node_visibility,omitzero"`
	} `json:"extensions,omitzero"`
}

// Skin binds a mesh to joints.
type Skin struct {
	InverseBindMatrices *int  `json:"inverseBindMatrices,omitempty"`
	Joints              []int `json:"joints"`
}

// Mesh is primitives that move together.
type Mesh struct {
	Name       string      `json:"name,omitempty"`
	Primitives []Primitive `json:"primitives"`
	Weights    []float32   `json:"weights,omitempty"`
}

// Primitive is geometry with one material.
type Primitive struct {
	Attributes map[string]int   `json:"attributes"`
	Indices    *int             `json:"indices,omitempty"`
	Material   *int             `json:"material,omitempty"`
	Mode       *int             `json:"mode,omitempty"`
	Targets    []map[string]int `json:"targets,omitempty"`
	Extensions struct {
		Variants struct {
			Mappings []Mapping `json:"mappings"`
		} `json:"KHR_materials_variants,omitzero"`
	} `json:"extensions,omitzero"`
}

// Mapping gives a primitive's material in some variants.
type Mapping struct {
	Material int   `json:"material"`
	Variants []int `json:"variants"`
}

// Accessor is a typed array in a buffer view.
type Accessor struct {
	BufferView    *int      `json:"bufferView,omitempty"`
	ByteOffset    uint32    `json:"byteOffset,omitzero"`
	ComponentType int       `json:"componentType"`
	Normalized    bool      `json:"normalized,omitzero"`
	Count         uint32    `json:"count"`
	Type          string    `json:"type"`
	Min           []float64 `json:"min,omitempty"`
	Max           []float64 `json:"max,omitempty"`
	Sparse        *struct {
		Count   uint32   `json:"count"`
		Indices Accessor `json:"indices"`
		Values  Accessor `json:"values"`
	} `json:"sparse,omitempty"`
}

// BufferView is a run of a buffer's bytes.
type BufferView struct {
	Buffer     int    `json:"buffer"`
	ByteOffset uint32 `json:"byteOffset,omitzero"`
	ByteLength uint32 `json:"byteLength"`
	ByteStride uint16 `json:"byteStride,omitzero"`
	Target     int    `json:"target,omitzero"`
	Extensions struct {
		Meshopt      *PackedView `json:"KHR_meshopt_compression,omitempty"`
		OlderMeshopt *PackedView `json:"EXT_meshopt_compression,omitempty"`
	} `json:"extensions,omitzero"`
}

// PackedView is where a buffer view's compressed bytes lie.
type PackedView struct {
	Buffer     int    `json:"buffer"`
	ByteOffset uint32 `json:"byteOffset"`
	ByteLength uint32 `json:"byteLength"`
	meshopt.Stream
}

// Buffer is a file of bytes, or without a URI a GLB's own.
type Buffer struct {
	URI        string `json:"uri,omitempty"`
	ByteLength int    `json:"byteLength"`
}

// The specification takes these numbers from OpenGL.
const (
	modeTriangles = 4
	modeStrip     = 5
	modeFan       = 6

	typeByte          = 5120
	typeUnsignedByte  = 5121
	typeShort         = 5122
	typeUnsignedShort = 5123
	typeUnsignedInt   = 5125
	typeFloat         = 5126

	targetVertices = 34962
	targetIndices  = 34963
)

// or reads a value that has a default.
func or[T any](value *T, otherwise T) T {
	if value == nil {
		return otherwise
	}
	return *value
}
