package textures

// Grey16 is a rectangle of single 16-bit values: a mask, a height or a noise.
type Grey16 struct {
	Width, Height int
	Pix           []uint16
}

// NewGrey16 returns an image of zeros.
func NewGrey16(width, height int) *Grey16 {
	return &Grey16{width, height, make([]uint16, width*height)}
}

// Row returns the values of row y.
func (p *Grey16) Row(y int) []uint16 { return p.Pix[y*p.Width : (y+1)*p.Width] }

// Size returns the width and height in texels.
func (p *Grey16) Size() (width, height int) { return p.Width, p.Height }

// ReadRow fills dst with opaque greys, which makes a Grey16 an Image.
func (p *Grey16) ReadRow(dst []Color, x, y int) {
	for i, v := range p.Row(y)[x : x+len(dst)] {
		grey := float32(v) / 65535
		dst[i] = Color{grey, grey, grey, 1}
	}
}
