package importers

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/materials"
	"patina/stack/bake"
)

func TestNamesGiveRolesInAnyCaseWithAnySeparators(t *testing.T) {
	for _, folder := range []map[string]Role{
		{
			"Metal032": Unused, "Metal032_2K-PNG_Color": BaseColor, "Metal032_2K-PNG_NormalGL": NormalUp,
			"Metal032_2K-PNG_NormalDX":  Unused,
			"Metal032_2K-PNG_Roughness": Roughness, "Metal032_2K-PNG_Metalness": Metalness, "Metal032_2K-PNG_AmbientOcclusion": Occlusion,
			"Metal032_2K-PNG_Displacement": Height, "Metal032_2K-PNG_Opacity": Opacity,
		},
		{
			"rough_metal_02_col_1_4k": BaseColor, "rough_metal_02_col_2_4k": Unused, "rough_metal_02_nor_dx_4k": NormalDown,
			"rough_metal_02_rough_4k": Roughness, "rough_metal_02_arm_4k": PackedORM, "rough_metal_02_disp_4k": Height,
			"rough_metal_02_ao_4k": Occlusion, "rough_metal_02_spec_4k": Unused,
		},
		{
			"Arm_Metallic_Base_Color": BaseColor, "Arm_Metallic_Normal_DirectX": NormalDown, "Arm_Metallic_Roughness": Roughness,
			"Arm_Metallic_Metallic": Metalness, "Arm_Metallic_Mixed_AO": Occlusion, "Arm_Metallic_Height": Height,
			"Arm_Metallic_Emissive": Emission,
		},
		{"gun_BaseColor.1001": BaseColor, "gun_OcclusionRoughnessMetallic.1001": PackedORM, "gun_Normal_OpenGL.1001": NormalUp},
		{
			"ab1c_4K_Albedo": BaseColor, "ab1c_4K_Normal_LOD0": NormalUp, "ab1c_4K_Gloss": Glossiness,
			"ab1c_4K_Specular": Specular, "ab1c_4K_Cavity": Unused, "ab1c_4K_AO": Occlusion,
		},
		{"T_Rock_D": BaseColor, "T_Rock_N": NormalUp, "T_Rock_ORM": PackedORM},
		{"T_Cliff_2K_D": BaseColor, "T_Cliff_2K_ORDp": PackedORD},
		{"ab1c_Normal": NormalUp, "ab1c_NormalBump": Unused, "ab1c_rough_ao": Unused, "ab1c_AORM": PackedORM},
		{
			"MetalRust_COL_2K_METALNESS": BaseColor, "MetalRust_NRM_2K_METALNESS": NormalUp,
			"MetalRust_METALNESS_2K_METALNESS": Metalness, "MetalRust_Sphere": Unused,
		},
		{"Tile_COL_2K_SPECULAR": BaseColor, "Tile_REFL_2K_SPECULAR": Specular, "Tile_GLOSS_2K_SPECULAR": Glossiness},
		{"wall": BaseColor, "wall_norm": NormalUp, "wall_spec": Specular},
		{"albedo": BaseColor, "normal": NormalUp, "metallicRoughness": PackedGLTF},
	} {
		for _, respell := range []func(string) string{
			func(name string) string { return name }, strings.ToUpper, strings.ToLower,
			strings.NewReplacer("_", " ").Replace, strings.NewReplacer("_", "-").Replace, strings.NewReplacer("_", ".").Replace,
		} {
			dir := t.TempDir()
			want := map[string]Role{}
			for name, role := range folder {
				want[save(t, dir, respell(name+".png"), nil)] = role
			}
			for _, file := range must(ScanFolder(dir)).Files {
				if file.Role != want[file.Path] {
					t.Errorf("%s, want %s", file, want[file.Path])
				}
			}
		}
	}
}

func TestAGreenDownNormalMapIsDetectedLabelledAndFlippable(t *testing.T) {
	greenAt := func(set *TextureSet) materials.RGB {
		doc, _, err := set.Open(t.Context())
		return shown(texels(t, must(doc, err)), 0, materials.ReliefNormal, 0.25)
	}
	for green, label := range map[float64]string{1: "OpenGL", -1: "DirectX"} {
		set := must(ScanFolder(filepath.Dir(save(t, t.TempDir(), "rock_normal.png", bumps(green)))))
		if !strings.Contains(set.Files[0].String(), label) {
			t.Errorf("%s, want %s", set.Files[0], label)
		}
		// Below this point the surface falls, so it faces down the image.
		if got := greenAt(set); got[1] > 0.3 {
			t.Errorf("%s reads as %v", label, got)
		}
		flipped := map[Role]Role{NormalUp: NormalDown, NormalDown: NormalUp}
		set.Files[0].Role = flipped[set.Files[0].Role]
		if got := greenAt(set); got[1] < 0.7 {
			t.Errorf("%s reads as %v once flipped", label, got)
		}
	}
}

