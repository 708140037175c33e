package shelf

import (
	"patina/assets/raster"
	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
	"patina/stack"
	"patina/textures/noise"
	"patina/ui/editor"
)

// users lists the parts that use the selected material. The one below the plane may have none.
func (sh *shelf) users() []int {
	return sh.Document().PartsOf(sh.Selection.Sheet(materials.MaterialUV))
}

func (sh *shelf) targetName() string {
	if sh.users() == nil {
		return sh.Selection.Material(sh.Document()).Name
	}
	return sh.Document().PartName(sh.Selection.Part)
}

// apply is what one click does.
func (sh *shelf) apply(m *library.Material) {
	if sh.users() == nil {
		sh.Edit("Apply "+m.Name, func(d *stack.Document) { *sh.Selection.Material(d) = stack.MaterialOf(m) })
		return
	}
	sh.assign(m, sh.Selection.Part)
}

func (sh *shelf) assign(m *library.Material, parts ...int) {
	sh.Edit("Apply "+m.Name, func(d *stack.Document) { d.Assign(m, parts...) })
	sh.SelectPart(sh.Selection.Part)
}

// addLayer starts with patches, which show both materials at once on any UVs.
func (sh *shelf) addLayer(m *library.Material) {
	id := sh.Selection.Sheet(materials.MaterialUV)
	top := len(sh.Document().Sheet(id).Layers)
	patches := layers.Source{Pattern: noise.Pattern{Kind: "fractal", Seed: top, Amount: 0.4}, Levels: layers.Levels{Black: 0.5, White: 0.58}}
	sh.Edit("Add "+m.Name, func(d *stack.Document) { d.AddLibraryLayer(m, id.Index, layers.NewMask("Patches", patches)) })
	sh.SelectLayer(materials.MaterialUV, top, editor.NoMask)
}

// uses is a material's context menu.
func (sh *shelf) uses(m *library.Material) []editor.Action {
	return []editor.Action{
		{Label: "Apply to " + sh.targetName(), Run: func() { sh.apply(m) }},
		{Label: "Apply to all that use " + sh.Selection.Material(sh.Document()).Name,
			Enabled: func() bool { return len(sh.users()) > 1 }, Run: func() { sh.assign(m, sh.users()...) }},
		{Label: "Apply to every part", Run: func() { sh.assign(m, raster.AllParts(sh.Document().Model)...) }},
		{Label: "Add as a masked layer", Run: func() { sh.addLayer(m) }},
		{Label: "Put below the blend plane", Run: func() {
			sh.Edit(m.Name+" below the plane", func(d *stack.Document) { d.PutBelowPlane(stack.MaterialOf(m)) })
		}},
	}
}
