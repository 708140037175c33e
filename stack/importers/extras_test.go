package importers

import (
	"path/filepath"
	"strings"
	"testing"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack/bake"
	"patina/stack/project"
)

func TestGLTFExtensionsBecomeTheNearestThing(t *testing.T) {
	with := func(extensions string) string {
		return `{"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1], "metallicFactor": 0}, "extensions": {` + extensions + `}}`
	}
	const (
		texture     = `{"index": 0}`
		dimSpecular = `"KHR_materials_specular": {"specularColorFactor": [0.04, 0.04, 0.04]}`
		iridescent  = `"KHR_materials_iridescence": {"iridescenceFactor": 1, `
	)
	glass := materials.GlossOfIOR(1.5)
	for _, c := range []struct {
		extensions  string
		channel     materials.Channel
		left, right float32
	}{
		{`"KHR_materials_transmission": {"transmissionFactor": 0.8, "transmissionTexture": ` + texture + `}`, materials.Purity, 0, 0.8},
		{`"KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatTexture": ` + texture + `}`, materials.Smoothness, 0, 1},
		{`"KHR_materials_specular": {"specularColorTexture": ` + texture + `}`, materials.Gloss, 0, glass},
		{`"KHR_materials_ior": {"ior": 0}, ` + dimSpecular, materials.Gloss, glass, glass},
		{iridescent + `"iridescenceThicknessTexture": ` + texture + `}`, materials.Ageing, 0.25, 1},
		{iridescent + `"iridescenceTexture": ` + texture + `}`, materials.Ageing, 0, 1},
	} {
		got := openCard(t, sameUVs, with(c.extensions), halves(black, white))
		near(t, c.extensions+" on the left", shown(got, 0, c.channel, 0.25), c.left)
		near(t, c.extensions+" on the right", shown(got, 0, c.channel, 0.75), c.right)
	}
	velvet := openCard(t, sameUVs, with(`"KHR_materials_sheen": {"sheenColorFactor": [0, 0.2, 0.8]}`))
	near(t, "velvet", seen(velvet, 0.5), 0, 0.2*sheenShare, 0.8*sheenShare)
}

func TestAnUnreadPictureIsNamedAndDoesNotGlow(t *testing.T) {
	const ktx2 = "\xabKTX 20\xbb\r\n\x1a\n and so on"
	c := openCard(t, sameUVs, `{"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0}}`, []byte(ktx2))
	near(t, "emission", shown(c, 0, materials.Emission, 0.5), 0, 0, 0)
	for name, format := range map[string]string{"a.ktx2": "KTX2", "a.png": "KTX2", "a.max": "3ds Max"} {
		_, _, err := Open(t.Context(), save(t, t.TempDir(), name, []byte(ktx2)))
		if err == nil || !strings.Contains(err.Error(), format) || strings.Contains(err.Error(), "damaged") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestAPictureMayShipUnderAnotherEndingOrSpelling(t *testing.T) {
	for named, shipped := range map[string]string{
		`C:\art\crate.psd`: "crate.png", "crate.tga": "textures/Crate.jpeg", "caf\u00e9.png": "cafe\u0301.png",
	} {
		dir := t.TempDir()
		save(t, dir, shipped, solid(black))
		save(t, dir, "a.mtl", []byte("newmtl m\nmap_Kd "+named+"\n"))
		doc := open(t, save(t, dir, "a.obj", []byte("mtllib a.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")))
		near(t, named, seen(texels(t, doc), 0.3), 0, 0, 0)
	}
}

func TestVertexColoursThatTheMaterialIgnoresAreMasks(t *testing.T) {
	dir := t.TempDir()
	save(t, dir, "white.png", solid(white))
	save(t, dir, "a.mtl", []byte("newmtl m\nmap_Kd white.png\n"))
	const redToBlue = "v 0 0 0 1 0 0\nv 1 0 0 0 0 1\nv 1 1 0 0 0 1\nv 0 1 0 1 0 0\nf 1 2 3 4\n"
	doc := open(t, save(t, dir, "a.obj", []byte("mtllib a.mtl\nusemtl m\n"+redToBlue)))
	doc.Resize(32)
	doc.Objects[0].Fill(materials.Faction, layers.Source{Map: layers.VertexColorMap, Component: layers.Blue})
	path := filepath.Join(dir, "a.patina")
	must(0, project.Save(path, doc))
	c := texels(t, must(bake.Missing(t.Context(), must(project.Load(path)).WithFlatDecay(), nil, nil)))
	near(t, "the colour", seen(c, 0.25), 1, 1, 1)
	near(t, "the mask a quarter of the way", shown(c, 0, materials.Faction, 0.25), 0.25)
}
