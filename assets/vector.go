package assets

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// vector serves the loops over every corner. Go keeps a struct in registers,
// but an array such as mgl32.Vec3 in memory.
type vector struct{ x, y, z float32 }

func vectorOf(v *mgl32.Vec3) vector { return vector{v[0], v[1], v[2]} }

func (v vector) array() mgl32.Vec3 { return mgl32.Vec3{v.x, v.y, v.z} }

func (v vector) store(into *mgl32.Vec3) { into[0], into[1], into[2] = v.x, v.y, v.z }

func (v vector) plus(w vector) vector { return vector{v.x + w.x, v.y + w.y, v.z + w.z} }

func (v vector) minus(w vector) vector { return vector{v.x - w.x, v.y - w.y, v.z - w.z} }

func (v vector) times(s float32) vector { return vector{v.x * s, v.y * s, v.z * s} }

func (v vector) dot(w vector) float32 { return v.x*w.x + v.y*w.y + v.z*w.z }

func (v vector) cross(w vector) vector {
	return vector{v.y*w.z - v.z*w.y, v.z*w.x - v.x*w.z, v.x*w.y - v.y*w.x}
}

// onPlane is the part of v that is perpendicular to a unit normal.
func (v vector) onPlane(normal vector) vector { return v.minus(normal.times(v.dot(normal))) }

func (v vector) unit() vector {
	squared := float64(v.x)*float64(v.x) + float64(v.y)*float64(v.y) + float64(v.z)*float64(v.z)
	if !(squared > 1e-70 && squared < 1e70) {
		return vector{}
	}
	// Normalising twice must change nothing, or a model would drift each time it is saved and read.
	if math.Abs(squared-1) < 1e-6 {
		return v
	}
	return v.times(float32(1 / math.Sqrt(squared)))
}

// Unit is v at length 1, or zero where v has no direction.
func Unit(v mgl32.Vec3) mgl32.Vec3 { return vectorOf(&v).unit().array() }
