package assets

import "github.com/go-gl/mathgl/mgl32"

// Frames are the tangent frames all over one triangle, for a normal map on one UV set.
type Frames struct {
	tangent, normal interpolant
	handedness      float32
}

// FramesAt returns those of a point's triangle.
func (m *Model) FramesAt(p Point, set int) (f Frames) {
	a, b, c := m.Parts[p.Part].Corners(int(p.Triangle))
	f.normal.set(&a.Normal, &b.Normal, &c.Normal)
	f.tangent.set((*mgl32.Vec3)(a.Tangent[set][:3]), (*mgl32.Vec3)(b.Tangent[set][:3]), (*mgl32.Vec3)(c.Tangent[set][:3]))
	f.handedness = a.Tangent[set][3]
	return f
}

// ToModel turns a normal map's vector, in place, into a direction in model space.
func (f *Frames) ToModel(p Point, v *mgl32.Vec3) {
	t, n := f.tangent.at(p), f.normal.at(p)
	across := t.times(v[0])
	up := n.cross(t).times(f.handedness * v[1])
	out := n.times(v[2])
	across.plus(up).plus(out).store(v)
}

// ToTangent inverts ToModel and makes the result unit length. It is flat where the frame has collapsed.
func (f *Frames) ToTangent(p Point, v *mgl32.Vec3) {
	t := f.tangent.at(p)
	n := f.normal.at(p)
	d := vectorOf(v)
	b := n.cross(t).times(f.handedness)
	// This is the inverse times the square of its determinant.
	determinant := t.dot(b.cross(n))
	turned := vector{d.dot(b.cross(n)), d.dot(n.cross(t)), d.dot(t.cross(b))}.times(determinant).unit()
	if turned == (vector{}) {
		turned.z = 1
	}
	turned.store(v)
}

// interpolant is a vector that is interpolated over a triangle.
type interpolant struct{ first, toSecond, toThird vector }

func (r *interpolant) set(a, b, c *mgl32.Vec3) {
	r.first = vectorOf(a)
	r.toSecond = vectorOf(b).minus(r.first)
	r.toThird = vectorOf(c).minus(r.first)
}

func (r *interpolant) at(p Point) vector {
	return vector{
		r.first.x + r.toSecond.x*p.B + r.toThird.x*p.C,
		r.first.y + r.toSecond.y*p.B + r.toThird.y*p.C,
		r.first.z + r.toSecond.z*p.B + r.toThird.z*p.C,
	}
}
