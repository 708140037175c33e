package assimp

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/gltf"
)

// fbxSpace brings the unit and the axes that an FBX states to ours. Versions of
// assimp differ in how much of that they put on the root node, so it undoes theirs.
func fbxSpace(file, converted []byte) mgl32.Mat4 {
	var axes mgl32.Mat3
	for row, name := range []string{"CoordAxis", "UpAxis", "FrontAxis"} {
		axes.Set(row, min(max(int(fbxSetting(file, name, float64(row))), 0), 2), float32(fbxSetting(file, name+"Sign", 1)))
	}
	if mgl32.Abs(axes.Det()) != 1 {
		axes = mgl32.Ident3()
	}
	centimetres := fbxSetting(file, "UnitScaleFactor", 1)
	if !(centimetres > 1e-6 && centimetres < 1e6) {
		centimetres = 1
	}
	return axes.Mul(float32(centimetres / 100)).Mul3(rootOf(converted).Inv()).Mat4()
}

func rootOf(glb []byte) mgl32.Mat3 {
	var doc gltf.Document
	_ = json.NewDecoder(bytes.NewReader(glb[max(bytes.Index(glb, []byte(`{"`)), 0):])).Decode(&doc) // it has been read once already
	if len(doc.Nodes) == 0 || doc.Nodes[0].Matrix == nil {
		return mgl32.Ident3()
	}
	return assets.Narrow(*doc.Nodes[0].Matrix).Mat3()
}

// fbxSetting finds a number near the start of a text or binary FBX.
func fbxSetting(file []byte, name string, otherwise float64) float64 {
	_, property, _ := bytes.Cut(file[:min(len(file), 1<<20)], []byte(name))
	property = property[:min(len(property), 64)]
	if _, last, isBinary := bytes.Cut(property, []byte("S\x00\x00\x00\x00")); isBinary {
		found := record{values: readValues(last)}
		return value[float64](found, 0) + float64(value[int64](found, 0))
	}
	line, _, _ := bytes.Cut(property, []byte("\n"))
	_, _ = fmt.Sscan(string(line[bytes.LastIndexByte(line, ',')+1:]), &otherwise)
	return otherwise
}
