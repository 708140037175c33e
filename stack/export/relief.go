package export

import (
	"slices"

	"patina/assets"
	"patina/materials"
	"patina/stack"
	"patina/textures"
)

// fate is what becomes of a material's relief.
type fate int

const (
	unused    fate = iota
	written        // as a file of its own
	merged         // into forms and zones, texel for texel
	flattened      // resampled into forms and zones
)

type relief struct {
	fate fate
	// cutsOut says that it changes zones as well as forms.
	cutsOut bool
}

func (p *Plan) planRelief(material int) relief {
	id, doc := materialID(material), p.Document
	if p.Of(id).IsNeutral(materials.ReliefMap) {
		return relief{}
	}
	sameUVs := func(v *assets.Vertex) bool { return v.UV[0] == v.UV[1] }
	// The blend plane lays its material over every object, so no one of them can hold it.
	belowPlane := doc.Stage.Plane.On && doc.Stage.Plane.Material == material
	r := relief{fate: written}
	switch {
	case !belowPlane && isIdentity(doc.Materials[material].ReliefTiling) && p.everyVertex(id, sameUVs):
		r.fate = merged
	case p.Flatten:
		r.fate = flattened
	default:
		return r
	}
	r.cutsOut = p.uses(id, materials.ReliefAlpha)
	return r
}

// uses reports whether a channel of one number is anywhere but neutral.
func (p *Plan) uses(id stack.SheetID, c materials.Channel) bool {
	info := c.Info()
	t, neutral := p.Of(id)[info.Texture], info.Texture.Neutral()[info.First]
	for i, tile := range t.Tiles {
		size := t.Bounds(i).Size()
		for y := range size.Y {
			for x := range size.X {
				if tile[4*(y*textures.TileSide+x)+info.First] != neutral {
					return true
				}
			}
		}
	}
	return false
}

// foldedInto lists the materials whose relief goes into one of an object's textures.
func (p *Plan) foldedInto(id stack.SheetID, t materials.Texture) (list []int) {
	for _, part := range p.Document.PartsOf(id) {
		material := p.Document.Parts[part].Material
		r := p.reliefs[material]
		if r.fate >= merged && (t == materials.FormsMap || t == materials.ZonesMap && r.cutsOut) && !slices.Contains(list, material) {
			list = append(list, material)
		}
	}
	return list
}

// noteReliefs says what became of each.
func (j *job) noteReliefs() {
	for material, r := range j.reliefs {
		name := j.Document.Materials[material].Name
		switch {
		case r.fate == written:
			j.note("%s: relief is a sixth texture, since it lies on the material UVs. Flatten puts it into forms and zones.", name)
		case r.fate == merged:
			j.note("%s: relief is merged into forms and zones, since both UV sets are the same.", name)
		case r.fate == flattened && j.Document.PartsOf(materialID(material)) == nil:
			j.note("%s: relief is left out, since no part wears the material and so there are no forms to flatten it into.", name)
		case r.fate == flattened:
			j.note("%s: relief is flattened into forms and zones, and is only as sharp as they are.", name)
		}
	}
}
