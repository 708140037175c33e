package zeroad

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"patina/assets"
	"patina/assets/raster"
	"patina/materials"
	"patina/presets"
	"patina/stack"
	"patina/stack/export/metalrough"
	"patina/textures"
	"patina/textures/dds"
	"patina/textures/dxt"
	"patina/textures/mips"
)

// The game's own materials that take all four textures. baseTex's alpha is
// player colour in the first, and opacity in the second.
const (
	stockPlayer = "player_trans_ao_parallax_spec.xml"
	stockCutout = "basic_trans_ao_parallax_spec.xml"
)

// stockMaps are what a stock material's textures are worked out from. The
// colour is there twice: for a white player and for a black one.
type stockMaps struct{ white, black, finish, normals, glow *textures.Bytes }

var stockLayouts = []metalrough.Layout{
	metalrough.LayoutOf(metalrough.BaseRed, metalrough.BaseGreen, metalrough.BaseBlue, metalrough.Opacity),
	metalrough.LayoutOf(metalrough.Metallic, metalrough.Roughness, metalrough.Reflectance),
	metalrough.LayoutOf(metalrough.NormalX, metalrough.NormalYDown, metalrough.NormalZ, metalrough.Height),
	metalrough.LayoutOf(metalrough.EmissionRed, metalrough.EmissionGreen, metalrough.EmissionBlue),
}

// stockItem is an item in one condition that needs no shader of ours.
type stockItem struct {
	*mod
	state presets.State
	// stem starts the names of its files.
	stem string
}

// addStock adds a stock item, and returns its name.
func addStock(parent *mod, state presets.State, progress stack.Progress) (string, error) {
	m := &stockItem{mod: parent, state: state, stem: parent.NameIn("stock", state)}
	var pieces []Actor
	objects := m.UsedObjects()
	for i, object := range objects {
		more, err := m.addStockObject(object, progress.Step(i, len(objects)))
		if err != nil {
			return "", err
		}
		pieces = append(pieces, more...)
	}
	m.addItem(m.path(m.stem), pieces)
	m.Note("The actor %s shows the %v condition with the game's stock materials, which have no reflections, glow or glass.",
		m.path(m.stem+".xml"), m.state)
	return m.path(m.stem), nil
}

// addStockObject keeps a material on its own UVs where it can, and bakes the rest into the object's.
func (m *stockItem) addStockObject(index int, progress stack.Progress) (pieces []Actor, _ error) {
	condition := *m.Document.Conditions.Of(m.state)
	object, err := metalrough.NewObject(m.Context, m.Plan, index, 0, progress.Between(0, 0.4), condition)
	if err != nil {
		return nil, err
	}
	occlusionFile := m.sheetName(stack.ObjectID(index)) + "/" + m.stem + "_ao.dds"
	occlusion, err := m.addStockTexture(occlusionFile, object.Swizzled(materials.LightMap, 3, 3, 3), dxt.DXT1, mips.Rules{})
	if err != nil {
		return nil, err
	}
	baked := sync.OnceValues(func() (*Actor, error) { return m.addBakedStock(object) })
	for i, material := range object.Materials {
		progress.Between(0.55, 1).Step(i, len(object.Materials)).Report(0)
		binding := object.Binding(material)
		var textured *Actor
		layOut := func(*assets.Vertex) {}
		if zones, varies := object.TypicalZones(material); varies == "" && m.keepsItsUVs(binding) {
			textured, err = m.addAtlasStock(binding, zones)
		} else {
			textured, err = baked()
			layOut = func(v *assets.Vertex) { v.UV[0] = v.UV[1] }
		}
		if err != nil {
			return nil, err
		}
		textured.Textures["aoTex"] = occlusion
		for _, mesh := range m.addMeshes(fmt.Sprintf("%s_%d_%d", m.stem, index+1, material.Index+1), binding, layOut) {
			pieces = append(pieces, Actor{Mesh: mesh, Material: textured.Material, Textures: maps.Clone(textured.Textures)})
		}
	}
	return pieces, nil
}

// keepsItsUVs reports whether the object adds only occlusion, which is all that
// the game reads by the second UV set, and nothing repeats, since the game clamps.
func (m *stockItem) keepsItsUVs(b stack.Binding) bool {
	material := &m.Document.Materials[b.Material]
	if !material.Tiling.IsIdentity() || !material.ReliefTiling.IsIdentity() || m.state != presets.Peak {
		return false
	}
	object := stack.ObjectID(b.Object)
	faults := raster.Check(m.Document.Model, m.PartsUsing(b), int(materials.MaterialUV))
	return faults.Outside < 0.01 && m.Of(object).IsNeutral(materials.FormsMap) && !m.Uses(object, materials.Emission)
}

func (m *stockItem) addAtlasStock(b stack.Binding, zones [4]uint8) (*Actor, error) {
	tiled, err := m.bakeStock(metalrough.Tiling(m.Plan, b.Material, zones), stockLayouts[:2], m.ShowsTeam(b))
	if err != nil {
		return nil, err
	}
	tiled.normals = metalrough.NormalMapOf(m.Padded(b.Material, materials.ReliefMap), true)
	textures.FlipGreen(tiled.normals)
	return m.addStockTextures(fmt.Sprintf("%s/%s_%d", m.sheetName(stack.MaterialID(b.Material)), m.stem, b.Object+1), tiled)
}

