package stack

import (
	"slices"

	"patina/assets/mdl"
)

// Skins lists the materials that are a Quake model's skins.
func (d *Document) Skins() (skins []int) {
	for i, m := range d.Materials {
		if _, ok := mdl.SkinOf(m.Name); ok {
			skins = append(skins, i)
		}
	}
	return skins
}

// ObjectOfSkin is the object that holds a skin's glow: the one of its name, or else the first.
func (d *Document) ObjectOfSkin(material int) SheetID {
	at := slices.IndexFunc(d.Objects, func(o Object) bool { return o.Name == d.Materials[material].Name })
	return ObjectID(max(at, 0))
}

// AssignSkin gives the whole model a skin.
func (d *Document) AssignSkin(material int) {
	for part := range d.Parts {
		d.Parts[part] = Binding{material, d.ObjectOfSkin(material).Index}
	}
}
