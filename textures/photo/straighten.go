package photo

import (
	"errors"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

// Check refuses corners that no rectangle could show as.
func (c Corners) Check() error {
	for i, corner := range c {
		if corner[0] != textures.Saturate(corner[0]) || corner[1] != textures.Saturate(corner[1]) {
			return errors.New("a corner lies outside the photograph")
		}
		in, out := corner.Sub(c[(i+3)%4]), c[(i+1)%4].Sub(corner)
		if in[0]*out[1]-in[1]*out[0] < 1e-4 {
			return errors.New("the corners must go clockwise round a shape with no dent: top left, top right, bottom right, bottom left")
		}
	}
	return nil
}

// Perspective takes the unit square to the corners (Heckbert, "Fundamentals of Texture Mapping and Image Warping", 1989).
func (c Corners) Perspective() mgl32.Mat3 {
	right, bottom := c[1].Sub(c[2]), c[3].Sub(c[2])
	skew := c[0].Sub(c[1]).Add(c[2]).Sub(c[3])
	lean := mgl32.Mat2FromCols(right, bottom).Inv().Mul2x1(skew)
	across, down := c[1].Mul(1+lean[0]).Sub(c[0]), c[3].Mul(1+lean[1]).Sub(c[0])
	return mgl32.Mat3FromCols(across.Vec3(lean[0]), down.Vec3(lean[1]), c[0].Vec3(1))
}

// Project applies a Perspective.
func Project(perspective mgl32.Mat3, u, v float32) mgl32.Vec2 {
	at := perspective.Mul3x1(mgl32.Vec3{u, v, 1})
	return at.Vec2().Mul(1 / at[2])
}

// crop is the part of a photo that is used.
type crop struct {
	// toPhoto takes the unit square to shares of the photo's sides.
	toPhoto mgl32.Mat3
	// working is its size once straightened, and final that of the maps.
	working, final textures.Grid
}

func (p *Photo) cropOf(s Settings) crop {
	c := crop{toPhoto: s.Corners.Perspective()}
	aspect := p.aspectOf(c.toPhoto)
	spare := float32(1)
	if s.Tile {
		// Engines like sides that are powers of two, so trim the crop to such a shape.
		wanted := float32(math.Exp2(math.Round(math.Log2(float64(aspect)))))
		across, down := min(wanted/aspect, 1), min(aspect/wanted, 1)
		c.toPhoto = c.toPhoto.Mul3(mgl32.Translate2D((1-across)/2, (1-down)/2)).Mul3(mgl32.Scale2D(across, down))
		aspect = wanted
		spare = 1.25 // for what the overlaps will take
	}
	grid := func(side float32) textures.Grid {
		return textures.Grid{Width: int(side*min(aspect, 1) + 0.5), Height: int(side*min(1/aspect, 1) + 0.5)}
	}
	c.working, c.final = grid(spare*float32(s.Size)), grid(float32(s.Size))
	return c
}

// aspectOf is the rectangle's real width over its height. Perspective shortens what slopes
// away, by how much depends on the lens, and a phone's is assumed.
func (p *Photo) aspectOf(perspective mgl32.Mat3) float32 {
	const focalLength, most = 0.8, 8 // in longer sides of the photo
	width, height := float32(p.Levels[0].Width), float32(p.Levels[0].Height)
	side := func(v mgl32.Vec3) float32 {
		return mgl32.Vec3{(v[0] - v[2]/2) * width, (v[1] - v[2]/2) * height, v[2] * focalLength * max(width, height)}.Len()
	}
	return mgl32.Clamp(side(perspective.Col(0))/side(perspective.Col(1)), 1.0/most, most)
}

// straighten filters each texel by the shorter side of its footprint, so that what slopes away stays sharp.
func (p *Photo) straighten(c crop) *textures.Floats {
	img := textures.New[float32](c.working.Width, c.working.Height)
	du, dv := 1/float32(img.Width), 1/float32(img.Height)
	width, height := float32(p.Levels[0].Width), float32(p.Levels[0].Height)
	pixels := func(step mgl32.Vec2) float32 { return mgl32.Vec2{step[0] * width, step[1] * height}.Len() }
	last := len(p.Levels) - 1
	textures.Parallel(img.Height, func(y int) {
		v := (float32(y) + 0.5) * dv
		for x := range img.Width {
			u := (float32(x) + 0.5) * du
			at := Project(c.toPhoto, u, v)
			footprint := min(pixels(Project(c.toPhoto, u+du, v).Sub(at)), pixels(Project(c.toPhoto, u, v+dv).Sub(at)))
			// Half a level of bias, since two more filters follow.
			level := mgl32.Clamp(float32(math.Log2(float64(footprint)))-0.5, 0, float32(last))
			finer := int(level)
			sum := (*textures.Color)(img.At(x, y))
			p.Levels[finer].AddBilinear(sum, 1-(level-float32(finer)), at[0], at[1], false, false)
			p.Levels[min(finer+1, last)].AddBilinear(sum, level-float32(finer), at[0], at[1], false, false)
			sum[3] = 1
		}
	})
	return img
}
