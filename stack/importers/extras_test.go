package importers

import (
	"strings"
	"testing"

	"patina/materials"
)

func TestGLTFExtensionsBecomeTheNearestThing(t *testing.T) {
	with := func(extensions string) string {
		return `{"pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1], "metallicFactor": 0}, "extensions": {` + extensions + `}}`
	}
	const texture = `{"index": 0}`
	glass := materials.GlossOfIOR(1.5)
	for _, c := range []struct {
		extensions  string
		channel     materials.Channel
		left, right float32
	}{
		{`"KHR_materials_transmission": {"transmissionFactor": 0.8, "transmissionTexture": ` + texture + `}`, materials.Purity, 0, 0.8},
		{`"KHR_materials_clearcoat": {"clearcoatFactor": 1, "clearcoatTexture": ` + texture + `}`, materials.Smoothness, 0, 1},
		{`"KHR_materials_specular": {"specularColorTexture": ` + texture + `}`, materials.Gloss, 0, glass},
		{`"KHR_materials_ior": {"ior": 0}, "KHR_materials_specular": {"specularColorFactor": [0.04, 0.04, 0.04]}`, materials.Gloss, glass, glass},
		{`"KHR_materials_iridescence": {"iridescenceFactor": 1, "iridescenceThicknessTexture": ` + texture + `}`, materials.Ageing, 0.25, 1},
		{`"KHR_materials_iridescence": {"iridescenceFactor": 1, "iridescenceTexture": ` + texture + `}`, materials.Ageing, 0, 1},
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
