package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/internal/scenetest"
	"patina/assets/shapes"
)

// square is a strip of two triangles that face +Z, with interleaved vertices, a
// sparse correction to the last one, a morph target and a skin.
func square(nodes string) []byte {
	var data []byte
	for _, values := range []any{
		[]float32{0, 0, 0, 0, 1, 1, 0, 0, 1, 1, 0, 1, 0, 0, 0, 9, 9, 9, 1, 0},
		[]uint32{3}, []float32{1, 1, 0}, bytes.Repeat([]byte{255, 0, 0, 0}, 4),
	} {
		data, _ = binary.Append(data, binary.LittleEndian, values)
	}
	return fmt.Appendf(nil, `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [%s],
	"skins": [{"joints": [1]}],
	"meshes": [{"primitives": [{"mode": 5, "material": 0, "targets": [{"POSITION": 0}],
		"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "TEXCOORD_1": 1, "JOINTS_0": 2, "WEIGHTS_0": 3, "COLOR_0": 3}}]}],
	"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0, "texCoord": 1,
		"extensions": {"KHR_texture_transform": {"scale": [2, 3]}}}}, "occlusionTexture": {"index": 0}}],
	"textures": [{"source": 0, "sampler": 0}], "samplers": [{"wrapS": 33071}], "images": [{"uri": "a%%20b.png"}],
	"accessors": [
		{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4, "sparse": {"count": 1,
			"indices": {"bufferView": 1, "componentType": 5125}, "values": {"bufferView": 1, "byteOffset": 4}}},
		{"bufferView": 0, "byteOffset": 12, "componentType": 5126, "type": "VEC2", "count": 4},
		{"componentType": 5121, "type": "VEC4", "count": 4},
		{"bufferView": 1, "byteOffset": 16, "componentType": 5121, "normalized": true, "type": "VEC4", "count": 4}],
	"bufferViews": [{"buffer": 0, "byteLength": 80, "byteStride": 20}, {"buffer": 0, "byteOffset": 80, "byteLength": 32}],
	"buffers": [{"byteLength": 112, "uri": "data:application/octet-stream;base64,%s"}]}`, nodes, base64.StdEncoding.EncodeToString(data))
}

const skinned = `{"mesh": 0, "skin": 0, "weights": [1], "translation": [7, 7, 7], "children": [2]}, {"translation": [0, 0, 5]}, {}`

const nested = `{"children": [1], "rotation": [0, 0.70710678, 0, 0.70710678]}, {"mesh": 0, "translation": [0, 0, 3]}`

func TestNodesPlaceTheMesh(t *testing.T) {
	for name, c := range map[string]struct {
		nodes        string
		facing, high mgl32.Vec3
	}{
		"plain":    {`{"mesh": 0}`, mgl32.Vec3{0, 0, 1}, mgl32.Vec3{1, 1, 0}},
		"mirrored": {`{"mesh": 0, "scale": [-2, 1, 1]}`, mgl32.Vec3{0, 0, 2}, mgl32.Vec3{0, 1, 0}},
		"nested":   {nested, mgl32.Vec3{1, 0, 0}, mgl32.Vec3{3, 1, 0}},
		"posed":    {skinned, mgl32.Vec3{0, 0, 4}, mgl32.Vec3{2, 2, 5}},
	} {
		scene := scenetest.Must(t)(Read(square(c.nodes), ""))
		high := scene.Model().Bounds().High
		scenetest.Near(t, name+" facing", scenetest.Facing(t, scene.Meshes[0]), c.facing)
		scenetest.Near(t, name+" corner", high, c.high)
	}
}

func TestTheColourTextureChoosesTheMaterialUVs(t *testing.T) {
	s := scenetest.Must(t)(Read(append([]byte("\ufeff"), square(`{"mesh": 0}`)...), "dir")).Materials[0]
	want := assets.Placement{Repeat: [2]float32{2, 3}, Wrap: [2]assets.Wrap{assets.Clamp, assets.Repeat}}
	if s.Color.UVSet != 0 || s.Occlusion.UVSet != 1 || s.Color.Placement != want || s.Color.Image.Path != filepath.Join("dir", "a b.png") {
		t.Errorf("colour %+v, occlusion %+v", s.Color, s.Occlusion)
	}
}

