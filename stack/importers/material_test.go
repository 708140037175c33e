package importers

import (
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/materials"
	"patina/textures"
)

var (
	white = texel{255, 255, 255, 255}
	black = texel{0, 0, 0, 255}
)

func TestFactorsMultiplyTextures(t *testing.T) {
	c := openCard(t, sameUVs, `{"pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0.25, 1], "baseColorTexture": {"index": 0},
		"roughnessFactor": 0.5, "metallicRoughnessTexture": {"index": 1}},
		"extensions": {"KHR_materials_ior": {"ior": 1.8}, "KHR_materials_specular": {"specularFactor": 0.6}}}`,
		solid(texel{188, 188, 188, 255}), halves(texel{0, 255, 0, 255}, texel{0, 102, 255, 255}))
	near(t, "the paint", seen(c, 0.25), 0.503, 0.251, 0.126)
	near(t, "the metal", seen(c, 0.75), 0.503, 0.251, 0.126)
	near(t, "MSpec", shown(c, 0, materials.MSpec, 0.75), 1)
	near(t, "Smoothness", shown(c, 0, materials.Smoothness, 0.25), materials.SmoothnessOfRoughness(0.5))
	near(t, "the metal's Smoothness", shown(c, 0, materials.Smoothness, 0.75), materials.SmoothnessOfRoughness(0.2))
	near(t, "Gloss", shown(c, 0, materials.Gloss, 0.5), 0.2)
	near(t, "Purity", shown(c, 0, materials.Purity, 0.5), 0.6)
}

func TestEachTextureKeepsItsOwnTransform(t *testing.T) {
	scaled := func(by string) string {
		return `{"index": 0, "extensions": {"KHR_texture_transform": {"scale": [` + by + `, 1]}}}`
	}
	c := openCard(t, sameUVs, `{"normalTexture": `+scaled("3")+`,
		"pbrMetallicRoughness": {"baseColorTexture": `+scaled("4")+`, "metallicRoughnessTexture": `+scaled("2")+`}}`,
		halves(black, white))
	near(t, "the colour in its second half", seen(c, 3.0/16), 1)
	near(t, "the metal in its first half", shown(c, 0, materials.MSpec, 3.0/16), 0)
	near(t, "the colour in its third half", seen(c, 5.0/16), 0)
	near(t, "the metal in its second half", shown(c, 0, materials.MSpec, 5.0/16), 1)
	if got := c.Document.Materials[0].ReliefTiling.Scale(); got != [2]float32{3, 1} {
		t.Errorf("relief repeats %v", got)
	}
}

func TestTexturesShowInPlaceFromEitherUVSet(t *testing.T) {
	c := openCard(t, turnedUVs, `{"emissiveTexture": {"index": 0}, "emissiveFactor": [1, 0.5, 0],
		"occlusionTexture": {"index": 0, "strength": 0.5},
		"normalTexture": {"index": 2, "texCoord": 1}, "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}},
		"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 1, "texCoord": 1}}}`,
		halves(black, white), png(func(_, v float64) texel { return texel{0, 0, uint8(255 * v), 255} }), solid(texel{200, 128, 230, 255}))
	near(t, "emission on the left", shown(c, 0, materials.Emission, 0.25), 0, 0, 0)
	near(t, "emission on the right", shown(c, 0, materials.Emission, 0.75).Scale(c.Document.Materials[0].EmissionMax/4), 1, 0.5, 0)
	near(t, "occlusion", shown(c, 0, materials.Occlusion, 0.25), 0.5)
	near(t, "metal", shown(c, 0, materials.MSpec, 0.75), 0.75)
	near(t, "the object's normal", shown(c, 0, materials.Normal, 0.5), 0.79, 0.5)
	if c.Document.Model.GeneratedUVs {
		t.Error("sound UVs were replaced")
	}
}

