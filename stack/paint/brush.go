package paint

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/textures"
	"patina/textures/mips"
)

// Brush is the shape of a stroke.
type Brush struct {
	// Size is the diameter, in pixels of the view.
	Size float32
	// Hardness is the share of the radius that is at full strength.
	Hardness float32
	// Flow is how much one dab covers.
	Flow float32
	// Spacing is the distance between dabs, in diameters.
	Spacing float32
	// Stamp replaces the round shape, turned anticlockwise by Angle degrees. It may be nil.
	Stamp *Stamp
	Angle float32
}

// DefaultBrush is soft and builds up quickly.
func DefaultBrush() Brush { return Brush{Size: 48, Hardness: 0.5, Flow: 0.6, Spacing: 0.12} }

// Stamp is a decal or a brush tip.
type Stamp struct {
	// levels hold the colour, and the cover in alpha.
	levels []*textures.Bytes
	// Coloured makes colour channels take the stamp's own colours.
	Coloured bool
}

// NewStamp prepares a picture. One with transparency covers by its alpha, a
// grey one by its brightness, and any other its whole rectangle.
func NewStamp(img textures.Image) *Stamp {
	top := textures.Convert[uint8](img)
	opaque, grey := true, true
	for i := 0; i < len(top.Pix); i += 4 {
		texel := top.Pix[i : i+4]
		opaque = opaque && texel[3] == 255
		grey = grey && texel[0] == texel[1] && texel[1] == texel[2]
	}
	// Light is weighed by cover here, so that the colour of clear texels can't fringe a logo.
	weighed := textures.New[uint8](top.Width, top.Height)
	for i := 0; i < len(top.Pix); i += 4 {
		cover := top.Pix[i+3]
		if opaque && grey {
			cover = top.Pix[i]
		}
		for c := range 3 {
			weighed.Pix[i+c] = textures.SRGBByte(textures.LinearOfByte[top.Pix[i+c]] * float32(cover) / 255)
		}
		weighed.Pix[i+3] = cover
	}
	return &Stamp{mips.Chain(weighed, mips.Rules{mips.Light, mips.Light, mips.Light}), !grey}
}

// tip is a brush made ready for one tile.
type tip struct {
	Brush
	// toStamp takes an offset in pixels to one in the stamp's texels.
	toStamp mgl32.Mat2
	level   *textures.Bytes
}

// reach is the furthest from its centre that a dab marks.
func (b Brush) reach() float32 {
	if b.Stamp != nil {
		return b.Size / math.Sqrt2
	}
	return b.Size / 2
}

// tipFor picks the stamp's level that suits texels some pixels apart.
func (b Brush) tipFor(pitch float32) tip {
	t := tip{Brush: b}
	if b.Stamp == nil {
		return t
	}
	for _, t.level = range b.Stamp.levels {
		if float32(max(t.level.Width, t.level.Height))*pitch < 2*b.Size {
			break
		}
	}
	t.toStamp = mgl32.Rotate2D(mgl32.DegToRad(b.Angle)).Mul(float32(max(t.level.Width, t.level.Height)) / b.Size)
	return t
}

// round is the cover at a squared distance from the centre.
func (t *tip) round(squared, pitch float32) float32 {
	radius := t.Size / 2
	// The edge is at least a texel wide, so that a hard brush is not jagged.
	fade := textures.Saturate((radius - textures.Sqrt(squared)) / max(radius*(1-t.Hardness), min(pitch, radius)))
	return t.Flow * fade * fade * (3 - 2*fade)
}

// stamped is the cover and the colour at an offset from the centre.
func (t *tip) stamped(offset mgl32.Vec2) (cover float32, colour materials.RGB) {
	at := t.toStamp.Mul2x1(offset)
	x := float64(at[0]) + float64(t.level.Width-1)/2
	y := float64(at[1]) + float64(t.level.Height-1)/2
	left, top := math.Floor(x), math.Floor(y)
	across, down := [2]float32{float32(left + 1 - x), float32(x - left)}, [2]float32{float32(top + 1 - y), float32(y - top)}
	for corner := range 4 {
		u, v := int(left)+corner%2, int(top)+corner/2
		if u < 0 || v < 0 || u >= t.level.Width || v >= t.level.Height {
			continue
		}
		texel := t.level.At(u, v)
		weight := across[corner%2] * down[corner/2]
		cover += weight * float32(texel[3]) / 255
		for c := range colour {
			colour[c] += weight * textures.LinearOfByte[texel[c]]
		}
	}
	return t.Flow * cover, colour.Scale(1 / max(cover, 1e-6))
}
