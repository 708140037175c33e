package targets

import (
	"slices"
	"testing"

	"patina/materials"
	"patina/stack/export"
	"patina/stack/manifest"
	"patina/textures/dds"
	"patina/textures/dxt"
)

func TestABC7StackHasItsColourSpacesAndKeepsHeightInForms(t *testing.T) {
	doc := textured(onSquare(nil), materials.ColorMap)
	exact, _ := exported(t, doc, export.Options{Target: "png"})
	asDXT, _ := exported(t, doc, export.Options{})
	dir, report := exported(t, doc, export.Options{BC7: true, Normals: manifest.BC7})
	if slices.Contains(report.Files, export.HeightFile) {
		t.Errorf("the files are %v", report.Files)
	}
	files := contents(t, dir)
	for name, srgb := range map[string]bool{"albedo": true, "light": true, "optics": false, "zones": false, "forms": false} {
		texture, err := dds.Parse([]byte(files[name+".dds"]))
		if err != nil || texture.Format != dxt.BC7 || texture.SRGB != srgb {
			t.Fatalf("%s is %+v (%v)", name, texture, err)
		}
		source := texelsIn(t, exact, name+".png").Pix
		miss := squaredError(texelsIn(t, dir, name+".dds").Pix, source)
		if name == "forms" {
			if miss > 4*len(source) {
				t.Errorf("forms has a squared error of %d in %d values", miss, len(source))
			}
		} else if before := squaredError(texelsIn(t, asDXT, name+".dds").Pix, source); miss >= before {
			t.Errorf("%s has a squared error of %d, and as DXT %d", name, miss, before)
		}
	}
}

func squaredError(a, b []uint8) (sum int) {
	for i := range a {
		miss := int(a[i]) - int(b[i])
		sum += miss * miss
	}
	return sum
}