func TestOverlappingUVsAreReplacedAndTheirPicturesCarried(t *testing.T) {
	parts := []assets.Part{card("Front", 0, turnedUVs), card("Back", -1, turnedUVs)}
	doc := open(t, save(t, t.TempDir(), "cards.glb", glb(parts, `[{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}},
		"occlusionTexture": {"index": 0, "texCoord": 1}, "normalTexture": {"index": 1, "texCoord": 1}}]`,
		png(func(_, v float64) texel { return texel{uint8(255 * v), 0, 0, 255} }), solid(texel{204, 128, 230, 255}))))
	if !doc.Model.GeneratedUVs || len(doc.Objects) != 1 || !raster.Check(doc.Model, []int{0, 1}, 1).Unique() {
		t.Fatalf("%d objects, with the faults %v", len(doc.Objects), raster.Check(doc.Model, []int{0, 1}, 1))
	}
	c := texels(t, doc)
	for part := range parts {
		near(t, "occlusion", shown(c, part, materials.Occlusion, 0.25), 0.25)
		// The file's U runs up the card, so its normal leans up.
		stored := mgl32.Vec3(shown(c, part, materials.Normal, 0.5))
		world := stored.Mul(2).Sub(mgl32.Vec3{1, 1, 1})
		frames := doc.Model.FramesAt(assets.Point{Part: int32(part)}, 1)
		frames.ToModel(assets.Point{}, &world)
		near(t, "the normal in the world", materials.RGB(world), 0, 0.6, 0.8)
	}
}

func TestPartsShareObjectsAndMaterials(t *testing.T) {
	half := func(left float32) func(x, y float32) [2]mgl32.Vec2 {
		return func(x, y float32) [2]mgl32.Vec2 { return sameUVs(left+x/2, y) }
	}
	stacked := []assets.Part{card("a", 0, sameUVs), card("b", 1, sameUVs), card("c", 2, sameUVs), card("d", 3, sameUVs)}
	const two = `[{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}},
		{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]`
	for name, c := range map[string]struct {
		parts     []assets.Part
		objects   int
		generated bool
	}{
		"one layout":    {[]assets.Part{card("a", 0, half(0)), card("b", 1, half(0.5))}, 1, false},
		"a layout each": {[]assets.Part{card("a", 0, sameUVs), card("b", 1, sameUVs)}, 2, false},
		"stacked":       {stacked, 1, true},
	} {
		doc := open(t, save(t, t.TempDir(), "a.glb", glb(c.parts, two, solid(white))))
		if len(doc.Materials) != 2 || len(doc.Objects) != c.objects || doc.Model.GeneratedUVs != c.generated {
			t.Errorf("%s: %d materials, %d objects, generated %v", name, len(doc.Materials), len(doc.Objects), doc.Model.GeneratedUVs)
		}
	}
}

func TestAlphaModes(t *testing.T) {
	const textured = `"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}`
	alpha := halves(texel{9, 9, 9, 40}, texel{9, 9, 9, 80})
	masked := openCard(t, sameUVs, `{"alphaMode": "MASK", "alphaCutoff": 0.25, `+textured, alpha)
	left := shown(masked, 0, materials.ReliefAlpha, 0.25)[0]
	right := shown(masked, 0, materials.ReliefAlpha, 0.75)[0]
	if left >= 0.5 || right < 0.5 {
		t.Errorf("either side of the cutoff the cut-out is %v and %v", left, right)
	}
	near(t, "an opaque material's cut-out", shown(openCard(t, sameUVs, `{`+textured, alpha), 0, materials.ReliefAlpha, 0.25), 1)
	for material, passed := range map[string]float32{
		`{"alphaMode": "BLEND", ` + textured:                                                  1 - 40.0/255,
		`{"alphaMode": "BLEND", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 0.3]}}`: 0.7,
		`{"extensions": {"KHR_materials_transmission": {"transmissionFactor": 0.9}}}`:         0.9,
	} {
		c := openCard(t, sameUVs, material, alpha)
		near(t, material, shown(c, 0, materials.Purity, 0.25), passed)
		if c.Document.Materials[0].Shader != materials.Glass {
			t.Errorf("%s is not glass", material)
		}
	}
}

