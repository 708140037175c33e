// Package sky makes the light that a model stands in: a prefiltered cubemap,
// and the sun that goes with it.
package sky

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
	"patina/textures/cube"
)

// Light is a sky ready to draw. It never changes.
//
// Its texels hold light in RGB, and in alpha how much of a ground that takes its colour from
// the stage. So a lookup is rgb + alpha·ground, and a new ground colour costs nothing.
type Light struct {
	Levels, Ambient cube.Chain
	// Sharp makes the sky again with no blur and no sun, for a backdrop. It is too large to keep.
	Sharp func() *cube.Map
	// OwnGround is set if the ground is the artist's picture of it, and so alpha is 0.
	OwnGround bool
	// Sun and Exposure, in stops, are what suit this sky.
	Sun      Sun
	Exposure float32
}

// Sun is the part of a sky that is drawn as a light.
type Sun struct {
	// Azimuth runs from +Z toward +X. Angles are in degrees.
	Azimuth, Elevation, Diameter float32
	// Light is what a white surface that faces the sun shows.
	Light mgl32.Vec3
}

var up = mgl32.Vec3{0, 1, 0}

// Overhead is what a white floor shows under the sky alone.
func (l *Light) Overhead() mgl32.Vec3 { return rgb(l.Ambient[2].Sample(up)) }

// Underfoot is what a white ceiling shows over a sky's own ground.
func (l *Light) Underfoot() mgl32.Vec3 { return rgb(l.Ambient[2].Sample(up.Mul(-1))) }

// Direction is the unit vector at an azimuth and an elevation in degrees.
func Direction(azimuth, elevation float32) mgl32.Vec3 {
	x, z := math.Sincos(float64(mgl32.DegToRad(azimuth)))
	y, across := math.Sincos(float64(mgl32.DegToRad(elevation)))
	return mgl32.Vec3{float32(x * across), float32(y), float32(z * across)}
}

// Angles inverts Direction, for a vector of any length.
func Angles(d mgl32.Vec3) (azimuth, elevation float32) {
	x, y, z := float64(d[0]), float64(d[1]), float64(d[2])
	return mgl32.RadToDeg(float32(math.Atan2(x, z))), mgl32.RadToDeg(float32(math.Atan2(y, math.Hypot(x, z))))
}

func prefilter(sharp *cube.Map) *Light {
	levels, ambient := cube.Prefilter(sharp)
	return &Light{Levels: levels, Ambient: ambient}
}

func rgb(c textures.Color) mgl32.Vec3 { return mgl32.Vec3{c[0], c[1], c[2]} }

// brightness weighs the components equally, so that a red sun is not overlooked.
func brightness(c mgl32.Vec3) float32 { return (c[0] + c[1] + c[2]) / 3 }
