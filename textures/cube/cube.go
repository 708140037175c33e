// Package cube holds cubemaps of linear light, and blurs them on the sphere.
package cube

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

// Map is six square faces, ordered and oriented as in OpenGL and DDS:
// +X, −X, +Y, −Y, +Z, −Z.
type Map struct {
	Size  int
	Faces [6]*textures.Floats
}

// New returns a black cubemap.
func New(size int) *Map {
	m := &Map{Size: size}
	for face := range m.Faces {
		m.Faces[face] = textures.New[float32](size, size)
	}
	return m
}

// Paint makes a cubemap from the colour in each unit direction, on all cores.
func Paint(size int, color func(direction mgl32.Vec3) textures.Color) *Map {
	m := New(size)
	textures.Bands(6*size, func(top, bottom int) {
		for row := top; row < bottom; row++ {
			face, y := row/size, row%size
			for x := range size {
				direction, _ := m.Texel(face, x, y)
				*m.Faces[face].At(x, y) = color(direction)
			}
		}
	})
	return m
}

// Texel returns the unit direction of a texel's centre and its solid angle.
// It may lie beyond the face's edge.
func (m *Map) Texel(face, x, y int) (direction mgl32.Vec3, solidAngle float32) {
	u, v := m.coordinate(x), m.coordinate(y)
	w := 1 / textures.Sqrt(1+u*u+v*v)
	u, v = u*w, v*w
	switch face {
	case 0:
		direction = mgl32.Vec3{w, -v, -u}
	case 1:
		direction = mgl32.Vec3{-w, -v, u}
	case 2:
		direction = mgl32.Vec3{u, w, v}
	case 3:
		direction = mgl32.Vec3{u, -w, -v}
	case 4:
		direction = mgl32.Vec3{u, -v, w}
	default:
		direction = mgl32.Vec3{-u, -v, -w}
	}
	return direction, 4 * w * w * w / float32(m.Size*m.Size)
}

// coordinate is the centre of a row or column, where a face spans −1 to 1.
func (m *Map) coordinate(texel int) float32 { return float32(2*texel+1)/float32(m.Size) - 1 }

// Each visits every texel in order.
func (m *Map) Each(visit func(direction mgl32.Vec3, solidAngle float32, color *textures.Color)) {
	for face, img := range m.Faces {
		for y := range m.Size {
			for x := range m.Size {
				direction, solidAngle := m.Texel(face, x, y)
				visit(direction, solidAngle, (*textures.Color)(img.At(x, y)))
			}
		}
	}
}

// Sample reads the colour in a direction.
func (m *Map) Sample(d mgl32.Vec3) textures.Color {
	var face int
	var u, v, w float32
	switch x, y, z := textures.Abs(d[0]), textures.Abs(d[1]), textures.Abs(d[2]); {
	case x >= y && x >= z:
		face, u, v, w = 0, -d[2]/d[0], -d[1]/x, d[0]
	case y >= z:
		face, u, v, w = 2, d[0]/y, d[2]/d[1], d[1]
	default:
		face, u, v, w = 4, d[0]/d[2], -d[1]/z, d[2]
	}
	if w < 0 {
		face++
	}
	return m.Faces[face].Bilinear((u+1)/2, (v+1)/2, [2]bool{})
}

// halve averages each square of four texels by their solid angles.
func (m *Map) halve() *Map {
	out := New(m.Size / 2)
	textures.Parallel(6, func(face int) {
		src := m.Faces[face]
		for y := range out.Size {
			for x := range out.Size {
				// Solid angle falls as (1 + u² + v²)^−3/2, which tilts the mean inward.
				u, v := out.coordinate(x), out.coordinate(y)
				tilt := 1.5 / (float32(m.Size) * (1 + u*u + v*v))
				right, down := 0.5-tilt*u, 0.5-tilt*v
				a, b, c, d := src.At(2*x, 2*y), src.At(2*x+1, 2*y), src.At(2*x, 2*y+1), src.At(2*x+1, 2*y+1)
				for i := range a {
					out.Faces[face].At(x, y)[i] = textures.Mix(textures.Mix(a[i], b[i], right), textures.Mix(c[i], d[i], right), down)
				}
			}
		}
	})
	return out
}