func TestSpecularGlossinessSplitsIntoPaintAndMetal(t *testing.T) {
	c := openCard(t, sameUVs, `{"extensions": {"KHR_materials_pbrSpecularGlossiness": {
		"diffuseTexture": {"index": 0}, "specularGlossinessTexture": {"index": 1}}}}`,
		halves(texel{188, 0, 0, 255}, black), halves(texel{56, 56, 56, 153}, texel{255, 226, 155, 255}))
	near(t, "the paint", seen(c, 0.25), 0.503, 0, 0)
	near(t, "the paint's Gloss", shown(c, 0, materials.Gloss, 0.25), materials.GlossOfIOR(1.5))
	near(t, "the paint's Smoothness", shown(c, 0, materials.Smoothness, 0.25), materials.SmoothnessOfRoughness(0.4))
	near(t, "the gold", seen(c, 0.75), 1, 0.76, 0.328)
	near(t, "the gold's MSpec", shown(c, 0, materials.MSpec, 0.75), 1)
}

func TestMirroredRepeat(t *testing.T) {
	file := glb([]assets.Part{card("Card", 0, func(x, y float32) [2]mgl32.Vec2 { return [2]mgl32.Vec2{{2 * x, y}, {x, y}} })},
		`[{"name": "123456789012345", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]`, halves(black, white))
	mirrored := strings.NewReplacer(`"samplers":[{}]`, `"samplers":[{"wrapS":33648}]`, "123456789012345", "12").Replace(string(file))
	c := texels(t, open(t, save(t, t.TempDir(), "a.glb", []byte(mirrored))))
	for x, want := range map[float32]float32{0.125: 0, 0.375: 1, 0.625: 1, 0.875: 0} {
		near(t, "the colour", seen(c, x), want)
	}
}

func TestVertexColoursBecomeALayer(t *testing.T) {
	const redToBlue = "v 0 0 0 1 0 0\nv 1 0 0 0 0 1\nv 1 1 0 0 0 1\nv 0 1 0 1 0 0\nf 1 2 3 4\n"
	c := texels(t, open(t, save(t, t.TempDir(), "scan.obj", []byte(redToBlue))))
	near(t, "the colour a quarter of the way", seen(c, 0.25), 0.75, 0, 0.25)
}

func TestAMissingTextureIsNotedAndDoesNotGlow(t *testing.T) {
	dir := t.TempDir()
	save(t, dir, "a.mtl", []byte("newmtl m\nmap_Ke gone.png\nmap_Bump dx.png\n"))
	save(t, dir, "dx.png", bumps(-1))
	doc, notes, err := Open(t.Context(), save(t, dir, "a.obj", []byte("mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")))
	all := strings.Join(notes, "\n")
	if err != nil || !strings.Contains(all, "gone.png") || !strings.Contains(all, "DirectX") {
		t.Fatalf("got %v and the notes %q", err, notes)
	}
	near(t, "emission", shown(texels(t, doc), 0, materials.Emission, 0.3), 0, 0, 0)
}

