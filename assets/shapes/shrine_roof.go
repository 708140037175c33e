package shapes

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

const (
	roofTop    = 1.47
	eaveHeight = 1.135
	roofInner  = 0.08
	roofRadius = 0.54
)

// onRoof is a point of the slope that faces +Z, where across runs from −1 to 1
// between the hips and down from 0 to 1. The slope sags, and its corners sweep up.
func onRoof(across, down float32) mgl32.Vec3 {
	z := textures.Mix(roofInner, roofRadius, down)
	rise := 1 - down
	y := textures.Mix(eaveHeight, roofTop, rise*(0.3+0.7*rise)) + 0.065*across*across*down*down*down
	return mgl32.Vec3{across * z * toSide / 2, y, z}
}

func lifted(p mgl32.Vec3, by float32) mgl32.Vec3 { return mgl32.Vec3{p[0], p[1] + by, p[2]} }

// onHip is a point of the ridge between two slopes, turned to face +Z.
func onHip(down float32) mgl32.Vec3 {
	p := onRoof(1, down)
	return mgl32.Vec3{0, p[1], p[2] * toCorner}
}

// roof is copper sheet with battens, and hips that end in scrolls and bells.
func (s *shrine) roof() {
	s.onSides(ShrineCopper, Parametric(8, 7, func(u, v float32) mgl32.Vec3 { return onRoof(2*u-1, v) }))
	for batten := -3; batten <= 3; batten++ {
		x := 0.078 * float32(batten)
		start := max((mgl32.Abs(x)*2/toSide-roofInner)/(roofRadius-roofInner), 0)
		s.onSides(ShrineCopper, Tube(5, 2+int(4*(1-start)), func(t float32) (mgl32.Vec3, float32) {
			down := textures.Mix(start, 1, t)
			return lifted(onRoof(x/onRoof(1, down)[0], down), 0.002), 0.0115
		}))
	}
	s.onCorners(ShrineCopper, Tube(6, 7, func(t float32) (mgl32.Vec3, float32) {
		return lifted(onHip(0.97*t), 0.008), 0.021
	}))
	tip := onHip(1)
	s.onCorners(ShrineGilt, Tube(6, 14, func(t float32) (mgl32.Vec3, float32) {
		curl := Polar(0.062-0.05*t, -105+450*t)
		return tip.Add(mgl32.Vec3{0, 0.066 + curl[1], -0.012 + curl[0]}), 0.019 - 0.01*t
	}))
	bell := Lathe(8, Profile{
		{0.002, 0}, {0.002, -0.05}, {0.016, -0.057}, {0.022, -0.075}, {0.024, -0.1}, {0.032, -0.116}, {0.032, -0.116},
		{0.002, -0.1}, {0.002, -0.1}, {0.002, -0.135}, {0.009, -0.15}, {0, -0.17},
	})
	s.onCorners(ShrineGilt, bell.Move(0, tip[1]-0.02, tip[2]-0.022))
}

// eaves are the frieze, brackets, rafters and fascia under the roof.
func (s *shrine) eaves() {
	const (
		thickness = 0.034
		frieze    = lintelHeight + 0.062
	)
	s.add(ShrineCloth, Prism(6, 0.004, Profile{{bodyRadius + 0.012, frieze}, {bodyRadius + 0.012, lintelHeight}}))
	s.add(ShrineWood, Prism(6, 0.006, Profile{
		{bodyRadius + 0.04, 1.19}, {bodyRadius + 0.04, frieze}, {bodyRadius, frieze},
	}.Bevel(0.004)))
	stud := Lathe(6, Profile{{0, 0.01}, {0.009, 0.007}, {0.013, 0}}).Pitch(90).Move(0, lintelHeight+0.03, bodyRadius+0.012)
	s.onSides(ShrineGilt, stud, stud.Move(-0.075, 0, 0), stud.Move(0.075, 0, 0))
	s.onCorners(ShrineLacquer,
		Beam(0.044, 0.11, 0.034, 0.005).Pitch(90).Move(0, lintelHeight+0.02, 0.345),
		Beam(0.04, 0.19, 0.036, 0.005).Pitch(86).Move(0, lintelHeight+0.058, 0.385))

	s.onSides(ShrineLacquer, Parametric(8, 1, func(u, v float32) mgl32.Vec3 {
		return lifted(onRoof(2*u-1, 1-0.025*v), -thickness*v)
	}))
	s.onSides(ShrineWood, Parametric(8, 2, func(u, v float32) mgl32.Vec3 {
		return lifted(onRoof(2*u-1, textures.Mix(0.975, 0.45, v)), -thickness-0.04*v)
	}).Weighted(0.6))
}
