package dxt

// region is a rectangle of texels and the place for its blocks.
type region struct {
	pix                   []byte
	stride, width, height int
	dst                   []byte
	dstStride, blockBytes int
}

// part returns as much of the rectangle at (x, y), a block's corner, as lies in r.
func (r region) part(x, y, width, height int) region {
	r.pix = r.pix[y*r.stride+4*x:]
	r.dst = r.dst[y/4*r.dstStride+x/4*r.blockBytes:]
	r.width, r.height = min(width, r.width-x), min(height, r.height-y)
	return r
}

// runs yields the first and the count of each run of up to scanLength blocks in a row.
func (r region) runs(yield func(first place, count int) bool) {
	for y := 0; y < r.height; y += 4 {
		for x := 0; x < r.width; x += 4 * scanLength {
			first := place{uint32(y*r.stride + 4*x), uint32(y/4*r.dstStride + x/4*r.blockBytes)}
			if !yield(first, min(blocksIn(r.width-x), scanLength)) {
				return
			}
		}
	}
}

// secondHalf aims r at the last 8 bytes of each 16-byte block.
func (r region) secondHalf() region {
	r.dst = r.dst[8:]
	return r
}

// padded returns a copy of r in whole blocks. A ragged block repeats its own
// texels, so nothing from outside the image pulls on its endpoints.
func (r region) padded() region {
	p := r
	p.width, p.height = 4*blocksIn(r.width), 4*blocksIn(r.height)
	p.stride = 4 * p.width
	p.pix = make([]byte, p.stride*p.height)
	for y := range p.height {
		row := p.pix[y*p.stride:]
		copy(row, r.pix[repeated(y, r.height)*r.stride:][:4*r.width])
		for x := r.width; x < p.width; x++ {
			copy(row[4*x:][:4], row[4*repeated(x, r.width):])
		}
	}
	return p
}

func repeated(i, size int) int {
	if i < size {
		return i
	}
	return i&^3 + i%4%(size%4)
}
