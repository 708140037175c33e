package stack

import (
	"patina/materials"
	"patina/materials/layers"
)

// Identify gives a UID to every sheet, layer and mask that lacks one. Of several
// that share one, as copies do, the first keeps it. A History does this to each version.
// It also mends the depth of layers whose folder has gone.
func (d *Document) Identify() {
	taken := layers.UIDSet{}
	for _, id := range d.Sheets() {
		sheet := d.Sheet(id)
		taken.Claim(&sheet.UID)
		taken.ClaimAll(sheet.Layers)
		layers.Tidy(sheet.Layers)
	}
}

// UIDOf is what caches and late work know a sheet by. In a document that
// was never identified it stands for the sheet's position, and is negative.
func (d *Document) UIDOf(id SheetID) layers.UID {
	if uid := d.Sheet(id).UID; uid != 0 {
		return uid
	}
	return -layers.UID(1 + id.Index*int(materials.UVSetCount) + int(id.Set))
}

// FindSheet says where a sheet is in this version, if it is still there.
func (d *Document) FindSheet(uid layers.UID) (_ SheetID, found bool) {
	for _, id := range d.Sheets() {
		if d.UIDOf(id) == uid {
			return id, true
		}
	}
	return SheetID{}, false
}

// FindLayer points to a layer or a sublayer, and says whose it is. It is nil if the layer has gone.
func (d *Document) FindLayer(uid layers.UID) (*layers.Layer, SheetID) {
	return d.findLayer(func(l *layers.Layer) bool { return l.UID == uid })
}

// FindMask points to a mask, or is nil if it has gone.
func (d *Document) FindMask(uid layers.UID) *layers.Mask {
	layer := d.FindLayerOfMask(uid)
	if layer == nil {
		return nil
	}
	return &layer.Masks[layer.MaskIndex(uid)]
}

// FindLayerOfMask points to the layer that has a mask, or is nil if that has gone.
func (d *Document) FindLayerOfMask(uid layers.UID) *layers.Layer {
	layer, _ := d.findLayer(func(l *layers.Layer) bool { return l.MaskIndex(uid) >= 0 })
	return layer
}

func (d *Document) findLayer(test func(*layers.Layer) bool) (*layers.Layer, SheetID) {
	for _, id := range d.Sheets() {
		if layer := layers.Find(d.Sheet(id).Layers, test); layer != nil {
			return layer, id
		}
	}
	return nil, SheetID{}
}
