package stack

import (
	"slices"
	"strings"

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

// SkinGroup lists the materials that are frames of the same animated skin, in order. It is nil for any other material.
func (d *Document) SkinGroup(material int) (frames []int) {
	group, _, isFrame := strings.Cut(d.Materials[material].Skin, "_")
	for i, m := range d.Materials {
		if isFrame && strings.HasPrefix(m.Skin, group+"_") {
			frames = append(frames, i)
		}
	}
	return frames
}

// AfterFrames is what a binding shows once its skin group has played on by some frames.
func (d *Document) AfterFrames(b Binding, count int) Binding {
	frames := d.SkinGroup(b.Material)
	if frames == nil || count == 0 {
		return b
	}
	material := frames[(slices.Index(frames, b.Material)+count)%len(frames)]
	return Binding{Material: material, Object: d.ObjectOfSkin(material).Index}
}
