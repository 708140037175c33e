// Package pmd reads the meshes that 0 A.D. ships.
package pmd

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// Is reports whether a file begins as a PMD does.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte("PSMD")) }

// Read reads a mesh in its bind pose. PMD is left-handed, with V from the
// bottom. Its triangles keep the winding that they had before they were mirrored.
func Read(data []byte) (*assets.Scene, error) {
	if !Is(data) {
		return nil, errors.New("it is not a 0 A.D. PMD mesh")
	}
	if len(data) < 20 {
		return nil, assets.ErrCutShort
	}
	word := func(at int) int { return int(binary.LittleEndian.Uint32(data[at:])) }
	version := word(4)
	count := word(12)
	uvSets := 1
	start := 16
	if version < 1 || version > 4 {
		return nil, fmt.Errorf("it is PMD version %d, and Patina reads 1 to 4", version)
	}
	if version == 4 {
		uvSets = word(16)
		start = 20
	}
	const (
		positionAndNormal = 24 // bytes
		bonesAndWeights   = 20
		mostUVSets        = 64
	)
	stride := positionAndNormal + 8*uvSets + bonesAndWeights
	if uvSets > mostUVSets || start+count*stride+4 > len(data) {
		return nil, assets.ErrCutShort
	}
	triangles := word(start + count*stride)
	corners := data[start+count*stride+4:]
	if triangles > assets.MaxTriangles {
		return nil, assets.ErrTooManyTriangles
	}
	if 6*triangles > len(corners) {
		return nil, assets.ErrCutShort
	}

	mesh := assets.Mesh{Material: assets.NoMaterial, UVSets: uvSets}
	mesh.Name = "Mesh"
	mesh.Vertices = make([]assets.Vertex, count)
	mesh.Indices = make([]uint32, 3*triangles)
	for i := range mesh.Vertices {
		mesh.Vertices[i] = vertex(data[start+i*stride:], uvSets)
	}
	for i := range mesh.Indices {
		mesh.Indices[i] = uint32(binary.LittleEndian.Uint16(corners[2*i:]))
		if int(mesh.Indices[i]) >= count {
			return nil, fmt.Errorf("a triangle uses vertex %d of %d", mesh.Indices[i], count)
		}
	}
	mesh.RepairNormals()
	scene := &assets.Scene{Meshes: []assets.Mesh{mesh}, GroundAtZero: true, Points: points(bytes.NewBuffer(corners[6*triangles:]))}
	return scene.Checked()
}

// pose is a place and a turn, as a quaternion with W last.
type pose struct {
	At   mgl32.Vec3
	Turn mgl32.Vec4
}

func (p pose) rightHanded() mgl32.Mat4 {
	turn := mgl32.Quat{V: mgl32.Vec3{-p.Turn[0], -p.Turn[1], p.Turn[2]}, W: p.Turn[3]}
	return mgl32.Translate3D(p.At[0], p.At[1], -p.At[2]).Mul4(turn.Normalize().Mat4())
}

// points reads the bones' bind poses, and then as many prop points as are whole.
func points(rest *bytes.Buffer) map[string]mgl32.Mat4 {
	read := func(into any) bool { return binary.Read(rest, binary.LittleEndian, into) == nil }
	var count, length uint32
	var bones []mgl32.Mat4
	var at pose
	read(&count)
	for len(bones) < int(count) && read(&at) {
		bones = append(bones, at.rightHanded())
	}
	found := map[string]mgl32.Mat4{}
	read(&count)
	for ; count > 0 && read(&length); count-- {
		name := string(rest.Next(int(length)))
		var bone uint8
		if !read(&at) || !read(&bone) {
			break
		}
		place := at.rightHanded()
		if int(bone) < len(bones) {
			place = bones[bone].Mul4(place)
		}
		found[name] = place
	}
	return found
}

func vertex(data []byte, uvSets int) (v assets.Vertex) {
	at := func(i int) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:])) }
	v.Position = mgl32.Vec3{at(0), at(1), -at(2)}
	v.Normal = mgl32.Vec3{at(3), at(4), -at(5)}
	for set := range min(uvSets, len(v.UV)) {
		v.UV[set] = mgl32.Vec2{at(6 + 2*set), 1 - at(7+2*set)}
	}
	return v
}
