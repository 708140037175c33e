package targets

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/gltf"
	"patina/materials"
	"patina/materials/layers"
	"patina/presets"
	"patina/stack"
	"patina/stack/export"
	"patina/textures"
	"patina/textures/imagefile"
)

// glbFile is an exported GLB, read by the letter of the specification and not by our importer.
type glbFile struct {
	gltf.Document
	t      *testing.T
	binary []byte
}

func exportedGLB(t *testing.T, doc *stack.Document, o export.Options) (*glbFile, *export.Report) {
	t.Helper()
	o.Target = "gltf"
	dir, report := exported(t, doc, o)
	if len(report.Files) != 1 {
		t.Fatalf("wrote %v", report.Files)
	}
	data := []byte(contents(t, dir)[report.Files[0]])
	end := 20 + binary.LittleEndian.Uint32(data[12:])
	f := &glbFile{t: t, binary: data[end+8:]}
	if err := json.Unmarshal(data[20:end], &f.Document); err != nil {
		t.Fatal(err)
	}
	return f, report
}

// in is the first part's material in a condition.
func (f *glbFile) in(state presets.State) *gltf.Material {
	variant := slices.Index(f.Extensions.Variants.Variants, gltf.Variant{Name: state.String()})
	for _, mapping := range f.Meshes[0].Primitives[0].Extensions.Variants.Mappings {
		if slices.Contains(mapping.Variants, variant) {
			return &f.Materials[mapping.Material]
		}
	}
	f.t.Fatalf("no variant is called %v", state)
	return nil
}

func (f *glbFile) texels(info *gltf.TextureInfo) *textures.Bytes {
	f.t.Helper()
	if info == nil {
		f.t.Fatal("the texture is missing")
	}
	view := f.BufferViews[*f.Images[*f.Textures[info.Index].Source].BufferView]
	img, err := imagefile.Decode("texture", f.binary[view.ByteOffset:][:view.ByteLength])
	if err != nil {
		f.t.Fatal(err)
	}
	return textures.Convert[uint8](img)
}

func TestGLTFInThenOutKeepsColourAndRoughness(t *testing.T) {
	const leastRoughness = 39 // 0.15
	base := painted(256, 4, func(x, y int) [4]uint8 { return [4]uint8{uint8(x), uint8(255 - x), uint8(7 * x), 255} })
	metalRough := painted(256, 4, func(x, y int) [4]uint8 { return [4]uint8{0, uint8(max(x, leastRoughness)), uint8(85 * y), 255} })
	for _, ior := range []float32{1, 1.33, 1.5, 1.8, 2} {
		w := gltf.NewWriter(onSquare(nil).Model, 0)
		add := func(img *textures.Bytes) *gltf.TextureInfo {
			var file bytes.Buffer
			_ = imagefile.EncodePNG(&file, img)
			return &gltf.TextureInfo{Index: w.AddTexture("", "image/png", file.Bytes(), gltf.Sampler{})}
		}
		var m gltf.Material
		m.PBR.BaseColorTexture = add(base)
		m.PBR.MetallicRoughnessTexture = add(metalRough)
		m.Extensions.IOR = &gltf.IOR{IOR: &ior}
		w.Materials = []gltf.Material{m}
		w.Primitive(0).Material = new(0)
		var file bytes.Buffer
		path := filepath.Join(t.TempDir(), "in.glb")
		if w.Encode(&file) != nil || os.WriteFile(path, file.Bytes(), 0o600) != nil {
			t.Fatal("cannot write the input")
		}
		doc := reopened(t, path)
		doc.Objects[0].Resize(16)
		f, _ := exportedGLB(t, doc, export.Options{ObjectSide: 16})
		out := f.in(presets.Peak)
		colour := furthest(f.texels(out.PBR.BaseColorTexture).Pix, base.Pix)
		rest := furthest(f.texels(out.PBR.MetallicRoughnessTexture).Pix, metalRough.Pix)
		t.Logf("IOR %v: colour is off by %d, roughness and metal by %d", ior, colour, rest)
		if colour > 2 || rest > 2 {
			t.Errorf("IOR %v: want both within 2", ior)
		}
		if got := out.Extensions.IOR; (got == nil) != (ior == 1.5) || got != nil && *got.IOR != ior || out.Extensions.Specular != nil {
			t.Errorf("IOR %v came out as %+v", ior, out.Extensions)
		}
	}
}

func TestPeakKeepsItsTilingAndTheRestAreBaked(t *testing.T) {
	doc := onSquare(func(uv *[2]mgl32.Vec2) { uv[0] = uv[0].Mul(2) })
	doc.Materials[0].Tiling, doc.Materials[0].ReliefTiling = materials.Repeated(2), materials.Repeated(7)
	textured(doc, materials.FormsMap)
	assign(doc, materials.ReliefMap, painted(side, side, func(x, y int) [4]uint8 { return [4]uint8{uint8(100 + x), 128, 9, 255} }))
	doc.Objects[0].Fill(materials.Emission, layers.Flat(1))
	f, report := exportedGLB(t, doc, export.Options{ObjectSide: side})

	if peak := f.in(presets.Peak).PBR.BaseColorTexture; peak.TexCoord != 0 || *peak.Extensions.Transform.Scale != [2]float32{2, 2} {
		t.Errorf("peak's colour is placed by %+v", peak)
	}
	if normals := f.in(presets.Peak).NormalTexture; *normals.Extensions.Transform.Scale != [2]float32{7, 7} {
		t.Errorf("peak's normals are placed by %+v", normals)
	}
	for state := range presets.StateCount {
		m := f.in(state)
		if base := m.PBR.BaseColorTexture; state != presets.Peak && (base.TexCoord != 1 || base.Extensions.Transform != nil) {
			t.Errorf("%v's colour is placed by %+v", state, base)
		}
		if m.EmissiveFactor[0] != doc.Conditions.Of(state).Glow {
			t.Errorf("%v has emission %v", state, m.EmissiveFactor)
		}
	}
	if dead := f.texels(f.in(presets.Dead).PBR.MetallicRoughnessTexture); spanOf(dead, 1)[0] < 200 {
		t.Errorf("dead has a roughness of %v", spanOf(dead, 1))
	}
	if !noted(report, "Material 25%") || !noted(report, "size of 256") || !noted(report, "Height") {
		t.Errorf("the notes are %q", report.Notes)
	}
}

