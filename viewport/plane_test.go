package viewport

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures"
)

// halfSunk is a card whose lower half lies below the plane, with a second material for there.
func halfSunk(t *testing.T) *rig {
	r := newRig(t, card(mgl32.Vec3{}), card(mgl32.Vec3{0, 0, -1}))
	r.doc.Stage.Plane = stack.BlendPlane{On: true, Plane: materials.Plane{Normal: mgl32.Vec3{0, 1, 0}, Height: 0.5, Size: 100}, Material: 1}
	return r
}

func TestAWetPlaneDarkensWhatIsThereAsTheTwinDoes(t *testing.T) {
	r := halfSunk(t)
	r.doc.Stage.Plane.Wet = true
	r.color(1, materials.Albedo, materials.RGB{1, 0, 0})
	dry := materials.Surface{Albedo: materials.Grey(0.5), Gloss: 0.125, Smoothness: 0.5}
	picture := r.shoot(1)
	for v, wet := range map[float32]float32{0.25: 0, 0.75: 1} {
		// Under a white sky a surface shows all that it reflects.
		diffuse, specular := dry.Wetted(wet).Reflectance(1)
		r.expect("the wet share", picture.at(onCard(0.5, v)), materials.Grey(diffuse[1]+specular[1]))
	}
}

func TestTheMaterialBelowThePlaneKeepsItsGlow(t *testing.T) {
	for _, style := range materials.Decays {
		r := halfSunk(t)
		r.sunOnly(0, -10)
		r.doc.Stage.Sun.Strength = 0
		r.doc.Stage.Shadows, r.doc.Stage.Obscurance = true, true // so that every sampler is in use
		r.doc.Materials[0].Decay = style
		r.doc.Stage.Plane.Glow.Picture = &layers.Picture{Image: textures.Solid(2, 2, [4]uint8{255, 0, 0, 255})}
		r.Items[0].Condition = materials.Condition{Glow: 0.5, Dust: 0.001}
		picture := r.shoot(1)
		r.expect("above", picture.at(onCard(0.5, 0.25)), materials.RGB{})
		r.expect("below", picture.at(onCard(0.5, 0.75)), materials.RGB{0.5, 0, 0})
	}
}
