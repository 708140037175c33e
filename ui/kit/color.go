package kit

import (
	"image"
	"image/color"
	"math"

	"gioui.org/f32"
	"gioui.org/io/pointer"
	"gioui.org/layout"
	"gioui.org/unit"

	"patina/materials"
	"patina/textures"
)

// PickerHeight suits a Picker.
const PickerHeight unit.Dp = 148

// hsv is hue, saturation and value of the sRGB-encoded colour, each from 0 to 1.
type hsv struct{ h, s, v float32 }

func (c hsv) encoded() (out [3]float32) {
	for i, sector := range [3]float32{5, 3, 1} {
		k := sector + 6*c.h
		if k >= 6 {
			k -= 6
		}
		out[i] = c.v - c.v*c.s*clamp(min(k, 4-k), 0, 1)
	}
	return out
}

func (c hsv) linear() materials.RGB {
	v := c.encoded()
	return materials.RGB{textures.ToLinear(v[0]), textures.ToLinear(v[1]), textures.ToLinear(v[2])}
}

// follow takes on a colour, but keeps the hue of a grey and the saturation of black.
func (c *hsv) follow(linear materials.RGB) {
	if c.linear().SRGB() == linear.SRGB() {
		return
	}
	encode := func(i int) float32 { return textures.ToSRGB(textures.Saturate(linear[i])) }
	r, g, b := encode(0), encode(1), encode(2)
	c.v = max(r, g, b)
	chroma := c.v - min(r, g, b)
	if c.v > 0 {
		c.s = chroma / c.v
	}
	if chroma > 1e-4 {
		var sector float32
		switch c.v {
		case r:
			sector = (g-b)/chroma + 6
		case g:
			sector = (b-r)/chroma + 2
		default:
			sector = (r-g)/chroma + 4
		}
		c.h = float32(math.Mod(float64(sector), 6)) / 6
	}
}

// Picker fills the box with a saturation and value square, a hue bar, and
// hex and RGB fields. It reports a change.
func (b Box) Picker(name string, value *materials.RGB) (changed bool) {
	b = b.Scope(name)
	c := Memo[hsv](b, name)
	c.follow(*value)
	numbers := b.Bottom(Row)
	b.Bottom(Gap + 2)
	hues := b.Right(16)
	b.Right(Gap + 2)

	before := *c
	at, square := b.pick(name+" shade", f32.Pt(c.s, 1-c.v))
	hue, bar := hues.pick(name+" hue", f32.Pt(0.5, c.h))
	if at != f32.Pt(c.s, 1-c.v) {
		c.s, c.v = at.X, 1-at.Y
	}
	c.h = hue.Y
	if *c != before {
		*value = c.linear()
		changed = true
		b.Redraw()
	}

	b.shades(c.h, func(x, y float32) hsv { return hsv{c.h, x, 1 - y} })
	b.marker(at, Swatch(*value))
	b.FocusRing(square)
	hues.shades("hues", func(_, y float32) hsv { return hsv{y, 1, 1} })
	hues.marker(f32.Pt(0.5, c.h), Swatch(hsv{c.h, 1, 1}.linear()))
	hues.FocusRing(bar)
	return numbers.colorFields(name, value) || changed
}

// pick lets the pointer and the arrows move a point within the box.
func (b Box) pick(name string, at f32.Point) (f32.Point, Input) {
	in := b.Sense(Sensor{Name: name, Keys: Arrows, Cursor: pointer.CursorCrosshair})
	if in.Pressed || in.Drag != (f32.Point{}) {
		return in.Share(b), in
	}
	steps := in.Steps().Mul(arrowStep)
	return f32.Pt(clamp(at.X+steps.X, 0, 1), clamp(at.Y-steps.Y, 0, 1)), in
}

func (b Box) marker(share f32.Point, c color.NRGBA) {
	size := layout.FPt(b.Rect.Size())
	dot := b.Around(layout.FPt(b.Rect.Min).Add(f32.Pt(share.X*size.X, share.Y*size.Y)), 14)
	dot.RoundBy(7, Alpha(Backdrop, 0xb0))
	dot.Inset(1, 1).RoundBy(6, grey(0xff))
	dot.Inset(3, 3).RoundBy(4, c)
}

// shades fills the box with a colour for each share of its sides. The key says when they change.
func (b Box) shades(key any, at func(x, y float32) hsv) {
	size := b.Rect.Size()
	b.RoundImage(b.Picture([2]any{key, size}, func() image.Image {
		img := image.NewRGBA(image.Rectangle{Max: size})
		for y := range size.Y {
			for x := range size.X {
				v := at((float32(x)+0.5)/float32(size.X), (float32(y)+0.5)/float32(size.Y)).encoded()
				img.SetRGBA(x, y, color.RGBA{uint8(v[0]*255 + 0.5), uint8(v[1]*255 + 0.5), uint8(v[2]*255 + 0.5), 0xff})
			}
		}
		return img
	}))
}

func (b Box) colorFields(name string, value *materials.RGB) (changed bool) {
	b.Left(Row).Round(Swatch(*value))
	b.Left(Gap)
	changed = b.Left(68).hexField(name, value)
	b.Left(Gap)
	bytes := value.SRGB()
	for i, cell := range b.Columns(3, Gap) {
		level, letter := float32(bytes[i]), "RGB"[i:i+1]
		if cell.Number(Field{Name: name + " " + letter}, &level, 0, 255, 0) {
			value[i] = textures.LinearOfByte[uint8(level+0.5)]
			changed = true
		}
		cell.Inset(Gap+1, 0).Text(Caption.In(InkFaint), letter)
	}
	return changed
}

func (b Box) hexField(name string, value *materials.RGB) bool {
	hex := value.Hex()
	if !b.Field(Field{Name: name + " hex"}, &hex) {
		return false
	}
	typed, err := materials.ParseHex(hex)
	if err == nil {
		*value = typed
	}
	return err == nil
}

// ColorWell shows a colour and its hex code, opens a Picker on a click, and reports a change.
func (b Box) ColorWell(name, tip string, value *materials.RGB) (changed bool) {
	hex := b.Right(either[unit.Dp](b.Width() > 120, 68, 0))
	b.Right(min(hex.Width(), Gap))
	popup := Memo[Popup](b, name)
	in := b.Sense(Sensor{Name: name, Tip: tip, Cursor: pointer.CursorPointer})
	b.Round(either(in.Hovered, InkDim, Hover))
	b.Inset(1, 1).RoundBy(Radius-1, b.faded(Swatch(*value)))
	b.FocusRing(in)
	popup.Open = popup.Open || in.Clicked
	changed = hex.Width() > 0 && hex.hexField(name, value)
	popup.Show(b, 280, PickerHeight+3*Margin, func(card Box) {
		changed = card.Inset(Margin, Margin).Picker(name, value) || changed
	})
	return changed
}