func TestAFolderBecomesAStack(t *testing.T) {
	dir := t.TempDir()
	save(t, dir, "tile_color.png", solid(texel{118, 118, 118, 255}))
	save(t, dir, "tile_orm.png", solid(texel{102, 255, 51, 255}))
	save(t, dir, "tile_roughness.png", solid(texel{153, 153, 153, 255}))
	save(t, dir, "tile_opacity.png", halves(black, white))
	save(t, dir, "tile_height.png", png(func(u, _ float64) texel { return texel{uint8(255 * u), uint8(255 * u), uint8(255 * u), 255} }))
	save(t, dir, "._tile_normal.png", nil)
	c := texels(t, open(t, dir))
	near(t, "the grey card", seen(c, 0.5), 0.181, 0.181, 0.181)
	near(t, "Occlusion", shown(c, 0, materials.Occlusion, 0.5), 0.4)
	near(t, "MSpec", shown(c, 0, materials.MSpec, 0.5), 0.2)
	near(t, "Smoothness", shown(c, 0, materials.Smoothness, 0.5), materials.SmoothnessOfRoughness(0.6))
	near(t, "the cut-out", shown(c, 0, materials.ReliefAlpha, 0.25), 0)
	near(t, "the height", shown(c, 0, materials.ReliefHeight, 0.75), 0.75)
	if normal := shown(c, 0, materials.ReliefNormal, 0.5); normal[0] >= 0.497 {
		t.Errorf("a rise to the right has the normal %v", normal)
	}
}

func TestEachMaterialOfAFolderGoesToItsNamesake(t *testing.T) {
	parts := []assets.Part{card("a", 0, sameUVs), card("b", 1, sameUVs)}
	doc := open(t, save(t, t.TempDir(), "chair.glb", glb(parts, `[{"name": "Wood"}, {"name": "Old Iron"}]`)))
	dir := t.TempDir()
	for name, image := range map[string][]byte{
		"chair_Wood_BaseColor": solid(white), "chair_Wood_Metallic": solid(black),
		"chair_Old_Iron_BaseColor": solid(white), "chair_Old_Iron_Metallic": solid(white), "chair_Old_Iron_Emissive": halves(black, white),
	} {
		save(t, dir, name+".png", image)
	}
	for range 2 {
		applied, _, err := ApplyFolder(t.Context(), doc, dir)
		doc = must(applied, err)
	}
	doc.Objects[0].Resize(128)
	c := texels(t, must(bake.Missing(t.Context(), doc, nil, nil)))
	near(t, "the wood's glow", shown(c, 0, materials.Emission, 0.75), 0)
	near(t, "the wood's MSpec", shown(c, 0, materials.MSpec, 0.5), 0)
	near(t, "the iron's MSpec", shown(c, 1, materials.MSpec, 0.5), 1)
	near(t, "the iron's glow on the left", shown(c, 1, materials.Emission, 0.25), 0)
	near(t, "the iron's glow on the right", shown(c, 1, materials.Emission, 0.75), 1)
	if list := doc.Objects[0].Layers; len(list) != 2 || len(list[1].Masks) != 1 {
		t.Errorf("applying twice left %d layers", len(list))
	}
}

func TestMapsOnAPlaneNeedNoBake(t *testing.T) {
	doc := open(t, filepath.Dir(save(t, t.TempDir(), "tile_color.png", solid(white))))
	near(t, "occlusion", shown(texels(t, doc), 0, materials.Occlusion, 0.5), 1)
	if bake.Lacks(doc) {
		t.Error("a plane's occlusion would be baked")
	}
}

func TestEachUDIMTileLandsOnItsSquareOfTheUVs(t *testing.T) {
	dir := t.TempDir()
	colours := map[string]texel{"1001": {255, 0, 0, 255}, "1002": {0, 255, 0, 255}, "1012": {0, 0, 255, 255}}
	for tile, colour := range colours {
		save(t, dir, "T_Gun_D."+tile+".png", solid(colour))
	}
	save(t, dir, "T_Gun_E.1002.png", solid(white))
	onTile := func(column, row float32) assets.Part {
		return card("", column+2*row, func(x, y float32) [2]mgl32.Vec2 {
			return [2]mgl32.Vec2{{x + column, y - row}, {(x + column) / 2, (y + row) / 2}}
		})
	}
	model := open(t, save(t, t.TempDir(), "gun.glb", glb([]assets.Part{onTile(0, 0), onTile(1, 0), onTile(1, 1)}, `[{}]`)))
	model.Objects[0].Resize(128)
	textured, _, err := ApplyFolder(t.Context(), model, dir)
	c := texels(t, must(textured, err))
	for part, want := range [][]float32{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {
		near(t, "the colour", shown(c, part, materials.Albedo, 0.5), want...)
		near(t, "the glow", shown(c, part, materials.Emission, 0.5), want[1])
	}
	alone := open(t, dir).Materials[0]
	if alone.Width != 64 || alone.Height != 64 || alone.Tiling != textured.Materials[0].Tiling {
		t.Errorf("with no model the set is %d×%d and lies as %v", alone.Width, alone.Height, alone.Tiling)
	}
}

func TestASizeInANameIsNoUDIMTile(t *testing.T) {
	dir := t.TempDir()
	save(t, dir, "rock_color_1024.png", solid(white))
	save(t, dir, "rock_color_2048.png", solid(white))
	if m := open(t, dir).Materials[0]; m.Width != 32 || m.Tiling != (materials.Transform{}) {
		t.Errorf("it is %d wide and lies as %v", m.Width, m.Tiling)
	}
}
