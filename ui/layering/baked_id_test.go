package layering

import (
	"testing"

	"patina/materials/layers"
	"patina/textures"
)

func TestTheBakedIDBecomesAColourMask(t *testing.T) {
	ids := textures.Solid(32, 32, [4]uint8{255, 0, 0, 255})
	copy(ids.Pix, textures.Solid(32, 12, [4]uint8{0, 0, 255, 255}).Pix)
	w := open(t)
	baked := w.Shell.Document().Clone()
	baked.Model = baked.Model.WithObjectUVsTwice([]int{0})
	baked.Objects[0].Maps = map[layers.Map]*layers.Picture{layers.IDMap: {Image: ids}}
	w.Shell.Commit("Bake", baked)
	run(t, w, "New fill layer")
	run(t, w, "Add mask: Baked ID")
	w.Settle()
	masks := w.Shell.Document().Materials[0].Layers[1].Masks
	if len(masks) != 1 || len(masks[0].Codes) != 2 {
		t.Errorf("want one mask with two colours, got %d; messages: %v", len(masks), w.Shell.Messages.List)
	}
}
