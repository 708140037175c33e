package export

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strings"

	"patina/assets"
	"patina/assets/gltf"
	"patina/materials"
	"patina/stack"
)

// write bakes one condition into each object's UVs.
func (p *packing) write(j *job) error {
	doc, names := j.Document, Names{}
	var recipes []recipe
	for _, m := range p.Maps {
		recipes = append(recipes, m.recipe())
	}
	objects := j.usedObjects()
	for i, object := range objects {
		name := doc.Objects[object].Name
		if len(doc.Objects) == 1 {
			name = cmp.Or(doc.Name, name)
		}
		if err := p.writeObject(j, object, names.Take(name), recipes, j.progress.Step(i, len(objects))); err != nil {
			return err
		}
	}
	j.note("The maps show the %v condition, with the team colours as they are now.", j.Condition)
	j.noteLost(append(j.lostToAnyTarget(), j.lostToPacking(recipes)...))
	if !doc.Model.GeneratedUVs && !slices.ContainsFunc(doc.Model.Parts, func(part assets.Part) bool { return !part.SharesUVs() }) {
		return nil
	}
	j.note("The maps lie on the object UVs, which are the first set of %s.", modelFile)
	return j.write(modelFile, j.encodeOnObjectUVs)
}

func (p *packing) writeObject(j *job, object int, name string, recipes []recipe, progress stack.Progress) error {
	condition := *j.Document.Conditions.Of(j.Condition)
	oven, err := j.newOven(object, progress.Between(0, 0.6), condition)
	if err != nil {
		return err
	}
	j.noteDetailLost(oven)
	if strength := oven.emissionMax; strength > 1 && j.uses(stack.ObjectID(object), materials.Emission) {
		j.note("Multiply the emission of %s by %.3g.", name, strength)
	}
	size := oven.Grid
	baked, err := oven.bake(j.ctx, condition, recipes)
	if err != nil {
		return err
	}
	for i, m := range p.Maps {
		progress.Between(0.75, 1).Step(i, len(p.Maps)).Report(0)
		if m.SkipIfAll != nil && bytes.HasPrefix(baked[i].Pix, m.SkipIfAll) && isFlat(baked[i]) {
			continue
		}
		if err := j.writePNG(strings.ReplaceAll(m.File, namePlace, name)+".png", atSize(baked[i], size)); err != nil {
			return err
		}
	}
	return nil
}

func (j *job) lostToPacking(recipes []recipe) (lost []string) {
	packs := func(q quantity) bool {
		return slices.ContainsFunc(recipes, func(r recipe) bool {
			return slices.ContainsFunc(r[:], func(p pick) bool { return p.quantity == q })
		})
	}
	for material, m := range j.Document.Materials {
		id := stack.MaterialID(material)
		if !packs(reflectance) && !packs(purity) && (j.uses(id, materials.Purity) || j.uses(id, materials.Gloss)) {
			lost = append(lost, "Purity and Gloss")
		}
		if j.hasFilm(material) {
			lost = append(lost, "the colours of a clear oxide")
		}
		if m.Shader != materials.Solid {
			lost = append(lost, "the "+string(m.Shader)+" shader")
		}
	}
	return lost
}

// encodeOnObjectUVs writes the model for an engine that reads every map with its first UV set.
func (p *Plan) encodeOnObjectUVs(to io.Writer) error {
	model := editedModel(p.Document, func(_ stack.Binding, vertices []assets.Vertex) {
		for i := range vertices {
			vertices[i].UV[0] = vertices[i].UV[1]
		}
	})
	w := gltf.NewWriter(model, int(materials.ObjectUV))
	for _, object := range p.Document.Objects {
		w.Materials = append(w.Materials, gltf.Material{Name: object.Name})
	}
	for part, binding := range p.Document.Parts {
		w.Primitive(part).Material = &binding.Object
	}
	return w.Encode(to)
}

func editedModel(doc *stack.Document, edit func(stack.Binding, []assets.Vertex)) *assets.Model {
	model := &assets.Model{Parts: slices.Clone(doc.Model.Parts)}
	for i := range model.Parts {
		part := &model.Parts[i]
		part.Vertices = slices.Clone(part.Vertices)
		edit(doc.Parts[i], part.Vertices)
	}
	return model
}
