package export

import (
	"slices"
	"strings"

	"patina/materials"
	"patina/textures/mips"
)

// noteLost says what a target cannot carry.
func (j *job) noteLost(lost []string) {
	if slices.Sort(lost); len(lost) > 0 {
		j.note("%s cannot carry: %s.", j.target.Label, strings.Join(slices.Compact(lost), "; "))
	}
}

// lostToAnyTarget lists what is in use and has no place in a metal/roughness material.
func (j *job) lostToAnyTarget() []string {
	lost := []string{"conditions between the four presets"}
	for object := range j.Objects {
		if j.uses(objectID(object), materials.DetailMod) {
			lost = append(lost, "DetailMod's grain")
		}
	}
	if j.Document.Stage.Flicker > 0 {
		lost = append(lost, "flicker")
	}
	return lost
}

// hasFilm reports whether a material's clear oxide has grown anywhere.
func (p *Plan) hasFilm(material int) bool {
	doc, id := p.Document, materialID(material)
	ages := func(part int) bool { return p.uses(doc.Parts[part].Sheet(materials.ObjectUV), materials.Ageing) }
	return doc.Materials[material].AgeingStrength > 0 && slices.ContainsFunc(doc.PartsOf(id), ages) &&
		p.highest(id, materials.AgedColor) >= mips.CodeSplit
}
