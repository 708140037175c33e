package textures

// Plane is a rectangle of single 16-bit values: a mask, a height or a noise.
type Plane struct {
	Width, Height int
	Pix           []uint16
}

// NewPlane returns a plane of zeros.
func NewPlane(width, height int) *Plane {
	return &Plane{width, height, make([]uint16, width*height)}
}

// Row returns the values of row y.
func (p *Plane) Row(y int) []uint16 { return p.Pix[y*p.Width : (y+1)*p.Width] }

// Size returns the width and height in texels.
func (p *Plane) Size() (width, height int) { return p.Width, p.Height }

// ReadRow fills dst with opaque greys, which makes a plane an Image.
func (p *Plane) ReadRow(dst []Color, x, y int) {
	for i, v := range p.Row(y)[x : x+len(dst)] {
		grey := float32(v) / 65535
		dst[i] = Color{grey, grey, grey, 1}
	}
}
