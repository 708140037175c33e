package materials

import (
	"bytes"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"strings"

	"patina/textures"
)

// RGB is three numbers. As a colour it is linear light.
type RGB [3]float32

// Grey repeats one number.
func Grey(v float32) RGB { return RGB{v, v, v} }

// FromSRGB decodes an 8-bit sRGB colour.
func FromSRGB(r, g, b uint8) RGB {
	return RGB{textures.LinearOfByte[r], textures.LinearOfByte[g], textures.LinearOfByte[b]}
}

// ParseHex reads an sRGB colour written #rrggbb.
func ParseHex(text string) (RGB, error) {
	b, err := hex.DecodeString(strings.TrimPrefix(strings.TrimSpace(text), "#"))
	if err != nil || len(b) != 3 {
		return RGB{}, fmt.Errorf("%q is not a colour like #b87333", text)
	}
	return FromSRGB(b[0], b[1], b[2]), nil
}

// SRGB encodes the colour to 8 bits.
func (c RGB) SRGB() [3]uint8 {
	return [3]uint8{textures.SRGBByte(c[0]), textures.SRGBByte(c[1]), textures.SRGBByte(c[2])}
}

// Hex writes the colour as #rrggbb.
func (c RGB) Hex() string { return fmt.Sprintf("#%x", c.SRGB()) }

// Mix is c at t = 0 and other at t = 1.
func (c RGB) Mix(other RGB, t float32) RGB {
	c.move(&other, t)
	return c
}

func (c *RGB) move(toward *RGB, t float32) {
	c[0] += (toward[0] - c[0]) * t
	c[1] += (toward[1] - c[1]) * t
	c[2] += (toward[2] - c[2]) * t
}

// Scale multiplies every component.
func (c RGB) Scale(by float32) RGB { return RGB{c[0] * by, c[1] * by, c[2] * by} }

// Luminance weighs the components as Rec. 709 does.
func (c RGB) Luminance() float32 { return 0.2126*c[0] + 0.7152*c[1] + 0.0722*c[2] }

// UnmarshalJSON reads three linear numbers, one number for a grey, or "#rrggbb".
func (c *RGB) UnmarshalJSON(data []byte) (err error) {
	var (
		grey   float32
		triple []float32
		text   string
	)
	// The decoder would take a null, which is how JavaScript writes NaN, for 0.
	switch whole := !bytes.Contains(data, []byte("null")); {
	case whole && json.Unmarshal(data, &grey) == nil:
		*c = Grey(grey)
	case whole && json.Unmarshal(data, &triple) == nil && len(triple) == 3:
		*c = RGB(triple)
	case whole && json.Unmarshal(data, &text) == nil:
		*c, err = ParseHex(text)
	default:
		err = fmt.Errorf("%s is not a number, three numbers or a colour like \"#b87333\"", strings.Join(strings.Fields(string(data)), " "))
	}
	return err
}