func TestOldArtIsSortedIntoMetalSkinAndTheRest(t *testing.T) {
	for name, c := range map[string]struct {
		diffuse, specular texel
		metal, skin       float32
	}{
		"steel":         {texel{110, 112, 118}, texel{170, 170, 175}, 1, 0},
		"gold":          {texel{70, 50, 10}, texel{230, 180, 70}, 1, 0},
		"pale skin":     {texel{228, 182, 156}, texel{30, 30, 30}, 0, 1},
		"dark skin":     {texel{96, 62, 44}, texel{30, 30, 30}, 0, 1},
		"glossy paint":  {texel{200, 20, 20}, texel{170, 170, 170}, 0, 0},
		"sandstone":     {texel{230, 206, 142}, texel{21, 21, 21}, 0, 0},
		"pine":          {texel{222, 184, 135}, texel{30, 30, 30}, 0, 0},
		"oak":           {texel{160, 110, 66}, texel{30, 30, 30}, 0, 0},
		"red sandstone": {texel{196, 164, 128}, texel{21, 21, 21}, 0, 0},
		"terracotta":    {texel{196, 110, 78}, texel{21, 21, 21}, 0, 0},
		"grey cloth":    {texel{120, 120, 120}, texel{15, 15, 15}, 0, 0},
	} {
		dir := t.TempDir()
		c.diffuse[3], c.specular[3] = 255, 255
		save(t, dir, "old_diffuse.png", halves(c.diffuse, black))
		save(t, dir, "old_specular.png", halves(c.specular, black))
		doc := open(t, dir)
		got := texels(t, doc)
		near(t, name+" MSpec", shown(got, 0, materials.MSpec, 0.25), c.metal)
		added := doc.Materials[0].Layers[1:]
		if len(added) != int(c.metal+c.skin) || len(added) > 0 && len(added[0].Masks) != 1 {
			t.Errorf("%s has %d more layers", name, len(added))
		}
		if c.skin == 1 {
			near(t, name+" Gloss", shown(got, 0, materials.Gloss, 0.25), materials.GlossOfIOR(1.5))
			near(t, name+" Smoothness", shown(got, 0, materials.Smoothness, 0.25), materials.SmoothnessOfPower(17))
		}
	}
}

func TestPlayerColourMultipliesTheBase(t *testing.T) {
	im := newImporter(t.Context())
	s := assets.NewSourceMaterial("Tunic")
	s.Color = assets.Constant(1)
	s.Color.Image = &assets.Image{Name: "tunic", Data: halves(texel{153, 153, 153, 0}, white)}
	s.Team = s.Color
	s.Team.Component = "a"
	scene := &assets.Scene{Meshes: []assets.Mesh{{Part: card("Unit", 0, sameUVs), UVSets: 1}}, Materials: []assets.SourceMaterial{s}}
	c := texels(t, must(im.document("Unit", scene)))
	near(t, "the colormap under alpha 0", shown(c, 0, materials.TeamMasks, 0.25), 0, 0.6, 0)
	near(t, "the colormap under alpha 1", shown(c, 0, materials.TeamMasks, 0.75), 1, 0, 0)
	near(t, "the colour under alpha 0", seen(c, 0.25), textures.LinearOfByte[153])
}

func TestBadSourcesGetOneLineThatNamesThem(t *testing.T) {
	dir := t.TempDir()
	whole := glb([]assets.Part{card("Card", 0, sameUVs)}, "[{}]")
	for _, source := range []string{
		dir + "/absent.glb", t.TempDir(), save(t, dir, "empty.obj", nil), save(t, dir, "short.glb", whole[:len(whole)-9]),
		save(t, dir, "text.png", []byte("some\nwords")), save(t, dir, "text.dae", []byte("some\nwords")),
		save(t, dir, "a.patina", []byte("x")),
		save(t, dir, "actor.xml", []byte("<actor><group><variant><mesh>../../gone\n.dae</mesh></variant></group></actor>")),
	} {
		_, _, err := Open(t.Context(), source)
		if err == nil || !strings.Contains(err.Error(), source) || strings.Contains(err.Error(), "\n") {
			t.Errorf("%s: got %v", source, err)
		}
	}
}

func TestDecayNeverPolishesARoughImport(t *testing.T) {
	for _, material := range []string{`{}`, `{"pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 0}}}`} {
		m := openCard(t, sameUVs, material, halves(black, white)).Document.Materials[0]
		if max(m.Decayed.Smoothness, m.Dead.Smoothness, m.Mottle.Smoothness) > 0 {
			t.Errorf("%s decays to %+v", material, m.Decayed)
		}
	}
}
