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
	version, count, uvSets, start := word(4), word(12), 1, 16
	if version < 1 || version > 4 {
		return nil, fmt.Errorf("it is PMD version %d, and Patina reads 1 to 4", version)
	}
	if version == 4 {
		uvSets, start = word(16), 20
	}
	const positionAndNormal, bonesAndWeights, mostUVSets = 24, 20, 64
	stride := positionAndNormal + 8*uvSets + bonesAndWeights
	if uvSets > mostUVSets || start+count*stride+4 > len(data) {
		return nil, assets.ErrCutShort
	}
	triangles, corners := word(start+count*stride), data[start+count*stride+4:]
	if triangles > assets.MaxTriangles {
		return nil, assets.ErrTooManyTriangles
	}
	if 6*triangles > len(corners) {
		return nil, assets.ErrCutShort
	}

	mesh := assets.Mesh{Surface: assets.NoSurface, UVSets: uvSets}
	mesh.Name, mesh.Vertices, mesh.Indices = "Mesh", make([]assets.Vertex, count), make([]uint32, 3*triangles)
	for i := range mesh.Vertices {
		mesh.Vertices[i] = vertex(data[start+i*stride:], uvSets)
	}
	for i := range mesh.Indices {
		if mesh.Indices[i] = uint32(binary.LittleEndian.Uint16(corners[2*i:])); int(mesh.Indices[i]) >= count {
			return nil, fmt.Errorf("a triangle uses vertex %d of %d", mesh.Indices[i], count)
		}
	}
	mesh.MendNormals()
	return (&assets.Scene{Meshes: []assets.Mesh{mesh}, Points: points(bytes.NewBuffer(corners[6*triangles:]))}).Checked()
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
	for read(&count); len(bones) < int(count) && read(&at); {
		bones = append(bones, at.rightHanded())
	}
	found := map[string]mgl32.Mat4{}
	for read(&count); count > 0 && read(&length); count-- {
		var bone uint8
		if name := string(rest.Next(int(length))); read(&at) && read(&bone) {
			if found[name] = at.rightHanded(); int(bone) < len(bones) {
				found[name] = bones[bone].Mul4(found[name])
			}
		}
	}
	return found
}

func vertex(data []byte, uvSets int) (v assets.Vertex) {
	at := func(i int) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:])) }
	v.Position, v.Normal = mgl32.Vec3{at(0), at(1), -at(2)}, mgl32.Vec3{at(3), at(4), -at(5)}
	for set := range min(uvSets, len(v.UV)) {
		v.UV[set] = mgl32.Vec2{at(6 + 2*set), 1 - at(7+2*set)}
	}
	return v
}
