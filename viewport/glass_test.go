package viewport

import (
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/shapes"
	"patina/materials"
	"patina/viewport/gpu"
)

// glassBefore puts clear glass in front of a wall that is black on the left and white on the right.
func glassBefore(t *testing.T, glass *assets.Model) *rig {
	r := newRig(t, glass, moved(shapes.Plane(), mgl32.Translate3D(0, -1, -4).Mul4(mgl32.Scale3D(3, 3, 3))))
	r.doc.Materials[0].Shader = materials.Glass
	r.fill(0, materials.Albedo, 1)
	r.fill(0, materials.Purity, 1)
	r.fill(0, materials.Smoothness, 1)
	r.halves(1, materials.Albedo, 0, 1)
	r.Camera.Target = glass.Bounds().Centre()
	r.Camera.Distance = 8
	return r
}

func TestAGlassBallTurnsTheViewAboutAndAPaneDoesNot(t *testing.T) {
	for name, c := range map[string]struct {
		glass  *assets.Model
		turned bool
	}{"ball": {shapes.Sphere(), true}, "pane": {card(mgl32.Vec3{}), false}} {
		p := glassBefore(t, c.glass).shoot(1)
		left, right := p.pixel(52, 64)[1], p.pixel(76, 64)[1]
		if mgl32.Abs(left-right) < 0.6 || (left > right) != c.turned {
			t.Errorf("through a %s the left shows %.2f and the right %.2f", name, left, right)
		}
	}
}

func TestFrostedGlassBlursWhatIsBehind(t *testing.T) {
	r := glassBefore(t, card(mgl32.Vec3{}))
	step := func() float32 {
		p := r.shoot(4)
		return p.pixel(67, 64)[1] - p.pixel(60, 64)[1]
	}
	clear := step()
	r.fill(0, materials.Smoothness, 0.6)
	if frosted := step(); clear < 0.9 || frosted > 0.3 {
		t.Errorf("an edge rises by %.2f behind clear glass, and by %.2f behind frosted", clear, frosted)
	}
}

func TestGlassCastsAShadowOfItsColour(t *testing.T) {
	r := newRig(t, card(mgl32.Vec3{}), floor())
	r.doc.Materials[0].Shader = materials.Glass
	r.color(0, materials.Albedo, materials.RGB{1, 0.25, 0})
	r.fill(0, materials.Purity, 1)
	r.fill(0, materials.Gloss, 0)
	r.sunOnly(180, 45)
	r.look(0, 80)
	p := r.shoot(1)
	lit := p.at(mgl32.Vec3{1, 0, 0.6})[0]
	r.expect("the floor behind amber glass", p.at(mgl32.Vec3{0, 0, 0.6}), materials.RGB{lit, lit / 4, 0})
}

func TestGlassIsTheSameWithoutDualSourceBlending(t *testing.T) {
	single, err := OpenWith(gpu.Options{NoDualSource: true, Poison: true})
	if err != nil {
		t.Fatal(err)
	}
	defer single.Close()
	r := glassBefore(t, shapes.Sphere())
	r.color(0, materials.Albedo, materials.RGB{0.9, 0.5, 0.2})
	r.fill(0, materials.Purity, 0.7)
	got, err := single.Render(t.Context(), r.Scene, 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	near := func(a, b uint8) bool { return max(a, b)-min(a, b) <= 1 }
	if !slices.EqualFunc(got.Pix, r.shoot(1).Pix, near) {
		t.Error("the two ways of blending give other pictures")
	}
}