func TestBadFilesNameTheirCause(t *testing.T) {
	plain := string(square(`{"mesh": 0}`))
	for cause, text := range map[string]string{
		"limit of 10 million":     strings.Replace(plain, `"count": 4`, `"count": 4000000000`, 1),
		"cut short":               strings.ReplaceAll(plain, `"count": 4`, `"count": 5`),
		"descend from themselves": string(square(`{"mesh": 0, "children": [0]}`)),
		`needs "gone.bin"`:        strings.Replace(plain, `"uri": "data:`, `"uri": "gone.bin", "x": "`, 1),
		"not an ordinary file":    strings.Replace(plain, `"uri": "data:`, `"uri": ".", "x": "`, 1),
		"not glTF":                "solid cube",
		`extension "VENDOR_x"`:    strings.Replace(plain, `"scenes"`, `"extensionsRequired": ["VENDOR_x"], "scenes"`, 1),
		"the model's own folder":  strings.Replace(plain, `"uri": "data:`, `"uri": "../notes.txt", "x": "`, 1),
	} {
		if _, err := Read([]byte(text), t.TempDir()); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	draco := strings.Replace(plain, `"scenes"`, `"extensionsRequired": ["KHR_draco_mesh_compression"], "scenes"`, 1)
	if _, err := Read([]byte(draco), ""); !errors.Is(err, ErrCompressed) {
		t.Errorf("got %v for Draco", err)
	}
}

func encode(t testing.TB, model *assets.Model) []byte {
	var file bytes.Buffer
	if err := NewWriter(model, 0).Encode(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestAWrittenModelReadsBack(t *testing.T) {
	model := shapes.Cube()
	for i, got := range scenetest.Must(t)(Read(encode(t, model), "")).Meshes {
		want := model.Parts[i]
		if got.Name != want.Name || got.UVSets != 2 || !got.HasTangents || len(got.Indices) != len(want.Indices) {
			t.Fatalf("part %d came back as %q with %d UV sets", i, got.Name, got.UVSets)
		}
		for corner := range want.Indices {
			a := got.Vertices[got.Indices[corner]]
			b := want.Vertices[want.Indices[corner]]
			if a.Position != b.Position || a.UV != b.UV || a.Normal.Sub(b.Normal).Len()+a.Tangent[0].Sub(b.Tangent[0]).Len() > 1e-5 {
				t.Fatalf("corner %d came back as %v, want %v", corner, a, b)
			}
		}
	}
}

func TestTangentsMatchThoseOfNormalTangentMirrorTest(t *testing.T) {
	corpus := os.Getenv("PATINA_CORPUS")
	if corpus == "" {
		t.Skip("PATINA_CORPUS is not set")
	}
	data, err := os.ReadFile(filepath.Join(corpus, "files/meshes/gltf/NormalTangentMirrorTest.glb"))
	if err != nil {
		t.Fatal(err)
	}
	theirs := scenetest.Must(t)(Read(data, "")).Meshes[0]
	ours := assets.Part{Vertices: slices.Clone(theirs.Vertices), Indices: slices.Clone(theirs.Indices)}
	ours.MakeTangents(0)
	worst := 0.0
	for corner := range ours.Indices {
		a := ours.Vertices[ours.Indices[corner]].Tangent[0]
		b := theirs.Vertices[theirs.Indices[corner]].Tangent[0]
		if a[3] != b[3] {
			t.Fatalf("corner %d has the wrong hand", corner)
		}
		worst = max(worst, 2*math.Asin(float64(a.Sub(b).Len())/2)*180/math.Pi)
	}
	t.Logf("the worst of %d corners is %.4f° off", len(ours.Indices), worst)
	if worst > 0.1 {
		t.Error("want at most 0.1°")
	}
}

func FuzzText(f *testing.F) {
	scenetest.Fuzz(f, square(skinned), func(data []byte) (*assets.Scene, error) { return Read(data, "nowhere") })
}

func FuzzBinary(f *testing.F) {
	scenetest.Fuzz(f, encode(f, shapes.Plane()), func(data []byte) (*assets.Scene, error) { return Read(data, "nowhere") })
}

// assimp gives the empty accessors of an animated 3DS such bounds.
func TestBoundsPastAFloat32AreNoFault(t *testing.T) {
	file := bytes.Replace(square(`{"mesh": 0}`), []byte(`"type": "VEC2"`), []byte(`"type": "VEC2", "max": [-1.7976931348623157e308]`), 1)
	scenetest.Must(t)(Read(file, ""))
}
