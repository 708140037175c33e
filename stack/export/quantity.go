package export

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"slices"
	"strings"
	"sync"

	"patina/textures"
	"patina/textures/mips"
)

// quantity is one number of a surface, in the terms of a metal/roughness shader.
type quantity int

const (
	baseRed quantity = iota // sRGB, the colour seen
	baseGreen
	baseBlue
	opacity
	metallic
	roughness
	purity
	reflectance // head-on reflection of the coat, where 1 is 8%
	iorShare    // sRGB, head-on reflection as a share of the material's strongest
	filmShare   // of the material's film_microns
	occlusion
	emissionRed // sRGB, as a share of the brightest that the maps hold
	emissionGreen
	emissionBlue
	normalX
	normalY
	normalYDown
	normalZ
	height
	zero
	quantityCount
)

var quantityNames = [quantityCount]string{
	baseRed: "base_r", baseGreen: "base_g", baseBlue: "base_b", opacity: "opacity",
	metallic: "metallic", roughness: "roughness", purity: "purity", reflectance: "specular",
	occlusion: "occlusion", emissionRed: "emission_r", emissionGreen: "emission_g", emissionBlue: "emission_b",
	normalX: "normal_x", normalY: "normal_y", normalYDown: "normal_y_down", normalZ: "normal_z", height: "height", zero: "0",
}

// point is every quantity at one place, as a file stores it.
type point [quantityCount]uint8

// pick is what goes into one component of a map.
type pick struct {
	quantity
	// flip is 255 to store 1 minus the quantity.
	flip uint8
}

var one = pick{zero, 255}

// UnmarshalText reads a quantity's name, "1-" before one, "0" or "1".
func (p *pick) UnmarshalText(text []byte) error {
	name, inverted := strings.CutPrefix(strings.ToLower(strings.Join(strings.Fields(string(text)), "")), "1-")
	if name == "1" {
		name, inverted = "0", !inverted
	}
	i := slices.Index(quantityNames[:], name)
	if i < 0 || name == "" {
		known := slices.DeleteFunc(slices.Clone(quantityNames[:]), func(name string) bool { return name == "" })
		return fmt.Errorf("the channel %q is not one of %s, 1", text, strings.Join(known, ", "))
	}
	if *p = (pick{quantity: quantity(i)}); inverted {
		p.flip = 255
	}
	return nil
}

// recipe is what each component of a map holds.
type recipe [4]pick

// recipeOf fills the components that are left over with 1.
func recipeOf(quantities ...quantity) recipe {
	r := recipe{one, one, one, one}
	for i, q := range quantities {
		r[i] = pick{quantity: q}
	}
	return r
}

func (r *recipe) pack(texels []uint8, points []point) {
	red, green, blue, alpha := r[0].quantity, r[1].quantity, r[2].quantity, r[3].quantity
	flips := binary.LittleEndian.Uint32([]uint8{r[0].flip, r[1].flip, r[2].flip, r[3].flip})
	for x := range points {
		p := &points[x]
		binary.LittleEndian.PutUint32(texels[4*x:], (uint32(p[red])|uint32(p[green])<<8|uint32(p[blue])<<16|uint32(p[alpha])<<24)^flips)
	}
}

// mapSet is some maps of one size that are filled together, a run within a tile at a time.
type mapSet []*sparseMap

// sparseMap takes no room until a texel differs from the first, and in many maps none does.
type sparseMap struct {
	recipe
	// first is one row of a tile.
	first  *textures.Bytes
	whole  func() *textures.Bytes
	varies bool
}

func newMapSet(size textures.Grid, recipes []recipe, first *point) (s mapSet) {
	for _, r := range recipes {
		var texel [4]uint8
		r.pack(texel[:], []point{*first})
		m := &sparseMap{recipe: r, first: textures.Solid(textures.TileSide, 1, texel)}
		m.whole = sync.OnceValue(func() *textures.Bytes {
			m.varies = true
			return textures.Solid(size.Width, size.Height, texel)
		})
		s = append(s, m)
	}
	return s
}

func (s mapSet) store(at image.Point, points []point) {
	run := make([]uint8, 4*textures.TileSide)[:4*len(points)]
	for _, m := range s {
		if m.pack(run, points); !bytes.HasPrefix(m.first.Pix, run) {
			copy(m.whole().Row(at.Y)[4*at.X:], run)
		}
	}
}

func (s mapSet) maps() (maps []*textures.Bytes) {
	for _, m := range s {
		if m.varies {
			maps = append(maps, m.whole())
		} else {
			maps = append(maps, textures.Solid(1, 1, *m.first.At(0, 0)))
		}
	}
	return maps
}

// isFlat reports whether every texel is the same.
func isFlat(b *textures.Bytes) bool { return bytes.Equal(b.Pix[4:], b.Pix[:len(b.Pix)-4]) }

// atSize undoes the shrinking of a flat map.
func atSize(b *textures.Bytes, size textures.Grid) *textures.Bytes {
	return mips.Resize(b, size.Width, size.Height, mips.Rules{}, [2]bool{})
}
