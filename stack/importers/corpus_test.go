package importers

import (
	"archive/zip"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/pmd"
	"patina/assets/raster"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures"
	"patina/textures/imagefile"
)

func corpus(t testing.TB, name string) string {
	if os.Getenv("PATINA_CORPUS") == "" {
		t.Skip("PATINA_CORPUS is not set")
	}
	return filepath.Join(os.Getenv("PATINA_CORPUS"), "files", name)
}

func TestEveryModelOfTheCorpusOpens(t *testing.T) {
	for line := range strings.Lines(string(must(os.ReadFile(corpus(t, "expected.tsv"))))) {
		row := strings.Split(line, "\t")
		if row[1] != "mesh" && row[1] != "mdl" {
			continue
		}
		t.Run(filepath.Base(row[0]), func(t *testing.T) {
			scene := must(ReadScene(t.Context(), corpus(t, row[0])))
			triangles := strconv.Itoa(scene.Model().Triangles())
			sets := strconv.Itoa(scene.UVSets())
			if triangles != row[2] || sets != row[3] {
				t.Errorf("%s triangles and %s UV sets, want %s and %s", triangles, sets, row[2], row[3])
			}
			checkReady(t, open(t, corpus(t, row[0])))
		})
	}
}

// checkReady tests that a document can be drawn and baked.
func checkReady(t *testing.T, doc *stack.Document) {
	t.Helper()
	for _, part := range doc.Model.Parts {
		for _, v := range part.Vertices {
			for _, direction := range []mgl32.Vec3{v.Normal, v.Tangent[0].Vec3(), v.Tangent[1].Vec3()} {
				if !(mgl32.Abs(direction.Len()-1) < 1e-3) {
					t.Fatalf("%s has the vertex %+v", part.Name, v)
				}
			}
		}
	}
	for i, object := range doc.Objects {
		if faults := raster.Check(doc.Model, doc.PartsOf(stack.ObjectID(i)), 1); !faults.Unique() {
			t.Errorf("%s has the UV faults %+v", object.Name, faults)
		}
	}
}

func TestTheActorsOfTheCorpusOpenTextured(t *testing.T) {
	for source, triangles := range map[string]int{"defense_tower.xml": 483, "house.xml": 266, "house.xml#house c": 458} {
		doc := open(t, corpus(t, "meshes/0ad-aristeia/art/actors/structures/egyptian/"+source))
		list := doc.Materials[0].Layers
		occlusion := doc.Objects[0].Layers[0].Channels[materials.Occlusion]
		if doc.Model.Triangles() != triangles || doc.Model.GeneratedUVs || occlusion.Picture.File == nil ||
			list[0].Channels[materials.ReliefNormal].Encoding != layers.GreenDown || !list[len(list)-1].Has(materials.TeamMasks) {
			t.Errorf("%s has %d triangles and the layers %+v", source, doc.Model.Triangles(), list)
		}
	}
}

func TestCurlTellsRealNormalMapsApart(t *testing.T) {
	for name, sign := range map[string]float64{
		"pbrsets/Bricks102_1K-JPG/Bricks102_1K-JPG_NormalGL.jpg":                                 1,
		"pbrsets/Bricks102_1K-JPG/Bricks102_1K-JPG_NormalDX.jpg":                                 -1,
		"pbrsets/fabric_pattern_07/fabric_pattern_07_nor_gl_1k.jpg":                              1,
		"meshes/gltf/plastic_monobloc_chair_01/textures/plastic_monobloc_chair_01_nor_gl_1k.jpg": 1,
	} {
		evidence := greenUp(must(layers.ReadPicture(corpus(t, name))).Image)
		t.Logf("%+.2f %s", evidence, name)
		if evidence*sign < clearCurl {
			t.Fail()
		}
	}
}

// TestEveryMeshAndTextureOf0AD takes the game's public.zip from PATINA_0AD.
func TestEveryMeshAndTextureOf0AD(t *testing.T) {
	if os.Getenv("PATINA_0AD") == "" {
		t.Skip("PATINA_0AD is not set")
	}
	archive := must(zip.OpenReader(os.Getenv("PATINA_0AD")))
	defer archive.Close()
	var outward, faces atomic.Int64
	readMesh := func(data []byte) error {
		scene, err := pmd.Read(data)
		for i := 0; err == nil && i < scene.Model().Triangles(); i++ {
			if a, _, _ := scene.Meshes[0].Corners(i); scene.Meshes[0].Face(i).Dot(a.Normal) > 0 {
				outward.Add(1)
			}
			faces.Add(1)
		}
		return err
	}
	readTexture := func(data []byte) error {
		_, err := imagefile.Decode("texture", data)
		return err
	}
	for kind, read := range map[string]func([]byte) error{".pmd": readMesh, ".dds": readTexture} {
		var opened, all atomic.Int64
		textures.Parallel(len(archive.File), func(i int) {
			if file := archive.File[i]; extension(file.Name) == kind {
				all.Add(1)
				if err := read(must(io.ReadAll(must(file.Open())))); err != nil {
					t.Errorf("%s: %v", file.Name, err)
				} else {
					opened.Add(1)
				}
			}
		})
		t.Logf("%d of %d %s files opened", opened.Load(), all.Load(), kind)
	}
	t.Logf("%d of %d faces wind with their normals", outward.Load(), faces.Load())
	if outward.Load() < faces.Load()*95/100 {
		t.Fail()
	}
}

// terrain is a rolling grid of just over a million triangles.
func terrain(repeats float32) assets.Part {
	const side = 709
	part := assets.Part{Name: "Terrain"}
	for i := range uint32(side * side) {
		at := mgl32.Vec2{float32(i % side), float32(i / side)}.Mul(1.0 / (side - 1))
		height := mgl32.Rotate2D(20 * at[0])[0] * mgl32.Rotate2D(17 * at[1])[1] / 20
		uv := at.Mul(repeats)
		part.Vertices = append(part.Vertices, assets.Vertex{Position: mgl32.Vec3{at[0], height, at[1]}, UV: [2]mgl32.Vec2{uv, uv}})
		if i%side < side-1 && i/side < side-1 {
			part.Indices = append(part.Indices, i, i+side, i+1, i+1, i+side, i+side+1)
		}
	}
	part.MakeNormals(assets.DefaultCrease)
	return part
}

// BenchmarkOpenMillionTriangleGLB opens a file that has normals but no tangents.
func BenchmarkOpenMillionTriangleGLB(b *testing.B) {
	for _, c := range []struct {
		name    string
		repeats float32
	}{{"sound UVs", 1}, {"tiling UVs", 8}, {"no UVs", 0}} {
		b.Run(c.name, func(b *testing.B) {
			file := strings.Replace(string(glb([]assets.Part{terrain(c.repeats)}, "[{}]")), "TANGENT", "_UNUSED", 1)
			if c.repeats == 0 {
				file = strings.Replace(file, "TEXCOORD", "_NOT_UVS", 2)
			}
			path := save(b, b.TempDir(), "terrain.glb", []byte(file))
			b.ReportAllocs()
			for b.Loop() {
				open(b, path)
			}
		})
	}
}
