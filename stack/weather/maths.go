package weather

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

// vec stays in registers, as an array such as mgl32.Vec3 would not.
type vec struct{ x, y, z float32 }

var down = vec{0, -1, 0}

func vecOf(v mgl32.Vec3) vec      { return vec{v[0], v[1], v[2]} }
func (a vec) array() mgl32.Vec3   { return mgl32.Vec3{a.x, a.y, a.z} }
func (a vec) plus(b vec) vec      { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) minus(b vec) vec     { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) times(s float32) vec { return vec{a.x * s, a.y * s, a.z * s} }
func (a vec) dot(b vec) float32   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) length() float32     { return textures.Sqrt(a.dot(a)) }
func (a vec) unit() vec           { return a.times(1 / textures.Sqrt(a.dot(a)+1e-30)) }

func (a vec) cross(b vec) vec { return vec{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x} }

// along moves a point some way in a direction.
func (a vec) along(direction vec, distance float32) vec { return a.plus(direction.times(distance)) }

// flattened is the part of a direction that lies in the plane of a unit normal.
func (a vec) flattened(normal vec) vec { return a.along(normal, -a.dot(normal)) }

func saturate(v float32) float32 { return textures.Saturate(v) }

func smoothstep(start, end, v float32) float32 { return textures.Smoothstep(start, end, v) }

// exp is e^x to within a few percent for the small x that the simulation has, and several times quicker.
func exp(x float32) float32 {
	v := max(1+x/32+x*x/2048, 0)
	v *= v
	v *= v
	v *= v
	v *= v
	return v * v
}

// falloff is about e^−x for any x from 0 up.
func falloff(x float32) float32 { return exp(-min(x, 20)) }

// bell is 1 at 0 and has nearly gone by twice the width.
func bell(x, width float32) float32 { return falloff(x * x / (width * width)) }

// random is a repeatable number from 0 to 1. The simulation has no other source of chance.
func random(i, stream int) float32 {
	h := uint32(i)*0x9e3779b1 + uint32(stream)*0x85ebca6b
	h = (h ^ h>>15) * 0x2c1b3c6d
	h = (h ^ h>>12) * 0x297a2d39
	return float32((h^h>>15)>>8) / (1 << 24)
}
