package assimp

import (
	"bytes"
	"encoding/binary"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/internal/scenetest"
)

// node is a name, then values and child nodes.
type node []any

func (n node) appendTo(file []byte, width int) []byte {
	start, name := len(file), n[0].(string)
	file = append(append(append(file, make([]byte, 3*width)...), byte(len(name))), name...)
	valuesAt := len(file)
	for _, item := range n[1:] {
		switch v := item.(type) {
		case node:
			file = v.appendTo(file, width)
			continue
		case string:
			file = append(binary.LittleEndian.AppendUint32(append(file, 'S'), uint32(len(v))), v...)
		case int:
			file = binary.LittleEndian.AppendUint64(append(file, 'L'), uint64(v))
		case float64:
			file, _ = binary.Append(append(file, 'D'), binary.LittleEndian, v)
		}
		binary.LittleEndian.PutUint32(file[start+2*width:], uint32(len(file)-valuesAt))
	}
	binary.LittleEndian.PutUint32(file[start:], uint32(len(file)))
	return file
}

func leafFBX(creator string, version uint32) []byte {
	file := binary.LittleEndian.AppendUint32([]byte(binaryMagic+"  \x00\x1a\x00"), version)
	for _, n := range []node{
		{"Creator", creator},
		{
			"Objects",
			node{"Material", 1, "Leaf\x00\x01Material", node{"Properties70", node{"P", "ReflectionFactor", "Number", "", "A", 0.75}}},
			node{"Texture", 2, node{"RelativeFilename", `maps\leaf.tga`}, node{"Properties70", node{"P", "Scaling", "Vector3D", "Vector", "", 0.5, 0.25, 1.0}}},
			node{"Texture", 3, node{"RelativeFilename", "rough.png"}},
			node{"Video", 4, node{"RelativeFilename", "rough.png"}, node{"Content", "a PNG"}},
		},
		{
			"Connections",
			node{"C", "OO", 1, 9},
			node{"C", "OP", 2, 1, "DiffuseColor"},
			node{"C", "OP", 2, 1, "TransparencyFactor"},
			node{"C", "OP", 3, 1, "ShininessExponent"},
		},
	} {
		file = n.appendTo(file, map[uint32]int{7400: 4, 7500: 8}[version])
	}
	return file
}

func leaf(file []byte) assets.SourceMaterial {
	s := assets.NewSourceMaterial("Leaf")
	readFBXMaterials(file, "dir").complete(&s)
	return s
}

func TestAnFBXKeepsTheMapsThatAssimpDrops(t *testing.T) {
	blender, maya := leaf(leafFBX("Blender (stable FBX IO)", 7400)), leaf(leafFBX("FBX SDK", 7500))
	for _, s := range []assets.SourceMaterial{blender, maya} {
		if s.Opacity.Image.Path != filepath.Join("dir", "maps", "leaf.tga") || s.Opacity.Component != "a" || string(s.Roughness.Image.Data) != "a PNG" {
			t.Errorf("got %+v", s)
		}
	}
	if blender.Glossy || blender.Metal.Factor[0] != 0.75 || blender.Color.Placement.Repeat != [2]float32{2, 4} {
		t.Errorf("Blender's is %+v", blender)
	}
	if gold := leaf(bytes.Replace(leafFBX("Blender", 7400), []byte("Reflection"), []byte("Refraction"), 1)); gold.Metal.Factor[0] != 1 {
		t.Errorf("whole metal is %v", gold.Metal)
	}
	if !maya.Glossy || maya.Metal.Factor[0] != 0 || maya.Color.Placement.Repeat != [2]float32{0.5, 0.25} {
		t.Errorf("a Phong material is %+v", maya)
	}
}

func TestAnFBXWithZUpIsTurnedOnce(t *testing.T) {
	const settings = `P: "UpAxis", "int", "Integer", "",2
P: "FrontAxis", "int", "Integer", "",1
P: "FrontAxisSign", "int", "Integer", "",-1
P: "UnitScaleFactor", "double", "Number", "",100`
	for converted, want := range map[string]mgl32.Vec3{
		`{"nodes": [{}]}`: {1, 3, -2},
		`{"nodes": [{"matrix": [100,0,0,0, 0,0,-100,0, 0,100,0,0, 0,0,0,1]}]}`: {0.01, 0.02, 0.03},
		`{"nodes": [{"matrix": [1,0,0,0, 0,0,-1,0, 0,1,0,0, 0,0,0,1]}]}`:       {1, 2, 3},
	} {
		scenetest.Near(t, converted, fbxSpace([]byte(settings), []byte(converted)).Mat3().Mul3x1(mgl32.Vec3{1, 2, 3}), want)
	}
}

func FuzzFBX(f *testing.F) {
	scenetest.Fuzz(f, leafFBX("Blender", 7400), func(data []byte) (*assets.Scene, error) {
		fbxSpace(data, nil)
		return &assets.Scene{Materials: []assets.SourceMaterial{leaf(data)}}, nil
	})
}
