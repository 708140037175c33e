package textures

import "testing"

func TestVariesFindsAnyOneComponent(t *testing.T) {
	for width := 2; width < 6; width++ {
		for i := range 4 * width {
			b := Solid(width, 1, [4]uint8{1, 2, 3, 4})
			if Varies(b) != [4]bool{} {
				t.Fatalf("%d equal texels vary", width)
			}
			b.Pix[i] ^= 128
			var want [4]bool
			want[i%4] = true
			if Varies(b) != want {
				t.Errorf("byte %d of %d texels gives %v", i, width, Varies(b))
			}
		}
	}
}
