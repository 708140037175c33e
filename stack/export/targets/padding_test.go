package targets

import (
	"bytes"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/stack/export"
)

// onIsland puts both UV sets on texels 16 to 47, with edges that graze the texels around them.
func onIsland(uv *[2]mgl32.Vec2) {
	for set := range uv {
		uv[set] = uv[set].Mul(32.6 / side).Add(mgl32.Vec2{15.7 / side, 15.7 / side})
	}
}

func TestEveryMapIsPaddedSoNoMipHasASeam(t *testing.T) {
	doc := onSquare(onIsland)
	inside := [4]uint8{165, 130, 247, 255}
	for texture := range materials.ReliefMap {
		assign(doc, texture, painted(side, side, func(x, y int) [4]uint8 {
			if min(x, y) >= 16 && max(x, y) < 48 {
				return inside
			}
			return [4]uint8{}
		}))
	}
	dir, _ := exported(t, doc, export.Options{})
	for _, name := range []string{"albedo.dds", "optics.dds", "light.dds", "zones.dds", "colormap.dds"} {
		for _, level := range levelsIn(t, dir, name) {
			if furthest(level.Pix, inside[:]) > 1 {
				t.Errorf("the background shows in %s at %d wide", name, level.Width)
			}
		}
	}
	dir, _ = exported(t, doc, export.Options{ObjectSide: 10})
	if furthest(texelsIn(t, dir, "forms.png").Pix, inside[:]) > 2 {
		t.Error("the background shows in a smaller forms")
	}
}

func TestAMaterialThatFillsItsTextureIsLeftWholeForOtherModels(t *testing.T) {
	doc := textured(onSquare(onIsland), materials.OpticsMap)
	scratched := painted(side, side, func(x, y int) [4]uint8 {
		if (x+2*y)%11 == 0 {
			return [4]uint8{255, 0, 0, 9}
		}
		return [4]uint8{0, 255, 32, 200}
	})
	assign(doc, materials.OpticsMap, scratched)
	dir, _ := exported(t, doc, export.Options{Target: "png"})
	if !bytes.Equal(texelsIn(t, dir, "albedo.png").Pix, rolling(side, materials.AlbedoMap).Pix) ||
		!bytes.Equal(texelsIn(t, dir, "optics.png").Pix, scratched.Pix) {
		t.Error("a tiling texture was padded")
	}
}
