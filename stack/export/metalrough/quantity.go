package metalrough

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
)

// Quantity is one number of a surface, in the terms of a metal/roughness shader.
type Quantity int

// The quantities.
const (
	BaseRed Quantity = iota // sRGB, the colour seen
	BaseGreen
	BaseBlue
	Opacity
	Metallic
	Roughness
	Purity
	Reflectance // head-on reflection of the coat, where 1 is 8%
	IORShare    // sRGB, head-on reflection as a share of the material's strongest
	FilmShare   // of the material's film_microns
	Occlusion
	EmissionRed // sRGB, as a share of the brightest that the maps hold
	EmissionGreen
	EmissionBlue
	NormalX
	NormalY
	NormalYDown
	NormalZ
	Height
	Zero
	quantityCount
)

var quantityNames = [quantityCount]string{
	BaseRed: "base_r", BaseGreen: "base_g", BaseBlue: "base_b", Opacity: "opacity",
	Metallic: "metallic", Roughness: "roughness", Purity: "purity", Reflectance: "specular",
	Occlusion: "occlusion", EmissionRed: "emission_r", EmissionGreen: "emission_g", EmissionBlue: "emission_b",
	NormalX: "normal_x", NormalY: "normal_y", NormalYDown: "normal_y_down", NormalZ: "normal_z", Height: "height", Zero: "0",
}

// point is every quantity at one place, as a file stores it.
type point [quantityCount]uint8

// Component is what goes into one component of a map.
type Component struct {
	Quantity
	// flip is 255 to store 1 minus the quantity.
	flip uint8
}

var one = Component{Zero, 255}

// UnmarshalText reads a quantity's name, "1-" before one, "0" or "1".
func (c *Component) UnmarshalText(text []byte) error {
	compact := strings.ToLower(strings.Join(strings.Fields(string(text)), ""))
	name, inverted := strings.CutPrefix(compact, "1-")
	if name == "1" {
		name, inverted = "0", !inverted
	}
	i := slices.Index(quantityNames[:], name)
	if i < 0 || name == "" {
		known := slices.DeleteFunc(slices.Clone(quantityNames[:]), func(name string) bool { return name == "" })
		return fmt.Errorf("the channel %q is not one of %s, 1", text, strings.Join(known, ", "))
	}
	*c = Component{Quantity: Quantity(i)}
	if inverted {
		c.flip = 255
	}
	return nil
}

// Layout is what each component of a map holds.
type Layout [4]Component

// LayoutOf fills the components that are left over with 1.
func LayoutOf(quantities ...Quantity) Layout {
	l := Layout{one, one, one, one}
	for i, q := range quantities {
		l[i] = Component{Quantity: q}
	}
	return l
}

func (l *Layout) pack(texels []uint8, points []point) {
	red, green, blue, alpha := l[0].Quantity, l[1].Quantity, l[2].Quantity, l[3].Quantity
	flips := binary.LittleEndian.Uint32([]uint8{l[0].flip, l[1].flip, l[2].flip, l[3].flip})
	for x := range points {
		p := &points[x]
		texel := uint32(p[red]) | uint32(p[green])<<8 | uint32(p[blue])<<16 | uint32(p[alpha])<<24
		binary.LittleEndian.PutUint32(texels[4*x:], texel^flips)
	}
}
