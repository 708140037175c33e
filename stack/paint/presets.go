package paint

import (
	"image"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/materials/layers"
	"patina/textures"
	"patina/textures/noise"
)

// Preset is a brush with a name. It has no Stamp until it is loaded.
type Preset struct {
	Name  string `json:"name"`
	Brush Brush  `json:"brush"`
	// Its stamp, if it has one, is a built-in tip or a picture's file.
	Tip       string `json:"tip,omitempty"`
	StampPath string `json:"stamp,omitempty"`
}

// Presets are the built-in ones. The first is the default.
var Presets = []Preset{
	{Name: "Soft round", Brush: DefaultBrush()},
	{Name: "Hard round", Brush: Brush{Size: 24, Hardness: 0.95, Flow: 1, Spacing: 0.08, PressureSize: true}},
	{Name: "Airbrush", Brush: Brush{Size: 140, Flow: 0.1, Spacing: 0.08, PressureFlow: true}},
	{Name: "Liner", Brush: Brush{Size: 6, Hardness: 0.8, Flow: 1, Spacing: 0.1, Steady: 24, PressureSize: true}},
	{Name: "Chips", Tip: "chips", Brush: Brush{
		Size: 56, Flow: 1, Spacing: 0.4, PressureSize: true, Jitter: Jitter{Size: 0.7, Angle: 1, Scatter: 0.3},
	}},
	{Name: "Dirt", Tip: "dirt", Brush: Brush{
		Size: 110, Flow: 0.55, Spacing: 0.25, PressureFlow: true, Jitter: Jitter{Size: 0.4, Flow: 0.5, Angle: 1, Scatter: 0.15},
	}},
	{Name: "Spatter", Tip: "spatter", Brush: Brush{
		Size: 110, Flow: 1, Spacing: 0.35, PressureSize: true, Jitter: Jitter{Size: 0.6, Angle: 1, Scatter: 0.3},
	}},
	{Name: "Scratches", Tip: "scratches", Brush: Brush{
		Size: 130, Flow: 1, Spacing: 0.3, PressureFlow: true, FollowStroke: true, Jitter: Jitter{Size: 0.4, Angle: 0.1, Scatter: 0.2},
	}},
	{Name: "Dry brush", Tip: "bristles", Brush: Brush{
		Size: 56, Flow: 0.45, Spacing: 0.06, Steady: 8, PressureFlow: true, FollowStroke: true,
	}},
}

// tipShape makes a stamp from a pattern. What is under low is clear and what is over high is
// solid, after the pattern has been lowered by up to fall towards the rim.
type tipShape struct {
	pattern         noise.Pattern
	low, high, fall float32
}

var tipShapes = map[string]tipShape{
	"chips":     {noise.Pattern{Kind: "fractal", Scale: 4, Amount: 0.4, Seed: 3}, 0.46, 0.48, 0.4},
	"dirt":      {noise.Pattern{Kind: "fractal", Scale: 6, Amount: 1}, 0.3, 0.7, 0.4},
	"spatter":   {noise.Pattern{Kind: "speckle", Scale: 11, Amount: -0.3}, 0.25, 0.4, 0.6},
	"scratches": {noise.Pattern{Kind: "brushed", Scale: 44, Stretch: 40}, 0.68, 0.76, 0.25},
	"bristles":  {noise.Pattern{Kind: "brushed", Scale: 24, Stretch: 12}, 0.45, 0.85, 0.2},
}

func (s tipShape) stamp() *Stamp {
	const side = 256
	pattern := s.pattern.Render(side, side)
	img := textures.New[uint8](side, side)
	for y := range side {
		for x, v := range pattern.Row(y) {
			offset := mgl32.Vec2{float32(x) + 0.5, float32(y) + 0.5}.Mul(2.0 / side).Sub(mgl32.Vec2{1, 1})
			squared := offset.LenSqr()
			level := float32(v)/math.MaxUint16 - s.fall*squared
			cover := textures.Saturate((level-s.low)/(s.high-s.low)) * textures.Saturate(8*(1-squared))
			grey := textures.Quantize[uint8](cover)
			*img.At(x, y) = [4]uint8{grey, grey, grey, 255}
		}
	}
	return NewStamp(img)
}

// Load returns the brush with its stamp.
func (p Preset) Load() (Brush, error) {
	brush := p.Brush
	if shape, builtIn := tipShapes[p.Tip]; builtIn {
		brush.Stamp = shape.stamp()
	} else if p.StampPath != "" {
		picture, err := layers.ReadPicture(p.StampPath)
		if err != nil {
			return Brush{}, err
		}
		brush.Stamp = NewStamp(picture.Image)
	}
	return brush, nil
}

// Preview paints a sample stroke in one colour, or in the stamp's own. The stroke
// waves from left to right, and its pressure rises and falls.
func (b Brush) Preview(size image.Point, colour materials.RGB) *image.NRGBA {
	grid := textures.Grid{Width: size.X, Height: size.Y}
	width, height := float32(size.X), float32(size.Y)
	b.Size = min(b.Size, 0.7*height)
	const steps = 64
	var path []Sample
	for i := range steps + 1 {
		along := float64(i) / steps
		x := textures.Mix(height/2, width-height/2, float32(along))
		y := height * (0.5 - 0.14*float32(math.Sin(2*math.Pi*along)))
		path = append(path, Sample{mgl32.Vec2{x, y}, float32(math.Sin(math.Pi * along))})
	}
	img := image.NewNRGBA(image.Rectangle{Max: size})
	for _, m := range OnSheet(b, grid, mgl32.Vec2{}, mgl32.Vec2{width, height}, NoMirror).Through(path...) {
		corner := grid.Bounds(m.tile).Min
		for i, amount := range m.amount {
			own := colour
			if m.colours != nil {
				own = m.colours[i]
			}
			img.SetNRGBA(corner.X+i%side, corner.Y+i/side, withAlpha(own, amount))
		}
	}
	return img
}
