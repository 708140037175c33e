package shapes

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// Profile is a line of (radius, height) points that runs down the outside of
// a shape. Shading is smooth along it; a point given twice makes a crease.
type Profile []mgl32.Vec2

// Arc is part of a circle, with angles in degrees from outward toward up.
func Arc(centre mgl32.Vec2, radius, from, to float32, steps int) (arc Profile) {
	for i := range steps + 1 {
		point := centre.Add(Polar(radius, from+(to-from)*float32(i)/float32(steps)))
		if mgl32.Abs(point[0]) < 1e-6 {
			point[0] = 0
		}
		arc = append(arc, point)
	}
	return arc
}

// Bevel cuts every corner sharper than 30° back by width.
func (p Profile) Bevel(width float32) Profile {
	cut := Profile{p[0]}
	for i := 1; i < len(p)-1; i++ {
		back, on := p[i-1].Sub(p[i]), p[i+1].Sub(p[i])
		if back.Dot(on) < -0.866*back.Len()*on.Len() {
			cut = append(cut, p[i])
			continue
		}
		for _, leg := range []mgl32.Vec2{back, on} {
			cut = append(cut, p[i].Add(leg.Mul(min(width/leg.Len(), 0.4))))
		}
	}
	return append(cut, p[len(p)-1])
}

// Lathe spins a profile about the vertical. Its seam faces −Z.
func Lathe(sides int, p Profile) Shape {
	g := newGrid(sides+1, len(p), func(column, row int) mgl32.Vec3 {
		around := Polar(p[row][0], 180+360*float32(column%sides)/float32(sides))
		return mgl32.Vec3{around[1], p[row][1], around[0]}
	})
	return Shape{g.smoothRings().unrollRound().patch()}
}

// Ball is a sphere about the origin.
func Ball(radius float32, sides int) Shape {
	return Lathe(sides, Arc(mgl32.Vec2{}, radius, 90, -90, sides/2))
}

// Prism is a Lathe with flat sides and bevelled corners. The profile's radius
// reaches the middle of a side, and the first side faces +Z.
func Prism(sides int, bevel float32, p Profile) (prism Shape) {
	corner := Polar(1, 180/float32(sides))
	g := newGrid(2*sides+1, len(p), func(column, row int) mgl32.Vec3 {
		half := p[row][0] * corner[1] / corner[0]
		along := (half - min(bevel, half/2)) * float32(column%2*2-1)
		out := Polar(1, 360*float32(column/2%sides)/float32(sides))
		return mgl32.Vec3{out[1]*p[row][0] + out[0]*along, p[row][1], out[0]*p[row][0] - out[1]*along}
	}).smoothRings()
	for side := range sides {
		prism = append(prism, g.columns(2*side, 3).unrollRows(0, 1).patch())
	}
	return prism
}

// Beam is a bevelled box about the origin. Its material's V runs along Y.
func Beam(width, height, depth, bevel float32) Shape {
	x := width / 2
	y := height / 2
	z := depth / 2
	b := bevel
	outline := []mgl32.Vec2{{b - x, -z}, {-x, b - z}, {-x, z - b}, {b - x, z}, {x - b, z}, {x, z - b}, {x, b - z}, {x - b, -z}}
	heights := [...]float32{y, y - b, b - y, -y}
	sides := newGrid(len(outline)+1, len(heights), func(column, row int) mgl32.Vec3 {
		at := outline[column%8]
		if row == 0 || row == 3 {
			at = mgl32.Vec2{mgl32.Clamp(at[0], b-x, x-b), mgl32.Clamp(at[1], b-z, z-b)}
		}
		return mgl32.Vec3{at[0], heights[row], at[1]}
	}).smoothRings()
	for column := range sides[0] {
		sides[0][column].Normal = mgl32.Vec3{0, 1, 0}
		sides[3][column].Normal = mgl32.Vec3{0, -1, 0}
	}
	end := Rectangle(2*(x-b), 2*(z-b)).Move(0, 0, y)
	return Join(Shape{sides.unrollRound().patch()}, end.Pitch(-90), end.Pitch(90))
}

// Rectangle faces +Z from the origin.
func Rectangle(width, height float32) Shape {
	return Parametric(1, 1, func(u, v float32) mgl32.Vec3 { return mgl32.Vec3{(u - 0.5) * width, (0.5 - v) * height, 0} })
}

// Tube sweeps a circle along a path as t runs from 0 to 1, and rounds both
// ends. The path must never head along X.
func Tube(sides, steps int, path func(t float32) (centre mgl32.Vec3, radius float32)) Shape {
	type ring struct{ centre, side, up mgl32.Vec3 }
	ringAt := func(t, ahead, scale float32) ring {
		centre, radius := path(t)
		before, _ := path(max(t-0.01, 0))
		after, _ := path(min(t+0.01, 1))
		along := after.Sub(before).Normalize()
		up := along.Cross(mgl32.Vec3{1, 0, 0}).Normalize()
		return ring{centre.Add(along.Mul(ahead * radius)), along.Cross(up).Mul(scale * radius), up.Mul(scale * radius)}
	}
	rings := []ring{ringAt(0, -0.6, 0), ringAt(0, -0.45, 0.65)}
	for i := range steps + 1 {
		rings = append(rings, ringAt(float32(i)/float32(steps), 0, 1))
	}
	rings = slices.Concat(rings, []ring{ringAt(1, 0.45, 0.65), ringAt(1, 0.6, 0)})
	g := newGrid(sides+1, len(rings), func(column, row int) mgl32.Vec3 {
		around := Polar(1, 180+360*float32(column%sides)/float32(sides))
		return rings[row].centre.Add(rings[row].up.Mul(around[0])).Sub(rings[row].side.Mul(around[1]))
	})
	return Shape{g.smoothRings().unrollRound().patch()}
}
