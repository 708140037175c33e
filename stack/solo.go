package stack

import "patina/materials/layers"

// WithoutSolo is the document as it ships, since a solo is only a way of looking. If nothing is soloed, that is the document itself.
func (d *Document) WithoutSolo() *Document {
	result := d
	for _, id := range d.Sheets() {
		if layers.Find(d.Sheet(id).Layers, func(l *layers.Layer) bool { return l.Solo }) == nil {
			continue
		}
		if result == d {
			result = d.Clone()
		}
		clearSolo(result.Sheet(id).Layers)
	}
	return result
}

func clearSolo(list []layers.Layer) {
	for i := range list {
		list[i].Solo = false
		clearSolo(list[i].Sublayers)
	}
}
