package fbx

import (
	"slices"

	"patina/assets"
	"patina/assets/fbx/record"
)

// Extras names what a model's FBX has beyond its parts and nodes, and so what an export in another format lacks.
func Extras(model *assets.Model) (names []string) {
	if model.Source == nil || model.Source.Format != assets.FBX {
		return nil
	}
	d, err := parse(model.Source.Data)
	if err != nil {
		return nil
	}
	for _, extra := range []struct {
		name string
		isIn func(o *object) bool
	}{
		{"skins", func(o *object) bool { return o.kind == "Skin" }},
		{"blend shapes", func(o *object) bool { return o.kind == "Shape" || o.Child("Shape") != nil }},
		{"animations", func(o *object) bool { return o.Name == "AnimationCurve" || o.Name == "Model" && d.hasOldTakes() }},
		{"vertex colours", func(o *object) bool { return o.Child("LayerElementColor") != nil }},
		{"other UV sets", func(o *object) bool { return len(elements(o.Record, "LayerElementUV")) > 2 }},
	} {
		if slices.ContainsFunc(d.objects, extra.isIn) {
			names = append(names, extra.name)
		}
	}
	return names
}

// hasOldTakes looks for FBX 6's animations, which are not objects.
func (d *document) hasOldTakes() bool {
	return slices.ContainsFunc(d.Child("Takes").All(), func(take *record.Record) bool { return take.Child("Model") != nil })
}
