package export

import (
	"slices"
	"strings"

	"patina/materials"
	"patina/stack"
)

// fate is what becomes of a material's relief.
type fate int

const (
	unused    fate = iota
	written        // as a file of its own
	merged         // into forms and zones, texel for texel
	flattened      // resampled into forms and zones
	leftOut        // with no object to be flattened into
)

type relief struct {
	fate fate
	// cutsOut says that it changes zones as well as forms.
	cutsOut bool
}

func (p *Plan) planRelief(material int) relief {
	id, doc := stack.MaterialID(material), p.Document
	if drawn := p.Of(id); drawn[materials.ReliefMap] == nil || drawn.IsNeutral(materials.ReliefMap) {
		return relief{}
	}
	// The blend plane lays its material over every object, so no one of them can hold it.
	belowPlane := doc.Stage.Plane.On && doc.Stage.Plane.Material == material
	r := relief{fate: written}
	switch {
	case !belowPlane && isIdentity(doc.Materials[material].ReliefTiling) && p.everyVertex(id, hasSameUVs):
		r.fate = merged
	case p.Flatten && doc.PartsOf(id) == nil:
		return relief{fate: leftOut}
	case p.Flatten:
		r.fate = flattened
	default:
		return r
	}
	r.cutsOut = p.uses(id, materials.ReliefAlpha)
	return r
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
	var names [leftOut + 1][]string
	for material, r := range j.reliefs {
		names[r.fate] = append(names[r.fate], j.Document.Materials[material].Name)
	}
	for fate, outcome := range [...]string{
		written:   "is a sixth texture, since it has UVs or a tiling of its own. Flatten puts it into forms and zones",
		merged:    "is merged into forms and zones, since both UV sets are the same",
		flattened: "is flattened into forms and zones, and is only as sharp as they are",
		leftOut:   "is left out: no part uses it, so there are no forms to flatten it into",
	} {
		if outcome != "" && names[fate] != nil {
			j.note("The relief of %s %s.", strings.Join(names[fate], ", "), outcome)
		}
	}
}