func spanOf(b *textures.Bytes, component int) [2]uint8 {
	low, high := uint8(255), uint8(0)
	for i := component; i < len(b.Pix); i += 4 {
		low, high = min(low, b.Pix[i]), max(high, b.Pix[i])
	}
	return [2]uint8{low, high}
}

func TestPeakIsBakedWhereTheObjectPaintsIt(t *testing.T) {
	doc := onSquare(func(uv *[2]mgl32.Vec2) { uv[0] = uv[0].Mul(2) })
	doc.Stage.TeamPrimary = materials.RGB{1, 0, 0}
	assign(doc, materials.ZonesMap, painted(side, side, func(x, y int) [4]uint8 {
		return [4]uint8{uint8(x / 32 * 255), 0, 128, uint8(min(y, 1) * 255)}
	}))
	f, report := exportedGLB(t, doc, export.Options{})
	m := f.in(presets.Peak)
	base := f.texels(m.PBR.BaseColorTexture)
	if *base.At(40, 9) != [4]uint8{255, 0, 0, 255} || base.At(9, 9)[1] == 0 || base.At(9, 0)[3] != 0 ||
		m.AlphaMode != "MASK" || !noted(report, "Peak is baked") {
		t.Errorf("got %v and %v, %q, and %q", *base.At(40, 9), *base.At(9, 0), m.AlphaMode, report.Notes)
	}
}

func TestExtensionsAppearOnlyWhereUsed(t *testing.T) {
	doc := onSquare(nil)
	doc.Conditions = presets.Conditions{}
	plain, _ := exportedGLB(t, doc, export.Options{})
	if !slices.Equal(plain.ExtensionsUsed, []string{"KHR_materials_variants"}) || len(plain.Images) > 0 {
		t.Errorf("plain grey uses %v and %d images", plain.ExtensionsUsed, len(plain.Images))
	}

	m, object := &doc.Materials[0], &doc.Objects[0]
	doc.Conditions = presets.DefaultConditions()
	m.Shader = materials.Glass
	m.FilmMicrons = 0.5
	m.EmissionMax = 4
	assign(doc, materials.OpticsMap, painted(side, side, func(x, _ int) [4]uint8 { return [4]uint8{0, 153, uint8(32 + x/32*32), 200} }))
	m.Fill(materials.AgedColor, layers.Flat(1))
	object.Fill(materials.Ageing, layers.Flat(0.2))
	object.Fill(materials.Emission, layers.Flat(1))
	f, _ := exportedGLB(t, doc, export.Options{})
	e := f.in(presets.Peak).Extensions
	near := func(a, b float32) bool { return mgl32.Abs(a/b-1) < 0.02 }
	const purity = 0.6 + 0.2*0.4 // a clear oxide is a coat
	if *e.IOR.IOR != 2 || !near(*e.Specular.Factor, purity) || !near(e.Transmission.Factor, purity) ||
		!near(*e.Iridescence.ThicknessMaximum, 100) || *e.EmissiveStrength.Strength != 4 {
		text, _ := json.Marshal(e)
		t.Errorf("got %s", text)
	}
	// IOR 1.5 reflects 4% head on, and IOR 2 a ninth.
	if tint := f.texels(e.Specular.ColorTexture); !near(textures.LinearOfByte[tint.At(0, 0)[0]], 0.04*9) || tint.At(40, 0)[0] != 255 {
		t.Errorf("the specular colour is %v and %v", *tint.At(0, 0), *tint.At(40, 0))
	}
}

func TestColourAndNormalsShareAUVSet(t *testing.T) {
	normalMaps := [][]materials.Texture{{materials.ReliefMap}, {materials.FormsMap}, {materials.ReliefMap, materials.FormsMap}}
	for _, ownUVs := range []bool{false, true} {
		for _, normals := range normalMaps {
			doc := textured(onSquare(func(uv *[2]mgl32.Vec2) {
				if ownUVs {
					uv[0] = uv[0].Mul(2)
				}
			}), materials.FormsMap)
			for _, texture := range normals {
				assign(doc, texture, painted(side, side, func(x, _ int) [4]uint8 { return [4]uint8{uint8(100 + x), 128, 250, 255} }))
			}
			f, _ := exportedGLB(t, doc, export.Options{})
			sets := map[int]bool{}
			for state := range presets.StateCount {
				m := f.in(state)
				sets[m.NormalTexture.TexCoord] = true
				if colour := m.PBR.BaseColorTexture; colour.TexCoord != m.NormalTexture.TexCoord {
					t.Errorf("own UVs %v, %v, %v: colour is on set %d", ownUVs, normals, state, colour.TexCoord)
				}
			}
			if _, has := f.Meshes[0].Primitives[0].Attributes["TANGENT"]; has != (len(sets) == 1) {
				t.Errorf("own UVs %v, %v: normals are on %d sets, and tangents are given: %v", ownUVs, normals, len(sets), has)
			}
		}
	}
}
