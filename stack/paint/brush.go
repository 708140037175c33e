package paint

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/textures"
	"patina/textures/mips"
)

// Brush is the shape of a stroke.
type Brush struct {
	// Size is the diameter, in pixels of the view.
	Size float32 `json:"size"`
	// Hardness is the share of the radius that is at full strength.
	Hardness float32 `json:"hardness"`
	// Flow is how much one dab covers.
	Flow float32 `json:"flow"`
	// Spacing is the distance between dabs, in diameters.
	Spacing float32 `json:"spacing"`
	// Steady is the leash that the caller gives to Steadied, in pixels of the view.
	Steady float32 `json:"steady,omitzero"`

	// Stamp replaces the round shape. It may be nil.
	Stamp *Stamp `json:"-"`
	// Angle turns the stamp anticlockwise, in degrees: from the right, or with FollowStroke from the way that the stroke goes.
	Angle        float32 `json:"angle,omitzero"`
	FollowStroke bool    `json:"follow_stroke,omitzero"`

	// These say what a pen's pressure scales.
	PressureSize bool `json:"pressure_size,omitzero"`
	PressureFlow bool `json:"pressure_flow,omitzero"`

	Jitter Jitter `json:"jitter,omitzero"`
}

// Jitter is how far each dab may stray at random.
type Jitter struct {
	// Size and Flow are the shares that it may lose, and Angle is a share of a full turn.
	Size  float32 `json:"size,omitzero"`
	Flow  float32 `json:"flow,omitzero"`
	Angle float32 `json:"angle,omitzero"`
	// Scatter is a distance from the path, in diameters.
	Scatter float32 `json:"scatter,omitzero"`
}

// DefaultBrush is soft and builds up quickly.
func DefaultBrush() Brush {
	return Brush{Size: 48, Hardness: 0.5, Flow: 0.6, Spacing: 0.12, PressureSize: true, PressureFlow: true}
}

func (b Brush) feelsPressure() bool { return b.PressureSize || b.PressureFlow }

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

// Picture shows what the stamp leaves, in its own colours or else in the one given. It is at most some texels long.
func (s *Stamp) Picture(longest int, colour materials.RGB) *image.NRGBA {
	level := s.levels[slices.IndexFunc(s.levels, func(l *textures.Bytes) bool { return max(l.Width, l.Height) <= longest })]
	img := image.NewNRGBA(image.Rect(0, 0, level.Width, level.Height))
	for y := range level.Height {
		for x := range level.Width {
			texel := level.At(x, y)
			cover := float32(texel[3]) / 255
			if s.Coloured {
				colour = materials.FromSRGB(texel[0], texel[1], texel[2]).Scale(1 / max(cover, 1e-6))
			}
			img.SetNRGBA(x, y, withAlpha(colour, cover))
		}
	}
	return img
}

func withAlpha(colour materials.RGB, cover float32) color.NRGBA {
	bytes := colour.SRGB()
	return color.NRGBA{bytes[0], bytes[1], bytes[2], textures.Quantize[uint8](cover)}
}

// tip is one dab of a brush, made ready for one tile.
type tip struct {
	Brush
	// toStamp takes an offset in pixels to one in the stamp's texels.
	toStamp mgl32.Mat2
	level   *textures.Bytes
}

// tipFor picks the stamp's level that suits texels some pixels apart.
func (b Brush) tipFor(d dab, pitch float32) tip {
	b.Size, b.Flow, b.Angle = d.size, d.flow, d.angle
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
