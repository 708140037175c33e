package actor

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/internal/scenetest"
)

const hut = `<actor version="1"><group>
<variant name="Small" frequency="1"><mesh>small.dae</mesh></variant>
<variant name="Large" frequency="2" file="large.xml"><props><prop actor="roof.xml" attachpoint="top"/></props></variant>
</group><group><variant><textures>
<texture name="baseTex" file="wall.png"/><texture name="normTex" file="wall_norm.png"/><texture name="aoTex" file="ao/hut.png"/>
</textures></variant></group><material>player_trans_ao_parallax_spec.xml</material></actor>`

const roof = `<qualitylevels><actor quality="low"/><actor inline=""/>
<inline><group><variant><mesh>small.dae</mesh></variant></group></inline></qualitylevels>`

// install makes a loose mod beside a packed one, and returns the path of an actor in the first.
func install(t testing.TB) string {
	installedMods = nil // whatever this machine has
	mesh := func(triangles uint32) string {
		data, _ := binary.Append([]byte("PSMD"), binary.LittleEndian, []uint32{4, 0, 1, 2, 18: 0, 19: triangles})
		// One bone, half a turn about Y at a height of 2, and a point that lies 1 along its Z.
		for _, v := range []any{
			make([]uint16, 3*triangles), uint32(1), []float32{0, 2, 0, 0, 1, 0, 0},
			[]uint32{1, 3}, []byte("top"), []float32{0, 0, 1, 0, 0, 0, 1}, uint8(0),
		} {
			data, _ = binary.Append(data, binary.LittleEndian, v)
		}
		return string(data)
	}
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for name, data := range map[string]string{
		"art/meshes/small.dae.cached.pmd":             mesh(1),
		"art/meshes/large.dae.cached.pmd":             mesh(2),
		"art/variants/large.xml":                      `<variant><mesh>large.dae</mesh></variant>`,
		"art/actors/roof.xml":                         roof,
		"art/textures/skins/wall.png.cached.dds":      "the game's",
		"art/textures/skins/wall_norm.png.cached.dds": "normals",
	} {
		file, _ := archive.Create(name)
		_, _ = file.Write([]byte(data))
	}
	archive.Close()
	mods := t.TempDir()
	scenetest.Write(t, mods, "public/public.zip", packed.Bytes())
	scenetest.Write(t, mods, "mine/art/textures/skins/Wall.png", nil)
	scenetest.Write(t, mods, "mine/art/textures/skins/ao/hut.png", nil)
	return filepath.Join(mods, "mine/art/actors/structures/hut.xml")
}

func TestArtComesFromTheModAndThenTheGame(t *testing.T) {
	scene := scenetest.Must(t)(Read([]byte(hut), install(t), ""))
	if len(scene.Meshes) != 2 || scene.Model().Triangles() != 3 || !slices.Equal(scene.Choices, []string{"Small", "Large"}) {
		t.Fatalf("got %d meshes, %d triangles and the choices %q", len(scene.Meshes), scene.Model().Triangles(), scene.Choices)
	}
	scenetest.Near(t, "the roof", scene.Meshes[1].Vertices[0].Position, mgl32.Vec3{0, 2, 1})
	s := scene.Materials[0]
	wall := filepath.Join(filepath.Dir(s.Color.Image.Path), "Wall.png")
	if !scenetest.SameFile(s.Color.Image.Path, wall) || string(s.Normal.Image.Data) != "normals" || !s.GreenDown ||
		s.Team.Component != "a" || s.Opacity.Image != nil || s.Height.Image != s.Normal.Image || s.Occlusion.UVSet != 1 {
		t.Errorf("got %+v", s)
	}
}

func TestAVariantIsChosenByName(t *testing.T) {
	path := install(t)
	if scene := scenetest.Must(t)(Read([]byte(hut), path, "small")); scene.Model().Triangles() != 1 {
		t.Errorf("the small hut has %d triangles", scene.Model().Triangles())
	}
	if _, err := Read([]byte(hut), path, "huge"); err == nil || !strings.Contains(err.Error(), `"Small" "Large"`) {
		t.Errorf("got %v", err)
	}
}

func FuzzRead(f *testing.F) {
	path := install(f)
	scenetest.Fuzz(f, []byte(hut), func(data []byte) (*assets.Scene, error) { return Read(data, path, "") })
}
