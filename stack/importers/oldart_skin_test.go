package importers

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"patina/textures"
	"patina/textures/imagefile"
)

func TestGrainAndNamesTellWalnutFromDarkSkin(t *testing.T) {
	for _, c := range []struct {
		name    string
		grain   int
		hasSkin bool
	}{{"old", 0, true}, {"old", 12, false}, {"table_top", 0, false}, {"hero_head", 12, true}} {
		random := rand.New(rand.NewPCG(1, 2))
		diffuse := textures.New[uint8](256, 256)
		for y := range diffuse.Height {
			shift := uint8(random.IntN(c.grain + 1))
			for x := range diffuse.Width {
				*diffuse.At(x, y) = texel{96 + shift, 62 + shift, 44 + shift, 255}
			}
		}
		var file bytes.Buffer
		if err := imagefile.EncodePNG(&file, diffuse); err != nil {
			t.Fatal(err)
		}
		dir := t.TempDir()
		save(t, dir, c.name+"_diffuse.png", file.Bytes())
		save(t, dir, c.name+"_specular.png", halves(black, black))
		if got := len(open(t, dir).Materials[0].Layers) > 1; got != c.hasSkin {
			t.Errorf("%s with a grain of %d: skin found: %v", c.name, c.grain, got)
		}
	}
}
