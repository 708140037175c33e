package targets

import (
	"io/fs"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/export"
	"patina/stack/safefile"
	"patina/textures"
	"patina/textures/dds"
	"patina/textures/imagefile"
)

const side = 64

// onSquare is a small document on a square whose UVs, 0..1 in both sets, a test may move.
func onSquare(move func(uv *[2]mgl32.Vec2)) *stack.Document {
	model := shapes.Plane()
	model.GeneratedUVs = false
	for i := range model.Parts[0].Vertices {
		if move != nil {
			move(&model.Parts[0].Vertices[i].UV)
		}
	}
	model.MakeTangents()
	return small(stack.New("Square", model))
}

// small also makes the decay flat, which needs no simulation.
func small(doc *stack.Document) *stack.Document {
	doc = doc.WithFlatDecay()
	for _, id := range doc.Sheets() {
		doc.Sheet(id).Resize(side)
		if id.Set == materials.ObjectUV {
			doc.Sheet(id).Fill(materials.Occlusion, layers.Flat(1))
		}
	}
	return doc
}

func weathered(doc *stack.Document) *stack.Document {
	for i := range doc.Materials {
		doc.Materials[i].Decay = materials.WeatheredDecay
	}
	return doc
}

func painted(width, height int, texel func(x, y int) [4]uint8) *textures.Bytes {
	b := textures.New[uint8](width, height)
	for i := range width * height {
		*b.At(i%width, i/width) = texel(i%width, i/width)
	}
	return b
}

// rolling is like a photograph to a compressor: waves, with a little grain.
func rolling(side int, t materials.Texture) *textures.Bytes {
	random := rand.New(rand.NewPCG(uint64(t), 1))
	waves := make([]float64, 2*side)
	for i := range waves {
		waves[i] = 28 * math.Sin(float64(i)/float64(5+t))
	}
	return painted(side, side, func(x, y int) (texel [4]uint8) {
		grain := random.Uint32()
		for c := range texel {
			texel[c] = uint8(125 + waves[x+y*c/3] + waves[y+x*(3-c)/3] + float64(grain>>(8*c)&7))
		}
		if t == materials.FormsMap {
			u, v := float64(texel[0])-128, float64(texel[1])-128
			texel[2] = uint8(128.5 + math.Sqrt(127*127-u*u-v*v))
		}
		return texel
	})
}

// assign gives every sheet of a texture's UV set these very texels.
func assign(doc *stack.Document, t materials.Texture, texels textures.Image) {
	components := []layers.Component{layers.Red, layers.Green, layers.Blue, layers.Alpha}
	picture := &layers.Picture{Name: t.String(), Image: texels}
	for _, c := range t.Channels() {
		source := layers.Source{Picture: picture}
		switch info := c.Info(); {
		case info.Stored == 1:
			source.Component = components[info.First]
		case c == materials.Albedo:
			source.Encoding = layers.Stored
		case c == materials.ReliefNormal:
			source.Encoding = layers.TwoComponent
		}
		for _, id := range doc.Sheets() {
			if id.Set == t.UVSet() {
				doc.Sheet(id).Fill(c, source)
			}
		}
	}
}

// textured gives a document rolling textures up to, but not including, end.
func textured(doc *stack.Document, end materials.Texture) *stack.Document {
	for t := range end {
		assign(doc, t, rolling(doc.Materials[0].Width, t))
	}
	return doc
}

func exported(t *testing.T, doc *stack.Document, o export.Options) (dir string, report *export.Report) {
	t.Helper()
	dir = filepath.Join(t.TempDir(), "out")
	report, err := Write(t.Context(), doc, dir, o, nil)
	if err != nil {
		t.Fatal(err)
	}
	return dir, report
}

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(path, safefile.RecordPrefix) {
			return err
		}
		data, err := os.ReadFile(filepath.Join(dir, path))
		files[path] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func texelsIn(t *testing.T, dir, name string) *textures.Bytes {
	t.Helper()
	img, err := imagefile.Read(filepath.Join(dir, name))
	if err != nil {
		t.Fatal(err)
	}
	return textures.Convert[uint8](img)
}

func levelsIn(t *testing.T, dir, name string) (levels []*textures.Bytes) {
	t.Helper()
	file, err := dds.Parse([]byte(contents(t, dir)[name]))
	if err != nil {
		t.Fatal(name, err)
	}
	for level := range file.Levels() {
		levels = append(levels, textures.Convert[uint8](file.Image(0, level)))
	}
	return levels
}

func normalOf(texel *[4]uint8) mgl32.Vec3 {
	return assets.Unit(mgl32.Vec3{float32(texel[0]) - 128, float32(texel[1]) - 128, float32(texel[2]) - 128})
}

// furthest is the largest difference between any two components.
func furthest(a, b []uint8) (most int) {
	for i := range a {
		most = max(most, int(a[i])-int(b[i%len(b)]), int(b[i%len(b)])-int(a[i]))
	}
	return most
}
