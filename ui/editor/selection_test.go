package editor

import (
	"slices"
	"testing"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
)

func TestTheSelectionFollowsItsMaskThroughEditsAndUndo(t *testing.T) {
	r := newRig(t)
	r.Edit("Add", func(d *stack.Document) {
		id := d.AddSheet(materials.MaterialUV)
		rust := layers.New("Rust", nil)
		rust.Masks = []layers.Mask{layers.NewMask("Edges", layers.Flat(1)), layers.NewMask("Spots", layers.Flat(1))}
		d.Sheet(id).Layers = append(d.Sheet(id).Layers, rust)
		d.Bind(0, id)
	})
	r.SelectSheet(stack.MaterialID(1))
	r.SelectLayer(materials.MaterialUV, 1, 0)
	expectEdges := func(when string) {
		t.Helper()
		layer := r.Selection.Layer(r.Document(), materials.MaterialUV)
		if layer.Name != "Rust" || r.Selection.Mask == NoMask || layer.Masks[r.Selection.Mask].Name != "Edges" {
			t.Errorf("%s, the selection is mask %d of %s", when, r.Selection.Mask, layer.Name)
		}
	}
	r.Edit("Shuffle", func(d *stack.Document) {
		slices.Reverse(d.Materials[1].Layers[1].Masks)
		slices.Reverse(d.Materials[1].Layers)
		slices.Reverse(d.Materials)
	})
	expectEdges("after everything moved")
	r.Go(1)
	expectEdges("after undo")
}
