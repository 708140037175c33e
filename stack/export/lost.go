package export

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/raster"
	"patina/materials"
	"patina/stack"
	"patina/textures"
	"patina/textures/mips"
)

// noteLost says what a target cannot carry.
func (j *job) noteLost(lost []string) {
	if slices.Sort(lost); len(lost) > 0 {
		j.note("%s cannot carry: %s.", j.target.Label, strings.Join(slices.Compact(lost), "; "))
	}
}

// noteDetailLost compares the texels along a side of the surface, as baked and as each material has them.
func (j *job) noteDetailLost(o *oven) {
	doc, side := j.Document, max(o.Width, o.Height)
	var losses []string
	least := float32(1)
	for _, material := range o.used {
		m, drawn := &doc.Materials[material], j.Materials[material]
		parts := j.partsUsing(stack.Binding{Material: material, Object: o.object})
		texels := max(area(drawn[materials.AlbedoMap].Grid), area(drawn[materials.OpticsMap].Grid))
		own := texels * mgl32.Abs(m.Tiling.Matrix().Det()) * raster.UVArea(doc.Model, parts, int(materials.MaterialUV))
		kept := textures.Sqrt(area(o.Grid) * raster.UVArea(doc.Model, parts, int(materials.ObjectUV)) / own)
		if texels > 1 && kept > 0 && kept < 0.95 {
			losses, least = append(losses, fmt.Sprintf("%s %.0f%%", m.Name, max(100*kept, 1))), min(least, kept)
		}
	}
	baked := fmt.Sprintf("%s is baked at %d×%d", doc.Objects[o.object].Name, o.Width, o.Height)
	if losses == nil {
		j.note("%s, which keeps all of its detail.", baked)
		return
	}
	remedy := "No size would keep it all"
	if needed := math.Exp2(math.Ceil(math.Log2(0.95 * float64(side) / float64(least)))); needed <= textures.MaxSide {
		remedy = fmt.Sprintf("A size of %.0f would keep it all", needed)
	}
	j.note("%s, which keeps this much of each material's resolution: %s. %s.", baked, strings.Join(losses, ", "), remedy)
}

// lostToAnyTarget lists what is in use and has no place in a metal/roughness material.
func (j *job) lostToAnyTarget() []string {
	lost := []string{"conditions between the four presets"}
	for object := range j.Objects {
		if j.uses(stack.ObjectID(object), materials.DetailMod) {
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
	doc, id := p.Document, stack.MaterialID(material)
	ages := func(part int) bool { return p.uses(doc.Parts[part].Sheet(materials.ObjectUV), materials.Ageing) }
	return doc.Materials[material].AgeingStrength > 0 && slices.ContainsFunc(doc.PartsOf(id), ages) &&
		p.Of(id).Highest(materials.AgedColor) >= mips.CodeSplit
}

// showsTeam reports whether the team colours matter where a material is on an object.
func (p *Plan) showsTeam(b stack.Binding) bool {
	return p.uses(stack.ObjectID(b.Object), materials.Faction) || p.uses(stack.MaterialID(b.Material), materials.TeamMasks)
}
