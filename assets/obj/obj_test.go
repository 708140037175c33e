package obj

import (
	"errors"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/internal/scenetest"
)

// An L of area 3 whose first corner cannot see all the others.
const shape = `mtllib my shape.mtl
o Corner
v 2 0 0
v 2 1 0
v 1 1 0
v 1 2.0 0
v 0 2 0
v 0 0 0
vt 0.25 0.25
usemtl Old wood
s 1
f 1/1 2/1 3/1 -3/-1 -2/1 -1/1
`

const library = `newmtl Old wood
Kd 0 0 0
Ns 40
d 0.5
map_Kd -s 2 2 1 -clamp on C:\art\Oak plank.png
map_Bump -bm 0.5 bump.png
`

func read(t *testing.T, dir, shape, library string) *assets.Scene {
	t.Helper()
	scenetest.Write(t, dir, "my shape.mtl", []byte(library))
	return scenetest.Must(t)(Read([]byte(shape), filepath.Join(dir, "a.obj")))
}

func TestAConcaveFaceWithItsMaterial(t *testing.T) {
	dir := t.TempDir()
	plank := scenetest.Write(t, dir, "textures/oak PLANK.png", nil)
	scene := read(t, dir, shape, library)
	mesh, s := scene.Meshes[0], scene.Materials[0]
	scenetest.Near(t, "facing", scenetest.Facing(t, mesh), mgl32.Vec3{0, 0, 3})
	if mesh.Name != "Corner" || mesh.Vertices[0].UV[0] != (mgl32.Vec2{0.25, 0.75}) || len(mesh.Indices) != 12 {
		t.Errorf("got %+v", mesh)
	}
	if !scenetest.SameFile(s.Color.Image.Path, plank) || s.Color.Factor[0] != 1 || s.Color.Placement.Repeat[1] != 2 ||
		s.Color.Placement.Wrap[0] != assets.Clamp || s.Power != 40 || s.Opacity.Factor[0] != 0.5 || s.Bump.Factor[0] != 0.5 {
		t.Errorf("got %+v", s)
	}
}

func TestOtherSpellingsGiveTheSameScene(t *testing.T) {
	dir := t.TempDir()
	want := read(t, dir, shape, library)
	for name, respell := range map[string]func(string) string{
		"CRLF":      strings.NewReplacer("\n", "\r\n").Replace,
		"CR":        strings.NewReplacer("\n", "\r").Replace,
		"BOM":       func(text string) string { return "\ufeff" + text },
		"UTF-16":    func(text string) string { return "\xff\xfe" + strings.Join(strings.Split(text, ""), "\x00") + "\x00" },
		"spacing":   strings.NewReplacer("\n", " \t\n\n  ", "v ", "v\t ", " -", "   -").Replace,
		"case":      strings.NewReplacer("v ", "V ", "map_Kd", "MAP_KD", "usemtl Old", "UseMtl old").Replace,
		"commas":    strings.NewReplacer("2.0", "2,0", "d 0.5", "d 0,5").Replace,
		"continued": strings.NewReplacer("3/1 -3", "3/1 \\\n-3").Replace,
		"comments":  strings.NewReplacer("0\n", "0 # metres\n").Replace,
		"unended":   strings.TrimSpace,
	} {
		if got := read(t, dir, respell(shape), respell(library)); !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestBlenderKeepsRoughnessInNs(t *testing.T) {
	s := read(t, t.TempDir(), shape, "# Blender MTL File\nnewmtl Old wood\nNs 250\n").Materials[0]
	if s.Roughness.Factor[0] != 0.5 || s.Power != 0 {
		t.Errorf("got %+v", s)
	}
}

func TestABlenderObjectWithNoMaterialDoesNotUseTheLast(t *testing.T) {
	for header, want := range map[string]int{"# Blender 3.4.1\n": assets.NoMaterial, "": 0} {
		if got := read(t, t.TempDir(), header+shape+"o Bare\nf 1 2 3\n", library).Meshes[1].Material; got != want {
			t.Errorf("after %q it uses %d, want %d", header, got, want)
		}
	}
}

func TestVertexColoursReplaceOnlyAColourThatNothingElseUses(t *testing.T) {
	const painted = "o Painted\nv 1 1 1 1 0 0\nf 1 2 7\n"
	for text, want := range map[string]float32{shape + painted: 0.25, shape + "usemtl Scan\n" + painted: 1} {
		scene := read(t, t.TempDir(), text, "newmtl Old wood\nKd 0.25\nnewmtl Scan\nKd 0.25\n")
		if got := scene.Materials[scene.Meshes[1].Material].Color.Factor[0]; got != want {
			t.Errorf("the colour is %v, want %v", got, want)
		}
	}
}

func TestBadFilesNameTheirLine(t *testing.T) {
	for cause, text := range map[string]string{
		"line 12: a face uses vertex 9 of 6": strings.Replace(shape, "f 1/1", "f 9/1", 1),
		`line 3: "two" is not a number`:      strings.Replace(shape, "v 2", "v two", 1),
		"no place":                           strings.Replace(shape, "v 2", "v nan", 1),
		"no triangles":                       "v 0 0 0",
		"the limit is 16384":                 "v 0 0 0\nf" + strings.Repeat(" 1", 20000),
	} {
		if _, err := Read([]byte(text), "a.obj"); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
	_, err := Read([]byte(strings.Repeat("f"+strings.Repeat(" 1", 1002)+"\n", 10001)), "a.obj")
	if !errors.Is(err, assets.ErrTooManyTriangles) {
		t.Errorf("got %v past the limit", err)
	}
}

func FuzzOBJ(f *testing.F) {
	const painted = "vn 0 0 1\nv 1 1 1 1 0 0\n#MRGB ff102030\ng Other\nf 1//1 2//1 7//1\n"
	scenetest.Fuzz(f, []byte(shape+painted), func(data []byte) (*assets.Scene, error) {
		return Read(data, "nowhere/a.obj")
	})
}

func FuzzMTL(f *testing.F) {
	scenetest.Fuzz(f, []byte(library), func(data []byte) (*assets.Scene, error) {
		r := &reader{}
		r.readLibrary(textOf(data), "nowhere/a.mtl")
		return &r.scene, nil
	})
}
