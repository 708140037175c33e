package materials

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"
)

func TestConversionsInvertEachOther(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		byteValue := func(name string) float32 { return float32(rapid.Uint8().Draw(t, name)) / 255 }
		seen := byteValue("seen")
		mspec := byteValue("mspec")
		trapped := Trapped(byteValue("purity"), byteValue("gloss"))
		albedo := AlbedoOfSeen(seen, mspec, trapped)
		if back := SeenOfAlbedo(albedo, mspec, trapped); mgl32.Abs(back-seen) > 1e-4 || albedo < seen-1e-6 || albedo > 1+1e-5 {
			t.Errorf("%v has albedo %v, which is seen as %v", seen, albedo, back)
		}
		smoothness := byteValue("smoothness")
		if back := SmoothnessOfRoughness(Roughness(smoothness)); mgl32.Abs(back-smoothness) > 1e-5 {
			t.Errorf("Smoothness %v comes back as %v", smoothness, back)
		}
	})
}

func TestValuesSayWhatTheyMean(t *testing.T) {
	for want, got := range map[string]string{
		"IOR 1.52": Gloss.Meaning(0.13), "roughness 0.19": Smoothness.Meaning(0.95), "roughness 1.00": Smoothness.Meaning(0),
		"green oxide": AgedColor.Meaning(0.7), "clear oxide": AgedColor.Meaning(0.76), "red oxide": AgedColor.Meaning(0.3),
	} {
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestEveryStoredByteSurvivesLoadingAndStoring(t *testing.T) {
	for c := range ChannelCount {
		for level := range 256 {
			texel := [4]uint8{uint8(level), uint8(level), uint8(255 - level), uint8(level)}
			stored := texel
			c.Info().Store(&stored, c.Info().Load(texel))
			if stored != texel {
				t.Fatalf("%v: %v came back as %v", c, texel, stored)
			}
		}
	}
}
