package sky

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
	"patina/textures/cube"
)

const (
	// The sun and its lens flare lie within 4° of its centre, and the air out to 6° is its background.
	cosFlare      = 0.99756
	cosBackground = 0.99452
	// contrast is how many times brighter than its background a sun is, at least.
	contrast      = 20
	earthDiameter = 0.53
)

type texel struct {
	direction  mgl32.Vec3
	solidAngle float32
	color      *[4]float32
}

// extractSun dims the brightest spot of a sky to its background, if it stands out
// as a sun does, and returns the light that it took.
func extractSun(sky *cube.Map) (sun Sun, found bool) {
	centre, peak := brightest(sky)
	flare, background := surroundings(sky, centre)
	if peak <= contrast*brightness(background) {
		return Sun{}, false
	}
	var middle mgl32.Vec3
	var disc float32
	for _, t := range flare {
		var excess color
		for i := range excess {
			excess[i] = max(t.color[i]-2*background[i], 0)
			t.color[i] -= excess[i]
		}
		sun.Light = sun.Light.Add(excess.Mul(t.solidAngle / math.Pi))
		middle = middle.Add(t.direction.Mul(brightness(excess) * t.solidAngle))
		if brightness(excess) > peak/2 {
			disc += t.solidAngle
		}
	}
	sun.Azimuth, sun.Elevation = Angles(middle)
	// Pixels and lenses spread the real sun to about a degree.
	sun.Diameter = mgl32.RadToDeg(2 * textures.Sqrt(disc/math.Pi))
	if sun.Diameter < 1.2 {
		sun.Diameter = earthDiameter
	}
	return sun, true
}

// brightest looks only above the horizon, since water may mirror the sun.
func brightest(sky *cube.Map) (direction mgl32.Vec3, peak float32) {
	direction = up
	for face, img := range sky.Faces {
		for i := 0; i < len(img.Pix); i += 4 {
			b := brightness(color(img.Pix[i:]))
			if b <= peak {
				continue
			}
			if d, _ := sky.Texel(face, i/4%sky.Size, i/4/sky.Size); d[1] >= 0 {
				peak = b
				direction = d
			}
		}
	}
	return direction, peak
}

// surroundings returns the sky's texels near a direction, and the mean of the ring around those.
func surroundings(sky *cube.Map, centre mgl32.Vec3) (flare []texel, background color) {
	const (
		block    = 16
		cosBlock = 0.97 // no texel of a block is 8° from its middle
	)
	var ring float32
	blocks := sky.Size / block
	for i := range 6 * blocks * blocks {
		face := i / (blocks * blocks)
		left := i % blocks * block
		top := i / blocks % blocks * block
		if middle, _ := sky.Texel(face, left+block/2, top+block/2); middle.Dot(centre) < cosBlock {
			continue
		}
		for j := range block * block {
			x, y := left+j%block, top+j/block
			direction, solidAngle := sky.Texel(face, x, y)
			c := sky.Faces[face].At(x, y)
			if cos := direction.Dot(centre); cos > cosFlare {
				flare = append(flare, texel{direction, solidAngle, c})
			} else if cos > cosBackground && direction[1] > 0 {
				background = background.Add(rgb(textures.Color(*c)))
				ring++
			}
		}
	}
	return flare, background.Mul(1 / ring)
}

// guessSun places a sun in the brightest part of a sky that shows none. It is
// lit only if the picture is clipped, and so has lost the light of its own.
func (l *Light) guessSun(clipped bool) Sun {
	direction, _ := brightest(l.Ambient[0])
	sun := Sun{Diameter: earthDiameter}
	sun.Azimuth, sun.Elevation = Angles(direction)
	if clipped {
		sun.Light = color{1, 0.96, 0.9}.Mul(1.5 * brightness(l.Overhead()))
	}
	return sun
}
