package packing

import (
	"bytes"
	"cmp"
	"strings"

	"patina/assets/fbx"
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
	dressed := map[int]fbx.Material{}
	objects := w.UsedObjects()
	for i, object := range objects {
		name := doc.Objects[object].Name
		if len(doc.Objects) == 1 {
			name = cmp.Or(doc.Name, name)
		}
		material, err := p.writeObject(w, object, names.Take(name), layouts, w.Progress.Step(i, len(objects)))
		if err != nil {
			return err
		}
		dressed[object] = material
	}
	if w.AllConditions {
		w.Note("The maps show each condition, with the team colours as they are now.")
	} else {
		w.Note("The maps show the %v condition, with the team colours as they are now.", w.Condition)
	}
	return p.writeModel(w, dressed)
}

// writeObject returns a material with the maps of the first condition.
func (p *packing) writeObject(
	w *export.Writer, index int, name string, layouts []metalrough.Layout, progress stack.Progress,
) (material fbx.Material, _ error) {
	var conditions []presets.Condition
	for _, state := range w.States() {
		conditions = append(conditions, *w.Document.Conditions.Of(state))
	}
	object, err := metalrough.NewObject(w.Context, w.Plan, index, progress.Between(0, 0.6), conditions...)
	if err != nil {
		return material, err
	}
	w.Note("%s", object.ResolutionNote())
	if object.EmissionMax > 1 && w.Uses(stack.ObjectID(index), materials.Emission) {
		w.Note("Multiply the emission of %s by %.3g.", name, object.EmissionMax)
	}
	for i, state := range w.States() {
		baked, err := object.Bake(w.Context, conditions[i], layouts)
		if err != nil {
			return material, err
		}
		if err := p.writeMaps(w, w.NameIn(name, state), baked, progress.Between(0.6, 1).Step(i, len(conditions))); err != nil {
			return material, err
		}
		if i == 0 {
			material = p.materialOf(w.NameIn(name, state), baked)
		}
	}
	return material, nil
}

func (p *packing) writeMaps(w *export.Writer, name string, baked []*textures.Bytes, progress stack.Progress) error {
	for i, m := range p.Maps {
		progress.Between(0.4, 1).Step(i, len(p.Maps)).Report(0)
		file := m.fileFor(name)
		var err error
		if m.skips(baked[i]) {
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

func (m *packedMap) fileFor(name string) string {
	return strings.ReplaceAll(m.File, namePlace, name) + ".png"
}

func (m *packedMap) skips(baked *textures.Bytes) bool {
	return m.SkipIfAll != nil && bytes.HasPrefix(baked.Pix, m.SkipIfAll) && metalrough.IsFlat(baked)
}
