package presets

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/textures"
)

// A palette's layout, in texels. Lookups stay inset from a cell's edges, so
// linear filtering never reaches a neighbour.
const (
	paletteWidth = 128
	blockWidth   = 32
	rowHeight    = 4
	inset        = 2
	rampWidth    = blockWidth - 2*inset
)

// Palette is a look's three pictures. They are lossless and have no mips.
type Palette struct {
	// Base and Emission are sRGB. ORM is occlusion, roughness and metal.
	Base, ORM, Emission *textures.Bytes
}

// PaletteHeight is 64 texels for up to 16 rows, and 128 for more.
func (l *Look) PaletteHeight() int {
	if len(l.Rows) > MaxRows/2 {
		return MaxRows * rowHeight
	}
	return MaxRows * rowHeight / 2
}

// UV is the first UV of a point: its row and its light in the made block. Each
// later block lies 0.25 further along U.
func (l *Look) UV(row int, light float32) mgl32.Vec2 {
	return mgl32.Vec2{
		(inset + rampWidth*textures.Saturate(light)) / paletteWidth,
		float32(rowHeight*row+inset) / float32(l.PaletteHeight()),
	}
}

// Palette draws the look. Rows that it lacks are black.
func (l *Look) Palette() Palette {
	blank := func() *textures.Bytes { return textures.Solid(paletteWidth, l.PaletteHeight(), [4]uint8{3: 255}) }
	p := Palette{blank(), blank(), blank()}
	for row := range l.Rows {
		for x := range paletteWidth {
			texels := l.Rows[row].texels(x)
			for y := row * rowHeight; y < (row+1)*rowHeight; y++ {
				for i, picture := range p.Pictures() {
					*picture.At(x, y) = texels[i]
				}
			}
		}
	}
	return p
}

// Pictures lists base colour, ORM and emission.
func (p Palette) Pictures() [3]*textures.Bytes {
	return [...]*textures.Bytes{p.Base, p.ORM, p.Emission}
}

// texels is one column of the row in each of the three pictures.
func (r *Row) texels(x int) [3][4]uint8 {
	block := Block(x / blockWidth)
	column := min(max(x%blockWidth, inset-1), blockWidth-inset)
	s := r.Of(block).At((float32(column) + 0.5 - inset) / rampWidth)
	if !block.Glows() {
		s.Emission = materials.RGB{}
	}
	base := s.Color.SRGB()
	emission := s.Emission.SRGB()
	q := textures.Quantize[uint8]
	return [3][4]uint8{
		{base[0], base[1], base[2], 255},
		{q(s.Occlusion), q(s.Roughness), q(s.Metal), 255},
		{emission[0], emission[1], emission[2], 255},
	}
}

// At filters one cell at a light, as a GPU does.
func (p Palette) At(row int, block Block, light float32) Shade {
	x := inset + rampWidth*light - 0.5
	left := int(block)*blockWidth + int(x)
	return p.shade(left, row).mix(p.shade(left+1, row), x-float32(int(x)))
}

func (p Palette) shade(x, row int) Shade {
	y := rowHeight*row + inset
	base, orm, emission := p.Base.At(x, y), p.ORM.At(x, y), p.Emission.At(x, y)
	return Shade{
		materials.FromSRGB(base[0], base[1], base[2]),
		float32(orm[0]) / 255, float32(orm[1]) / 255, float32(orm[2]) / 255,
		materials.FromSRGB(emission[0], emission[1], emission[2]),
	}
}

// Check refuses pictures that are not the size of a palette.
func (p Palette) Check() error {
	for _, picture := range p.Pictures() {
		width, height := picture.Size()
		if width != paletteWidth || height != p.Base.Height || (height != 64 && height != 128) {
			return fmt.Errorf("a palette's three pictures are all 128×64 or all 128×128, but one is %d×%d", width, height)
		}
	}
	return nil
}
