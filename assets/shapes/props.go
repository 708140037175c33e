package shapes

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// Crate is a ribbed steel ammunition box, 0.9 m long, with a lid, two latches and a handle at each end.
func Crate() *assets.Model {
	const length, height, depth = 0.9, 0.36, 0.44
	body := Join(
		Beam(length, height, depth, 0.012).Move(0, 0.03+height/2, 0),
		Beam(length+0.03, 0.075, depth+0.03, 0.014).Move(0, 0.06+height, 0),
	)
	var fittings Shape
	for _, side := range []float32{-1, 1} {
		body = Join(body,
			Beam(0.05, height-0.02, depth+0.024, 0.008).Move(0.39*side, 0.03+height/2, 0),
			Beam(0.7, 0.03, 0.05, 0.01).Move(0, 0.095+height, 0.13*side),
			Beam(0.07, 0.04, depth, 0.008).Move(0.33*side, 0.02, 0).Weighted(0.6),
		)
		fittings = Join(fittings, latch().Move(0.27*side, height-0.01, depth/2), handle().Move(0, 0.25, length/2).Turn(90*side))
		for _, y := range []float32{0.08, 0.2, 0.32} {
			rivet := Lathe(10, Arc(mgl32.Vec2{}, 0.009, 90, 0, 3)).Pitch(90).Move(0.39*side, y, depth/2+0.01)
			fittings = Join(fittings, rivet, rivet.Turn(180))
		}
	}
	return Assemble(Part{"Body", body}, Part{"Fittings", fittings})
}

// latch faces +Z from the origin.
func latch() Shape {
	return Join(
		Beam(0.075, 0.1, 0.012, 0.003).Move(0, -0.03, 0.004),
		Beam(0.045, 0.13, 0.016, 0.005).Move(0, 0.012, 0.022),
		Lathe(10, Profile{{0, 0.032}, {0.009, 0.032}, {0.009, -0.032}, {0, -0.032}}.Bevel(0.002)).Roll(90).Move(0, -0.045, 0.018),
	)
}

// handle hangs on a wall that faces +Z.
func handle() Shape {
	hanger := func(x float32) Shape { return Beam(0.018, 0.085, 0.018, 0.005).Move(x, -0.03, 0.02) }
	return Join(
		Beam(0.22, 0.06, 0.012, 0.003).Move(0, 0, 0.004),
		hanger(-0.075), hanger(0.075),
		Lathe(12, Profile{{0, 0.09}, {0.013, 0.09}, {0.013, -0.09}, {0, -0.09}}.Bevel(0.003)).Roll(90).Move(0, -0.075, 0.022),
	)
}

// Drum is a steel barrel of 200 litres, with two rolling hoops and a bung.
func Drum() *assets.Model {
	const radius, height = 0.29, 0.88
	hoop := func(y float32) Profile {
		return Profile{{radius, y + 0.022}, {radius + 0.013, y + 0.007}, {radius + 0.013, y - 0.007}, {radius, y - 0.022}}
	}
	var side Profile
	side = append(side, Profile{
		{0, height - 0.022}, {radius - 0.008, height - 0.022}, {radius - 0.008, height}, {radius + 0.008, height},
		{radius + 0.008, height - 0.02}, {radius, height - 0.024},
	}...)
	side = append(append(side, hoop(0.59)...), hoop(0.29)...)
	side = append(side, Profile{{radius, 0.024}, {radius + 0.008, 0.02}, {radius + 0.008, 0}, {0, 0}}...)
	bung := Prism(6, 0.002, Profile{{0, 0.016}, {0.03, 0.016}, {0.03, 0}}.Bevel(0.003)).Move(0.12, height-0.022, 0.15)
	return Assemble(Part{"Drum", Join(Lathe(48, side.Bevel(0.003)), bung)})
}
