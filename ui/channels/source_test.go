package channels

import (
	"slices"
	"testing"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures"
	"patina/ui/shell/shelltest"
)

func TestLateWorkFindsItsLayerWhereverItHasMoved(t *testing.T) {
	w := shelltest.Open(t, shelltest.PlainCube(t))
	p := &panel{Shell: w.Shell}
	base := p.Document().Materials[0].Layers[0].UID
	p.Edit("Add", func(d *stack.Document) {
		d.Materials[0].Layers = slices.Insert(d.Materials[0].Layers, 0, layers.New("Under", nil))
	})
	p.useImage(base, materials.Purity, layers.Source{Picture: &layers.Picture{Image: textures.Solid(2, 2, [4]uint8{51, 51, 51, 255})}})
	list := p.Document().Materials[0].Layers
	if list[0].Has(materials.Purity) || !list[1].Textured(materials.Purity) {
		t.Fatalf("the layers are %+v", list)
	}

	p.flatten(base, materials.Purity)
	p.Edit("Move", func(d *stack.Document) { slices.Reverse(d.Materials[0].Layers) })
	w.Settle()
	got := p.Document().Materials[0].Layers[0].Channels[materials.Purity]
	if !got.IsFlat() || textures.Abs(got.Value[0]-0.2) > 0.001 {
		t.Errorf("flattening left %+v", got)
	}
}
