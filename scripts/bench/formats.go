//go:build linux

package main

import (
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/gltf"
	"patina/textures"
)

const (
	mtlFile = "rock.mtl"
	mtl     = "newmtl Rock\nmap_Kd " + colourFile + "\nmap_Pr " + roughnessFile + "\nnorm " + normalFile + "\n"
)

func writeGLB(to io.Writer, model *assets.Model, files map[string][]byte) error {
	w := gltf.NewWriter(model, 0)
	texture := func(name string) *gltf.TextureInfo {
		return &gltf.TextureInfo{Index: w.AddTexture(name, "image/png", files[name], gltf.Sampler{})}
	}
	var m gltf.Material
	m.PBR.BaseColorTexture = texture(colourFile)
	m.PBR.MetallicRoughnessTexture = texture(roughnessFile)
	m.PBR.MetallicFactor = new(float32(0))
	m.NormalTexture = texture(normalFile)
	w.Materials = []gltf.Material{m}
	w.Primitive(0).Material = new(0)
	return w.Encode(to)
}

// objOf has only the tiling UVs, so it must be unwrapped.
func objOf(part assets.Part) []byte {
	text := []byte("mtllib " + mtlFile + "\nusemtl Rock\n")
	for _, v := range part.Vertices {
		p, n, uv := v.Position, v.Normal, v.UV[0]
		text = fmt.Appendf(text, "v %f %f %f\nvn %f %f %f\nvt %f %f\n", p[0], p[1], p[2], n[0], n[1], n[2], uv[0], 1-uv[1])
	}
	for face := range slices.Chunk(part.Indices, 3) {
		text = fmt.Appendf(text, "f %d/%[1]d/%[1]d %d/%[2]d/%[2]d %d/%[3]d/%[3]d\n", face[0]+1, face[1]+1, face[2]+1)
	}
	return text
}

// stlOf stands for the formats that assimp reads unaided.
func stlOf(part assets.Part) []byte {
	data := pack(nil, [80]byte{}, uint32(len(part.Indices)/3))
	for face := range slices.Chunk(part.Indices, 3) {
		a, b, c := &part.Vertices[face[0]], &part.Vertices[face[1]], &part.Vertices[face[2]]
		data = pack(data, mgl32.Vec3{}, a.Position, b.Position, c.Position, uint16(0))
	}
	return data
}

func mdlOf(part assets.Part, side int, rng *rand.Rand) []byte {
	const version, skins, frames = 6, 1, 1
	counts := []int32{skins, int32(side), int32(side), int32(len(part.Vertices)), int32(len(part.Indices) / 3), frames, 0, 0, 0, 0}
	data := pack([]byte("IDPO"), int32(version), mgl32.Vec3{0.25, 0.25, 0.25}, [7]float32{}, counts)
	for texel := range side * side {
		paletteRow := texel / side * 16 / side
		data = append(data, byte(16*paletteRow+rng.IntN(16)))
	}
	for _, v := range part.Vertices {
		data = pack(data, []int32{0, int32(v.UV[1][0] * float32(side)), int32(v.UV[1][1] * float32(side))})
	}
	for face := range slices.Chunk(part.Indices, 3) {
		data = pack(data, []uint32{1, face[0], face[2], face[1]})
	}
	data = pack(data, [28]byte{})
	for _, v := range part.Vertices {
		for _, at := range [...]float32{v.Position[2], v.Position[0], v.Position[1], 0} {
			data = append(data, textures.Quantize[uint8](at/2.6+0.5))
		}
	}
	return data
}

func pack(data []byte, values ...any) []byte {
	for _, v := range values {
		data = must(binary.Append(data, binary.LittleEndian, v))
	}
	return data
}
