// Package photo makes a tiling material from one photograph of a surface.
//
// Make straightens a crop, evens out its light, joins its edges, and guesses relief and roughness from
// its brightness. It works on sRGB-encoded values, in which equal differences look about equal.
package photo

import (
	"context"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
	"patina/textures/mips"
)

// Photo is a picture made ready to be sampled at any size.
type Photo struct{ Levels []*textures.Bytes }

var colourRules = mips.Rules{mips.Light, mips.Light, mips.Light}

// New prepares a picture, which must be the right way up.
func New(img textures.Image) *Photo {
	if light, linear := img.(*textures.Floats); linear {
		img = textures.SRGBOf(light)
	}
	return &Photo{mips.Chain(textures.Convert[uint8](img), colourRules)}
}

// Corners are those of a rectangle on the surface, as shares of the photo's width and
// height: top left, top right, bottom right and bottom left.
type Corners [4]mgl32.Vec2

// Settings are the artist's choices.
type Settings struct {
	Corners Corners
	// Size is the longer side of the maps, in texels.
	Size int
	// Even, from 0 to 1, takes out ever smaller changes of light.
	Even float32
	// Tile joins opposite edges.
	Tile bool
	// Depth, from 0 to 1, is how strong the relief is. Dark is deep, unless LightIsDeep.
	Depth       float32
	LightIsDeep bool
	// Roughness is the mean, and Variation, from 0 to 1, is how much rougher hollows and busy places are.
	Roughness, Variation float32
}

// DefaultSettings take the largest square from the middle of the photo.
func (p *Photo) DefaultSettings() Settings {
	width, height := p.Levels[0].Size()
	x := float32(max(width-height, 0)) / float32(2*width)
	y := float32(max(height-width, 0)) / float32(2*height)
	return Settings{
		Corners: Corners{{x, y}, {1 - x, y}, {1 - x, 1 - y}, {x, 1 - y}},
		Size:    1024, Even: 0.5, Tile: true, Depth: 0.5, Roughness: 0.75, Variation: 0.5,
	}
}

// The limits of Settings.Size.
const SmallestSize, LargestSize = 32, 4096

// Check refuses settings that Make cannot follow.
func (s Settings) Check() error {
	if s.Size < SmallestSize || s.Size > LargestSize {
		return fmt.Errorf("the size runs from %d to %d, not %d", SmallestSize, LargestSize, s.Size)
	}
	for _, v := range []struct {
		name  string
		value float32
	}{{"evening", s.Even}, {"depth", s.Depth}, {"roughness", s.Roughness}, {"variation", s.Variation}} {
		if v.value != textures.Saturate(v.value) {
			return fmt.Errorf("the %s runs from 0 to 1, not %v", v.name, v.value)
		}
	}
	return s.Corners.Check()
}

// Maps are a material's pictures, all of one size.
type Maps struct {
	// Colour is sRGB, and Normal is green-up.
	Colour, Normal    *textures.Bytes
	Height, Roughness *textures.Grey16
	// Depth is how far black lies under white in Height, in widths of the maps.
	Depth float32
}

// Make returns the maps.
func (p *Photo) Make(ctx context.Context, s Settings) (*Maps, error) {
	if err := s.Check(); err != nil {
		return nil, err
	}
	crop := p.cropOf(s)
	img := p.straighten(crop)
	evenOut(img, s.Even)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if s.Tile {
		img = transposed(joinSides(transposed(joinSides(img))))
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	colour := mips.Resize(textures.Convert[uint8](img), crop.final.Width, crop.final.Height, colourRules, [2]bool{s.Tile, s.Tile})
	return derive(colour, s), ctx.Err()
}

func brightness(texel []float32) float32 { return 0.2126*texel[0] + 0.7152*texel[1] + 0.0722*texel[2] }
