package stack

import (
	"slices"

	"patina/assets/mdl"
)

// Skins lists the materials that are a Quake model's skins.
func (d *Document) Skins() (skins []int) {
	for i, m := range d.Materials {
		if m.Skin != "" {
			skins = append(skins, i)
		}
	}
	return skins
}

// MarkSkins makes a skin of each sheet that is named as one, for files that hold only the name.
func (d *Document) MarkSkins() {
	for _, id := range d.Sheets() {
		sheet := d.Sheet(id)
		if skin, ok := mdl.SkinOf(sheet.Name); ok {
			sheet.Skin = skin
		}
	}
}

// ObjectOfSkin is the object that holds a skin's glow: its own, or else the first.
func (d *Document) ObjectOfSkin(material int) SheetID {
	skin := d.Materials[material].Skin
	at := slices.IndexFunc(d.Objects, func(o Object) bool { return o.Skin == skin })
	return ObjectID(max(at, 0))
}

// AssignSkin gives the whole model a skin.
func (d *Document) AssignSkin(material int) {
	for part := range d.Parts {
		d.Parts[part] = Binding{material, d.ObjectOfSkin(material).Index}
	}
}
