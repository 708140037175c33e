package importers

import (
	"testing"

	"patina/materials"
	"patina/materials/layers"
	"patina/textures"
)

func TestOnePictureIsReadAsItsNameSuggests(t *testing.T) {
	for _, c := range []struct {
		name    string
		channel materials.Channel
		want    layers.Encoding
	}{
		{"Oak_Roughness.png", materials.Smoothness, layers.Roughness},
		{"Oak_Roughness.png", materials.Ageing, layers.Plain},
		{"scratches.png", materials.Smoothness, layers.Plain},
		{"oak_nor_dx.png", materials.Normal, layers.GreenDown},
		{"Oak_NormalGL.png", materials.ReliefNormal, layers.Plain},
		{"oak-height.png", materials.Normal, layers.Slope},
	} {
		picture := &layers.Picture{Name: c.name, Path: c.name, Image: textures.Solid(4, 4, [4]uint8{128, 128, 255, 255})}
		if got := SourceFor(c.channel, picture).Encoding; got != c.want {
			t.Errorf("%s into %s: got %q, want %q", c.name, c.channel, got, c.want)
		}
	}
}
