package parts

import (
	"fmt"
	"slices"

	"patina/materials"
	"patina/stack"
)

func index(b *stack.Binding, set materials.UVSet) *int { return [...]*int{&b.Material, &b.Object}[set] }

func add(d *stack.Document, set materials.UVSet) int {
	if set == materials.MaterialUV {
		d.Materials = append(d.Materials, stack.NewMaterial(freeName(d, "Material")))
		return len(d.Materials) - 1
	}
	d.Objects = append(d.Objects, stack.NewObject(freeName(d, "Object")))
	return len(d.Objects) - 1
}

func duplicate(d *stack.Document, id stack.SheetID) int {
	twin, at := d.Clone(), add(d, id.Set)
	twin.Sheet(id).Name = freeName(d, twin.Sheet(id).Name)
	if id.Set == materials.MaterialUV {
		d.Materials[at] = twin.Materials[id.Index]
	} else {
		d.Objects[at] = twin.Objects[id.Index]
	}
	return at
}

func freeName(d *stack.Document, stem string) string {
	name := stem
	for n := 2; slices.ContainsFunc(d.Sheets(), func(id stack.SheetID) bool { return d.Sheet(id).Name == name }); n++ {
		name = fmt.Sprint(stem, " ", n)
	}
	return name
}

func unused(d *stack.Document, set materials.UVSet) []stack.SheetID {
	plane := stack.SheetID{Set: materials.MaterialUV, Index: d.Stage.Plane.Material}
	return slices.DeleteFunc(d.Sheets(), func(id stack.SheetID) bool {
		return id.Set != set || len(d.PartsOf(id)) > 0 || id == plane && d.Stage.Plane.On
	})
}

func removeUnused(d *stack.Document, set materials.UVSet) {
	for _, id := range slices.Backward(unused(d, set)) {
		var references []*int
		for i := range d.Parts {
			references = append(references, index(&d.Parts[i], set))
		}
		if set == materials.MaterialUV {
			d.Materials, references = slices.Delete(d.Materials, id.Index, id.Index+1), append(references, &d.Stage.Plane.Material)
		} else {
			d.Objects = slices.Delete(d.Objects, id.Index, id.Index+1)
		}
		for _, at := range references {
			if *at >= id.Index {
				*at = max(*at-1, 0)
			}
		}
	}
}
