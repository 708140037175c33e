package textures

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl64"
)

func TestBestFitNormalsAreFarCloserThanRoundedOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	angle := func(n mgl64.Vec3, p [3]uint8) float64 {
		stored := mgl64.Vec3{float64(p[0]) - 127.5, float64(p[1]) - 127.5, float64(p[2]) - 127.5}
		return math.Acos(min(n.Dot(stored.Normalize()), 1))
	}
	var fitted, rounded float64
	for range 5000 {
		n := mgl64.Vec3{random.NormFloat64(), random.NormFloat64(), random.NormFloat64()}.Normalize()
		x, y, z := float32(n[0]), float32(n[1]), float32(n[2])
		fitted += angle(n, BestFitNormal(x, y, z))
		rounded += angle(n, [3]uint8{Quantize[uint8](x/2 + 0.5), Quantize[uint8](y/2 + 0.5), Quantize[uint8](z/2 + 0.5)})
	}
	t.Logf("mean error: best fit %.4f°, rounded %.4f°", mgl64.RadToDeg(fitted/5000), mgl64.RadToDeg(rounded/5000))
	if fitted*4 > rounded {
		t.Error("best fit should have under a quarter of the error")
	}
}
