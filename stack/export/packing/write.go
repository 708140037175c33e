package packing

import (
	"bytes"
	"cmp"
	"io"
	"slices"
	"strings"

	"patina/assets"
	"patina/assets/gltf"
	"patina/materials"
	"patina/presets"
	"patina/stack"
	"patina/stack/export"
	"patina/stack/export/metalrough"
	"patina/textures"
)

// write bakes the chosen conditions into each object's UVs.
func (p *packing) write(w *export.Writer) error {
	doc := w.Document
	names := export.Names{}
	var layouts []metalrough.Layout
	for _, m := range p.Maps {
		layouts = append(layouts, m.layout())
	}
	objects := w.UsedObjects()
	for i, object := range objects {
		name := doc.Objects[object].Name
		if len(doc.Objects) == 1 {
			name = cmp.Or(doc.Name, name)
		}
		if err := p.writeObject(w, object, names.Take(name), layouts, w.Progress.Step(i, len(objects))); err != nil {
			return err
		}
	}
	if w.AllConditions {
		w.Note("The maps show each condition, with the team colours as they are now.")
	} else {
		w.Note("The maps show the %v condition, with the team colours as they are now.", w.Condition)
	}
	hasTwoUVSets := func(part assets.Part) bool { return !part.SharesUVs() }
	if !doc.Model.GeneratedUVs && !slices.ContainsFunc(doc.Model.Parts, hasTwoUVSets) {
		return nil
	}
	w.Note("The maps lie on the object UVs, which are the first set of %s.", export.ModelFile)
	return w.WriteFile(export.ModelFile, func(to io.Writer) error { return encodeOnObjectUVs(to, w.Plan) })
}

func (p *packing) writeObject(w *export.Writer, index int, name string, layouts []metalrough.Layout, progress stack.Progress) error {
	var conditions []presets.Condition
	for _, state := range w.States() {
		conditions = append(conditions, *w.Document.Conditions.Of(state))
	}
	object, err := metalrough.NewObject(w.Context, w.Plan, index, progress.Between(0, 0.6), conditions...)
	if err != nil {
		return err
	}
	w.Note("%s", object.ResolutionNote())
	if object.EmissionMax > 1 && w.Uses(stack.ObjectID(index), materials.Emission) {
		w.Note("Multiply the emission of %s by %.3g.", name, object.EmissionMax)
	}
	for i, state := range w.States() {
		baked, err := object.Bake(w.Context, conditions[i], layouts)
		if err != nil {
			return err
		}
		if err := p.writeMaps(w, w.NameIn(name, state), baked, progress.Between(0.6, 1).Step(i, len(conditions))); err != nil {
			return err
		}
	}
	return nil
}

func (p *packing) writeMaps(w *export.Writer, name string, baked []*textures.Bytes, progress stack.Progress) error {
	for i, m := range p.Maps {
		progress.Between(0.4, 1).Step(i, len(p.Maps)).Report(0)
		file := strings.ReplaceAll(m.File, namePlace, name) + ".png"
		var err error
		if m.SkipIfAll != nil && bytes.HasPrefix(baked[i].Pix, m.SkipIfAll) && metalrough.IsFlat(baked[i]) {
			err = w.OmitFile(file)
		} else {
			err = w.WritePNG(file, baked[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// encodeOnObjectUVs writes the model for an engine that reads every map with its first UV set.
func encodeOnObjectUVs(to io.Writer, p *export.Plan) error {
	model := p.EditedModel(func(_ stack.Binding, vertices []assets.Vertex) {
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
