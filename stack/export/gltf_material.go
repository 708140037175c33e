package export

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/gltf"
	"patina/materials"
	"patina/presets"
	"patina/stack"
	"patina/textures"
	"patina/textures/mips"
)

// gltfRecipesFor puts each quantity that some materials need in the component that glTF or its extension reads.
func gltfRecipesFor(used []*translator) []recipe {
	recipes := []recipe{
		baseMap:       recipeOf(baseRed, baseGreen, baseBlue, opacity),
		metalRoughMap: recipeOf(zero, roughness, metallic),
		specularMap:   recipeOf(iorShare, iorShare, iorShare, purity),
		coatMap:       recipeOf(purity, filmShare, zero),
	}
	if !slices.ContainsFunc(used, func(t *translator) bool { return t.hasFilm || t.Shader == materials.Glass }) {
		return recipes[:coatMap]
	}
	return recipes
}

const (
	baseMap = iota
	metalRoughMap
	specularMap
	coatMap // transmission and film thickness
)

// shape starts a material with what no condition changes: its normals and occlusion.
func (g *glb) shape(o *oven, own objectMaps, material int) (m gltf.Material) {
	id := stack.MaterialID(material)
	if g.uses(stack.ObjectID(o.object), materials.Occlusion) {
		m.OcclusionTexture = own.occlusion()
	}
	switch hasRelief := g.uses(id, materials.ReliefNormal); {
	case g.normalSet(o.object) == materials.ObjectUV:
		m.NormalTexture = own.normal()
		if hasRelief && o.plan.reliefs[material].fate == flattened {
			g.note("glTF has one normal map, so the relief of %s is flattened into the object's.", g.Document.Materials[material].Name)
		}
	case hasRelief:
		size := g.Size(id, materials.ReliefMap)
		relief := mips.Resize(g.padded(material, materials.ReliefMap), size.Width, size.Height, materials.ReliefMap.MipRules(), g.wrap(id))
		m.NormalTexture = g.texture(withZ(relief, false), g.onMaterial(material, g.Document.Materials[material].ReliefTiling))
	}
	return m
}

// withZ turns a relief into a plain normal map, in place. Its alpha is opaque, or the height.
func withZ(relief *textures.Bytes, keepHeight bool) *textures.Bytes {
	textures.Parallel(relief.Height, func(y int) {
		for p := relief.Row(y); len(p) >= 4; p = p[4:] {
			if p[3] = 255; keepHeight {
				p[3] = p[2]
			}
			textures.SetNormal(p, textures.NormalAt(p).WithImpliedZ())
		}
	})
	return relief
}

func (g *glb) setSurface(m *gltf.Material, t *translator, c presets.Condition, maps []*textures.Bytes, on placement) {
	// factor gives a number alone where a map's component is the same everywhere.
	factor := func(index, component int) (float32, *gltf.TextureInfo) {
		if b := maps[index]; !textures.Varies(b)[component] {
			return float32(b.Pix[component]) / 255, nil
		}
		return 1, g.texture(maps[index], on)
	}
	if base := maps[baseMap]; isFlat(base) {
		m.PBR.BaseColorFactor = new(mgl32.Vec3(linearOf(base.At(0, 0))).Vec4(float32(base.Pix[3]) / 255))
	} else {
		m.PBR.BaseColorTexture = g.texture(base, on)
	}
	if both := maps[metalRoughMap]; isFlat(both) {
		m.PBR.RoughnessFactor, m.PBR.MetallicFactor = new(float32(both.Pix[1])/255), new(float32(both.Pix[2])/255)
	} else {
		m.PBR.MetallicRoughnessTexture = g.texture(both, on)
	}
	if t.Shader == materials.Fire {
		m.AlphaMode = "BLEND"
	} else if hasHoles(maps[baseMap]) {
		m.AlphaMode = "MASK"
	}
	m.DoubleSided = m.AlphaMode != "" || t.Shader != materials.Solid

	e, ior := &m.Extensions, t.highestIOR(c)
	if ior != 1.5 {
		e.IOR = &gltf.IOR{IOR: &ior}
		g.file.Use("KHR_materials_ior")
	}
	strength, strengthMap := factor(specularMap, 3)
	share, shareMap := factor(specularMap, 0)
	if strength < 1 || share < 1 || strengthMap != nil || shareMap != nil {
		tint := mgl32.Vec3(materials.Grey(textures.ToLinear(share)))
		e.Specular = &gltf.Specular{Factor: &strength, Texture: strengthMap, ColorFactor: &tint, ColorTexture: shareMap}
		g.file.Use("KHR_materials_specular")
	}
	if t.Shader == materials.Glass {
		e.Transmission = new(gltf.Transmission)
		e.Transmission.Factor, e.Transmission.Texture = factor(coatMap, 0)
		g.file.Use("KHR_materials_transmission")
	}
	if t.hasFilm && (textures.Varies(maps[coatMap])[1] || maps[coatMap].Pix[1] > 0) {
		share, shareMap := factor(coatMap, 1)
		e.Iridescence = &gltf.Iridescence{
			Factor: 1, IOR: &ior, ThicknessMaximum: new(share * t.FilmMicrons * 1000), ThicknessTexture: shareMap,
		}
		if shareMap != nil {
			e.Iridescence.ThicknessMinimum = new(float32)
		}
		g.file.Use("KHR_materials_iridescence")
	}
}

func (g *glb) setEmission(m *gltf.Material, glowing *textures.Bytes, strength float32) {
	colour, flat := materials.Grey(1), isFlat(glowing)
	if flat {
		colour = linearOf(glowing.At(0, 0))
	}
	if colour.Scale(strength) == (materials.RGB{}) {
		return
	}
	if !flat {
		m.EmissiveTexture = g.texture(glowing, placement{set: materials.ObjectUV})
	}
	m.EmissiveFactor = mgl32.Vec3(colour.Scale(min(strength, 1)))
	if strength > 1 {
		m.Extensions.EmissiveStrength = &gltf.EmissiveStrength{Strength: &strength}
		g.file.Use("KHR_materials_emissive_strength")
	}
}

func linearOf(texel *[4]uint8) materials.RGB { return materials.FromSRGB(texel[0], texel[1], texel[2]) }

// hasHoles reports whether any alpha fails a cut-out's test.
func hasHoles(b *textures.Bytes) bool {
	for i := 3; i < len(b.Pix); i += 4 {
		if b.Pix[i] < 128 {
			return true
		}
	}
	return false
}
