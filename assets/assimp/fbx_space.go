package assimp

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/gltf"
)

// fbxSpace brings the unit and the axes that an FBX states to ours. Later
// versions of assimp put both on the root node, and so give centimetres.
func fbxSpace(file, converted []byte) mgl32.Mat4 {
	const metresPerCentimetre = 0.01
	space := mgl32.Ident3()
	if !movesItsRoot(converted) {
		var axes mgl32.Mat3
		for row, name := range []string{"CoordAxis", "UpAxis", "FrontAxis"} {
			axes.Set(row, min(max(int(fbxSetting(file, name, float64(row))), 0), 2), float32(fbxSetting(file, name+"Sign", 1)))
		}
		if mgl32.Abs(axes.Det()) == 1 {
			space = axes
		}
		if unit := fbxSetting(file, "UnitScaleFactor", 1); unit > 1e-6 && unit < 1e6 {
			space = space.Mul(float32(unit))
		}
	}
	return space.Mul(metresPerCentimetre).Mat4()
}

func movesItsRoot(glb []byte) bool {
	var doc gltf.Document
	_ = json.NewDecoder(bytes.NewReader(glb[max(bytes.Index(glb, []byte(`{"`)), 0):])).Decode(&doc) // it has been read once already
	return len(doc.Nodes) > 0 && doc.Nodes[0].Matrix != nil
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