func (m *stockItem) addBakedStock(o *metalrough.Object) (*Actor, error) {
	showsTeam := slices.ContainsFunc(o.Materials, func(material *metalrough.Material) bool { return m.ShowsTeam(o.Binding(material)) })
	baked, err := m.bakeStock(o.TextureSet, stockLayouts, showsTeam)
	if err != nil {
		return nil, err
	}
	m.Note("The stock textures of %s are baked into its object UVs, and are only as sharp as those.", m.Document.Objects[o.Index].Name)
	return m.addStockTextures(m.sheetName(stack.ObjectID(o.Index))+"/"+m.stem, baked)
}

// bakeStock takes the first two of stockLayouts, or all.
func (m *stockItem) bakeStock(s metalrough.TextureSet, layouts []metalrough.Layout, showsTeam bool) (out stockMaps, _ error) {
	forPlayer := func(shade float32, layouts []metalrough.Layout) ([]*textures.Bytes, error) {
		for _, material := range s.Materials {
			material.Team.Primary = materials.Grey(shade)
		}
		return s.Bake(m.Context, *m.Document.Conditions.Of(m.state), layouts)
	}
	white, err := forPlayer(1, layouts)
	if err != nil {
		return out, err
	}
	black := white
	if showsTeam {
		if black, err = forPlayer(0, layouts[:1]); err != nil {
			return out, err
		}
	}
	size := textures.Grid{Width: 1, Height: 1}
	if slices.ContainsFunc(append(white, black[0]), func(b *textures.Bytes) bool { return !b.Grid().IsFlat() }) {
		size = s.Grid
	}
	out.white = metalrough.AtSize(white[0], size)
	out.finish = metalrough.AtSize(white[1], size)
	out.black = out.white
	if showsTeam {
		out.black = metalrough.AtSize(black[0], size)
	}
	if len(white) > 2 {
		out.normals = white[2]
		if glow := white[3]; !metalrough.IsFlat(glow) || *glow.At(0, 0) != [4]uint8{3: 255} {
			out.glow = metalrough.AtSize(glow, size)
		}
	}
	return out, nil
}

// addStockTextures returns an actor that has a material and textures, but no mesh yet.
func (m *stockItem) addStockTextures(stem string, from stockMaps) (_ *Actor, err error) {
	actor := &Actor{Material: stockPlayer, Textures: map[string]string{}}
	colors := mips.Rules{mips.Light, mips.Light, mips.Light}
	baseRules := colors
	if from.toStock() {
		actor.Material = stockCutout
		baseRules[3] = mips.Cutout
	}
	if actor.Textures["baseTex"], err = m.addStockTexture(stem+"_base.dds", from.white, dxt.DXT5, baseRules); err != nil {
		return nil, err
	}
	if actor.Textures["specTex"], err = m.addStockTexture(stem+"_spec.dds", from.finish, dxt.DXT1, colors); err != nil {
		return nil, err
	}
	actor.Textures["normTex"], err = m.addStockTexture(stem+"_norm.dds", from.normals, dxt.DXT5, materials.FormsMap.MipRules())
	return actor, err
}

// toStock turns white into baseTex and finish into specTex, and reports whether the former has holes.
func (s stockMaps) toStock() bool {
	holed := metalrough.HasHoles(s.white)
	textures.Bands(s.white.Height, func(top, bottom int) { s.rowsToStock(top, bottom, holed) })
	return holed
}

func (s stockMaps) rowsToStock(top, bottom int, holed bool) {
	for i := 4 * top * s.white.Width; i < 4*bottom*s.white.Width; i += 4 {
		base, black, finish := s.white.Pix[i:i+4], s.black.Pix[i:i+4], s.finish.Pix[i:i+4]
		if !holed {
			// The game multiplies by mix(player, 1, alpha), so alpha is what a black player leaves.
			base[3] = textures.Quantize[uint8]((float32(black[1]) + 1e-3) / (float32(base[1]) + 1e-3))
		}
		metal, polish, coat := float32(finish[0])/255, 1-float32(finish[1])/255, float32(finish[2])/255
		for c, stored := range base[:3] {
			// With one fixed power, a rough surface can only have a dimmer highlight. With
			// no reflection of the sky, metal must keep most of its colour as diffuse.
			color := float32(stored) / 255
			finish[c] = textures.Quantize[uint8](textures.Mix(0.6*coat*polish, color*(0.5+polish/2), metal))
			base[c] = textures.Quantize[uint8](color * (1 - 0.35*metal))
			if s.glow != nil {
				base[c] = max(base[c], s.glow.Pix[i+c])
			}
		}
	}
}

func (m *stockItem) addStockTexture(name string, texels *textures.Bytes, format dxt.Format, rules mips.Rules) (string, error) {
	if metalrough.IsFlat(texels) {
		texels = textures.Solid(1, 1, *texels.At(0, 0))
	}
	chain := mips.Chain(m.inPowersOfTwo(texels, rules, [2]bool{true, true}), rules)
	texture, err := dds.Compress(m.Context, chain, dxt.Options{Format: format, Quality: m.Quality}, nil)
	if err != nil {
		return "", err
	}
	return m.addTexture(name, texture)
}
