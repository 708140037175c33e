package paint

import (
	"testing"

	"patina/assets"
	"patina/assets/shapes"
	"patina/materials"
	"patina/stack"
	"patina/textures"
)

func TestTheEyedropperWrapsAsTheMaterialDoes(t *testing.T) {
	halves := textures.New[uint8](2, 1)
	halves.At(1, 0)[materials.Smoothness.Info().First] = 255
	doc := stack.New("", shapes.Plane())
	shown := &stack.Composite{Document: doc, Materials: []stack.Textures{{materials.OpticsMap: textures.Cut(halves)}}}
	at := assets.Point{B: 0.3, C: 0.3}
	doc.Materials[0].Tiling.Offset[0] = 1.25 - doc.Model.UVAt(at, 0)[0]
	expect(t, "a quarter past the edge", PickOnModel(shown, at, materials.Smoothness), 0)
	doc.Materials[0].Clamp[0] = true
	expect(t, "the same place, clamped", PickOnModel(shown, at, materials.Smoothness), 1)
}
