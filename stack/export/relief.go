package export

import (
	"slices"

	"patina/materials"
	"patina/stack"
)

// ReliefHandling is how a material's relief ships.
type ReliefHandling int

// The ways.
const (
	NoRelief        ReliefHandling = iota
	ReliefSeparate                 // as a texture of its own
	ReliefMerged                   // into forms and zones, texel for texel
	ReliefFlattened                // resampled into forms and zones
	ReliefOmitted                  // with no object to be flattened into
)

// ReliefPlan says what becomes of one material's relief.
type ReliefPlan struct {
	Handling ReliefHandling
	// CutsOut says that it changes zones as well as forms.
	CutsOut bool
}

func (r ReliefPlan) isFolded() bool {
	return r.Handling == ReliefMerged || r.Handling == ReliefFlattened
}

// Relief says what becomes of a material's relief.
func (p *Plan) Relief(material int) ReliefPlan { return p.reliefs[material] }

func (p *Plan) planRelief(material int) ReliefPlan {
	id := stack.MaterialID(material)
	doc := p.Document
	if drawn := p.Of(id); drawn[materials.ReliefMap] == nil || drawn.IsNeutral(materials.ReliefMap) {
		return ReliefPlan{}
	}
	// The blend plane lays its material over every object, so no one of them can hold it.
	belowPlane := doc.Stage.Plane.Covers() && doc.Stage.Plane.Material == material
	switch {
	case !belowPlane && doc.Materials[material].ReliefTiling.IsIdentity() && p.SharesUVs(id):
		return ReliefPlan{Handling: ReliefMerged, CutsOut: p.Uses(id, materials.ReliefAlpha)}
	case !p.Flatten:
		return ReliefPlan{Handling: ReliefSeparate}
	case doc.PartsOf(id) == nil:
		return ReliefPlan{Handling: ReliefOmitted}
	}
	return ReliefPlan{Handling: ReliefFlattened, CutsOut: p.Uses(id, materials.ReliefAlpha)}
}

// FoldedInto lists the materials whose relief goes into one of an object's textures.
func (p *Plan) FoldedInto(id stack.SheetID, t materials.Texture) (list []int) {
	for _, part := range p.Document.PartsOf(id) {
		material := p.Document.Parts[part].Material
		r := p.reliefs[material]
		reaches := t == materials.FormsMap || t == materials.ZonesMap && r.CutsOut
		if r.isFolded() && reaches && !slices.Contains(list, material) {
			list = append(list, material)
		}
	}
	return list
}
