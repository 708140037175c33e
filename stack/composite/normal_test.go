package composite

import (
	"math"
	"testing"

	"patina/materials"
	"patina/materials/layers"
	"patina/textures"
)

// leaning is a normal map tipped toward +X.
func leaning(degrees float64) layers.Source {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	var texel [4]uint16
	textures.SetNormal(texel[:], textures.Normal{X: float32(sin), Z: float32(cos)})
	return layers.Source{Picture: picture(4, 4, func(_, _ int) [4]uint16 { return texel })}
}

func angles(t *testing.T, list ...layers.Layer) (towardX, towardY float64) {
	t.Helper()
	texel := texture(t, document(4, list...), materials.FormsMap).At(1, 1)
	x, y, z := float64(texel[0])-128, float64(texel[1])-128, float64(texel[2])-128
	near(t, "the length", math.Sqrt(x*x+y*y+z*z), 127, 1)
	return math.Atan2(x, z) * 180 / math.Pi, math.Atan2(y, z) * 180 / math.Pi
}

func TestNormalsBlendAsRotations(t *testing.T) {
	over := only(materials.Normal, leaning(25))
	over.Blend = layers.Overlay
	added, _ := angles(t, only(materials.Normal, leaning(30)), over)
	near(t, "30° plus 25°", added, 55, 0.6)

	over.Blend, over.Opacity = layers.Cover, 0.5
	mixed, _ := angles(t, only(materials.Normal, leaning(-45)), over)
	near(t, "halfway from −45° to 25°", mixed, -10, 0.6)
}

func TestTurnedNormalsAgreeWithTurnedHeights(t *testing.T) {
	// The ramp falls toward +U by tan 20° at Strength 100·tan 20°, so it leans toward +X.
	ramp := picture(256, 256, func(x, _ int) [4]uint16 { v := uint16(65535 - x*256); return [4]uint16{v, v, v} })
	height := layers.Source{Picture: ramp, Encoding: layers.Slope, Strength: float32(100 * math.Tan(20*math.Pi/180))}
	for _, degrees := range []float32{0, 30, 90, 200} {
		// Turning about the middle keeps the texel that is read away from the ramp's seam.
		turn := materials.Transform{Rotation: degrees}
		middle := turn.Matrix().Mul3x1([3]float32{0.5, 0.5, 1})
		turn.Offset = [2]float32{0.5 - middle[0], 0.5 - middle[1]}
		read := func(source layers.Source) *[4]uint8 {
			source.Tiling = turn
			return texture(t, document(64, only(materials.Normal, source)), materials.FormsMap).At(32, 32)
		}
		fromHeight, fromMap := read(height), read(leaning(20))
		for i := range 3 {
			near(t, "a component", float64(fromMap[i]), float64(fromHeight[i]), 1)
		}
	}
}

func TestGreenDownNormalsAreFlipped(t *testing.T) {
	down := layers.Source{Picture: picture(4, 4, func(_, _ int) [4]uint8 { return [4]uint8{128, 64, 238} }), Encoding: layers.GreenDown}
	_, towardY := angles(t, only(materials.Normal, down))
	near(t, "the lean", towardY, 30, 0.6)
}

func TestAGentle16BitRampMakesNormalsWithNoBands(t *testing.T) {
	ramp := picture(256, 256, func(x, _ int) [4]uint16 { v := uint16(20000 + x*40); return [4]uint16{v, v, v} })
	height := layers.Source{Picture: ramp, Encoding: layers.Slope, Strength: 100}
	forms := texture(t, document(256, only(materials.Normal, height)), materials.FormsMap)
	for x := 2; x < 254; x++ {
		if got := *forms.At(x, 9); got != *forms.At(1, 9) || got[0] > 112 {
			t.Fatalf("texel %d is %v and texel 1 is %v, want one even slope", x, got, *forms.At(1, 9))
		}
	}
}
