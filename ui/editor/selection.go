package editor

import (
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
)

// NoMask is the Mask of a selection that is the layer itself.
const NoMask = -1

// Selection is what the panels and tools work on. A material and an object
// are always selected, each with one of its layers. Its indices are those of
// the current version: they follow what is selected through edits and undo.
type Selection struct {
	Part int
	// Sheets and Layers hold the indices for the material and the object, by UV set.
	Sheets, Layers [2]int
	// Set says which of the two is being layered and painted.
	Set materials.UVSet
	// Mask is one of that layer's masks, or NoMask.
	Mask int

	sheetUIDs, layerUIDs [2]layers.UID
	maskUID              layers.UID
}

// Sheet names the selected material or object.
func (s Selection) Sheet(set materials.UVSet) stack.SheetID {
	return stack.SheetID{Set: set, Index: s.Sheets[set]}
}

// Material points to the selected material in a version of the document.
func (s Selection) Material(d *stack.Document) *stack.Material {
	return &d.Materials[s.Sheets[materials.MaterialUV]]
}

// Layer points to the selected layer of the material or the object, or is nil if it has no layers.
func (s Selection) Layer(d *stack.Document, set materials.UVSet) *layers.Layer {
	list := d.Sheet(s.Sheet(set)).Layers
	if s.Layers[set] >= len(list) {
		return nil
	}
	return &list[s.Layers[set]]
}

// follow finds what was selected in another version. Where that has gone, whatever stands in its place is selected.
func (s *Selection) follow(d *stack.Document) {
	for set := range materials.UVSetCount {
		id, found := d.FindSheet(s.sheetUIDs[set])
		if !found {
			continue
		}
		s.Sheets[set] = id.Index
		if at := layers.IndexOf(d.Sheet(id).Layers, s.layerUIDs[set]); at >= 0 {
			s.Layers[set] = at
		}
	}
	if layer, _ := d.FindLayer(s.layerUIDs[s.Set]); layer != nil && s.Mask != NoMask && layer.MaskIndex(s.maskUID) >= 0 {
		s.Mask = layer.MaskIndex(s.maskUID)
	}
	s.keepWithin(d)
}

// keepWithin limits the indices to those that exist, and notes what they stand for.
func (s *Selection) keepWithin(d *stack.Document) {
	within := func(index, count int) int { return max(min(index, count-1), 0) }
	s.Part = within(s.Part, len(d.Parts))
	s.layerUIDs = [2]layers.UID{}
	for set := range materials.UVSetCount {
		s.Sheets[set] = within(s.Sheets[set], d.Count(set))
		s.Layers[set] = within(s.Layers[set], len(d.Sheet(s.Sheet(set)).Layers))
		s.sheetUIDs[set] = d.UIDOf(s.Sheet(set))
		if layer := s.Layer(d, set); layer != nil {
			s.layerUIDs[set] = layer.UID
		}
	}
	s.maskUID = 0
	if layer := s.Layer(d, s.Set); layer == nil || s.Mask >= len(layer.Masks) {
		s.Mask = NoMask
	} else if s.Mask != NoMask {
		s.maskUID = layer.Masks[s.Mask].UID
	}
}

// SelectPart selects a part, with the material and the object that it uses.
func (s *Session) SelectPart(part int) {
	d := s.Document()
	set := s.Selection.Set
	if part >= len(d.Parts) {
		return
	}
	s.Selection.Part = part
	s.SelectSheet(d.Parts[part].Sheet(1 - set))
	s.SelectSheet(d.Parts[part].Sheet(set))
}

// SelectSheet selects a material or an object. A change of sheet selects its base layer.
func (s *Session) SelectSheet(id stack.SheetID) {
	was := s.Selection
	s.Selection.Set, s.Selection.Sheets[id.Set] = id.Set, id.Index
	if was.Sheets[id.Set] != id.Index {
		s.Selection.Layers[id.Set], s.Selection.Mask = 0, NoMask
	}
	s.Selection.keepWithin(s.Document())
}

// SelectLayer selects a layer of the selected material or object, and one of its masks or NoMask.
func (s *Session) SelectLayer(set materials.UVSet, layer, mask int) {
	s.Selection.Set, s.Selection.Layers[set], s.Selection.Mask = set, layer, mask
	s.Selection.keepWithin(s.Document())
}
