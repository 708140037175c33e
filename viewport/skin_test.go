package viewport

import (
	"testing"

	"patina/assets/shapes"
	"patina/materials"
)

func TestASkinGroupPlaysItsFramesInTurn(t *testing.T) {
	r := newRig(t, shapes.Plane(), shapes.Plane())
	r.doc.Parts[1] = r.doc.Parts[0]
	colors := []materials.RGB{{1, 0, 0}, {0, 1, 0}}
	for i, skin := range []string{"1_0", "1_1"} {
		r.doc.Materials[i].Skin = skin
		r.color(i, materials.Albedo, colors[i])
	}
	for r.SkinFrames = range 3 {
		picture := r.shoot(1)
		centre := picture.RGBAAt(picture.Rect.Dx()/2, picture.Rect.Dy()/2)
		if isRed := centre.R > centre.G; isRed != (r.SkinFrames != 1) {
			t.Errorf("after %d frames it shows %v", r.SkinFrames, centre)
		}
	}
}
