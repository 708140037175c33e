package export

import (
	"fmt"
	"maps"
	"slices"

	"patina/assets"
	"patina/assets/raster"
	"patina/materials"
	"patina/presets"
	"patina/stack"
	"patina/stack/export/zeroad"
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

var stockRecipes = []recipe{
	recipeOf(baseRed, baseGreen, baseBlue, opacity), recipeOf(metallic, roughness, reflectance),
	recipeOf(normalX, normalYDown, normalZ, height), recipeOf(emissionRed, emissionGreen, emissionBlue),
}

// addStock adds an item that needs no shader of ours, and returns its name.
func (m *mod) addStock() (string, error) {
	var pieces []zeroad.Actor
	objects := m.usedObjects()
	for i, object := range objects {
		more, err := m.addStockObject(object, m.progress.Step(i, len(objects)))
		if err != nil {
			return "", err
		}
		pieces = append(pieces, more...)
	}
	m.AddItem(m.path("stock"), pieces)
	m.note("The actor %s shows the %v condition with the game's stock materials, which have no reflections, glow or glass.", m.path("stock.xml"), m.Condition)
	return m.path("stock"), nil
}

// addStockObject keeps a material on its own UVs where it can, and bakes the rest into the object's.
func (m *mod) addStockObject(object int, progress stack.Progress) (pieces []zeroad.Actor, _ error) {
	oven, err := m.newOven(object, progress.Between(0, 0.4), *m.Document.Conditions.Of(m.Condition))
	if err != nil {
		return nil, err
	}
	occlusion, err := m.addStockTexture(m.sheetName(stack.ObjectID(object))+"/stock_ao.dds", oven.rearranged(materials.LightMap, 3, 3, 3), dxt.DXT1, mips.Rules{})
	if err != nil {
		return nil, err
	}
	var baked *zeroad.Actor
	for i, material := range oven.used {
		progress.Between(0.55, 1).Step(i, len(oven.used)).Report(0)
		look, layOut := baked, func(v *assets.Vertex) { v.UV[0] = v.UV[1] }
		if typical, varies := oven.typicalPlace(material); varies == "" && m.keepsItsUVs(material, object) {
			layOut = func(*assets.Vertex) {}
			look, err = m.addAtlasStock(material, object, typical)
		} else if baked == nil {
			baked, err = m.addBakedStock(oven)
			look = baked
		}
		if err != nil {
			return nil, err
		}
		look.Textures["aoTex"] = occlusion
		for _, mesh := range m.addMeshes(fmt.Sprintf("stock_%d_%d", object+1, material+1), stack.Binding{Material: material, Object: object}, layOut) {
			pieces = append(pieces, zeroad.Actor{Mesh: mesh, Material: look.Material, Textures: maps.Clone(look.Textures)})
		}
	}
	return pieces, nil
}

// keepsItsUVs reports whether the object adds only occlusion, which is all that
// the game reads by the second UV set, and nothing repeats, since the game clamps.
func (m *mod) keepsItsUVs(material, object int) bool {
	own, id := &m.Document.Materials[material], stack.ObjectID(object)
	if !isIdentity(own.Tiling) || !isIdentity(own.ReliefTiling) || m.Condition != presets.Peak {
		return false
	}
	faults := raster.Check(m.Document.Model, m.partsUsing(stack.Binding{Material: material, Object: object}), int(materials.MaterialUV))
	return faults.Outside < 0.01 && m.Of(id).IsNeutral(materials.FormsMap) && !m.uses(id, materials.Emission)
}

func (m *mod) addAtlasStock(material, object int, zones [4]uint8) (*zeroad.Actor, error) {
	tiled, err := m.bakeStock(m.tiling(material, zones), stockRecipes[:2], m.showsTeam(stack.Binding{Material: material, Object: object}))
	if err != nil {
		return nil, err
	}
	tiled.normals = m.padded(material, materials.ReliefMap)
	textures.FlipGreen(withZ(tiled.normals, true))
	return m.addStockLook(fmt.Sprintf("%s/stock_%d", m.sheetName(stack.MaterialID(material)), object+1), tiled)
}

func (m *mod) addBakedStock(o *oven) (*zeroad.Actor, error) {
	showsTeam := slices.ContainsFunc(o.used, func(material int) bool { return m.showsTeam(stack.Binding{Material: material, Object: o.object}) })
	baked, err := m.bakeStock(o.sheaf, stockRecipes, showsTeam)
	if err != nil {
		return nil, err
	}
	m.note("The stock textures of %s are baked into its object UVs, and are only as sharp as those.", m.Document.Objects[o.object].Name)
	return m.addStockLook(m.sheetName(stack.ObjectID(o.object))+"/stock", baked)
}

// bakeStock takes the first two of stockRecipes, or all.
func (m *mod) bakeStock(s sheaf, recipes []recipe, showsTeam bool) (out stockMaps, _ error) {
	forPlayer := func(shade float32, recipes []recipe) ([]*textures.Bytes, error) {
		for _, t := range s.translators {
			t.team.Primary = materials.Grey(shade)
		}
		return s.bake(m.ctx, *m.Document.Conditions.Of(m.Condition), recipes)
	}
	white, err := forPlayer(1, recipes)
	out.white, out.finish = atSize(white[0], s.Grid), atSize(white[1], s.Grid)
	if out.black = out.white; showsTeam && err == nil {
		var black []*textures.Bytes
		black, err = forPlayer(0, recipes[:1])
		out.black = atSize(black[0], s.Grid)
	}
	if len(white) > 2 {
		if out.normals = white[2]; !isFlat(white[3]) || *white[3].At(0, 0) != [4]uint8{3: 255} {
			out.glow = atSize(white[3], s.Grid)
		}
	}
	return out, err
}

func (m *mod) addStockLook(stem string, from stockMaps) (_ *zeroad.Actor, err error) {
	look := &zeroad.Actor{Material: stockPlayer, Textures: map[string]string{}}
	colors := mips.Rules{mips.Light, mips.Light, mips.Light}
	baseRules := colors
	if from.toStock() {
		look.Material, baseRules[3] = stockCutout, mips.Cutout
	}
	if look.Textures["baseTex"], err = m.addStockTexture(stem+"_base.dds", from.white, dxt.DXT5, baseRules); err != nil {
		return nil, err
	}
	if look.Textures["specTex"], err = m.addStockTexture(stem+"_spec.dds", from.finish, dxt.DXT1, colors); err != nil {
		return nil, err
	}
	look.Textures["normTex"], err = m.addStockTexture(stem+"_norm.dds", from.normals, dxt.DXT5, materials.FormsMap.MipRules())
	return look, err
}

// toStock turns white into baseTex and finish into specTex, and reports whether the former has holes.
func (s stockMaps) toStock() bool {
	holed := hasHoles(s.white)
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

func (m *mod) addStockTexture(name string, texels *textures.Bytes, format dxt.Format, rules mips.Rules) (string, error) {
	texture, err := dds.Compress(m.ctx, mips.Chain(m.inPowersOfTwo(texels, rules, [2]bool{true, true}), rules), dxt.Options{Format: format, Quality: m.Quality}, nil)
	if err != nil {
		return "", err
	}
	return m.addTexture(name, texture)
}
