package textures

// Padding gives, for each texel, the index of the nearest covered one. Copying
// from there grows UV islands outward, so that filtering and mips never mix in
// what lies between them. A texel that is left alone has its own index.
type Padding []int32

// Pad fills every texel of b that is not covered from the nearest one that is.
func Pad[T Sample](b *Buffer[T], covered []bool) {
	ApplyPadding(b, NewPadding(b.Width, b.Height, covered, Everywhere))
}

// Everywhere is a reach that spans any image.
const Everywhere = 2 * MaxSide

// ApplyPadding pads b, which has the size that the padding was made for.
func ApplyPadding[T Sample](b *Buffer[T], p Padding) {
	Bands(b.Height, func(top, bottom int) {
		for i := top * b.Width; i < bottom*b.Width; i++ {
			if from := int(p[i]); from != i {
				*(*[4]T)(b.Pix[4*i:]) = [4]T(b.Pix[4*from:])
			}
		}
	})
}

// NewPadding finds the nearest covered texel within reach. It is an exact
// distance transform in linear time (Felzenszwalb and Huttenlocher 2012): first
// along each column, then along each row among those columns' answers.
func NewPadding(width, height int, covered []bool, reach int) Padding {
	p := make(Padding, width*height)
	const strip = 256
	Parallel((width+strip-1)/strip, func(i int) {
		p.nearestRows(covered, width, height, i*strip, min((i+1)*strip, width))
	})
	Bands(height, func(top, bottom int) {
		sites := make([]padSite, 0, width)
		for y := top; y < bottom; y++ {
			row := p[y*width : (y+1)*width]
			row.nearestTexels(row.envelope(sites, y), y, reach)
		}
	})
	return p
}

// noRow is further from every row than any other row is.
const noRow = -2 * MaxSide

// nearestRows stores the nearest covered row of each texel's own column.
func (p Padding) nearestRows(covered []bool, width, height, left, right int) {
	last := make([]int32, right-left)
	for x := range last {
		last[x] = noRow
	}
	for y := range height {
		for x, inside := range covered[y*width+left : y*width+right] {
			if inside {
				last[x] = int32(y)
			}
		}
		copy(p[y*width+left:], last)
	}
	for y := height - 2; y >= 0; y-- {
		row := p[y*width+left : y*width+right]
		for x, below := range p[(y+1)*width+left:][:len(row)] {
			if below > int32(y) && below-int32(y) < int32(y)-row[x] {
				row[x] = below
			}
		}
	}
}

// padSite is a covered texel. Its squared distance along a row is a parabola
// with the value cost at column 0.
type padSite struct{ x, y, cost int }

// envelope lists, from the left, the sites that are nearest somewhere on row y.
func (p Padding) envelope(sites []padSite, y int) []padSite {
	for x, row := range p {
		if row == noRow {
			continue
		}
		next := padSite{x, int(row), x*x + (int(row)-y)*(int(row)-y)}
		for n := len(sites); n >= 2; n-- {
			a, b := sites[n-2], sites[n-1]
			if (next.cost-b.cost)*(b.x-a.x) > (b.cost-a.cost)*(next.x-b.x) {
				break
			}
			sites = sites[:n-1]
		}
		sites = append(sites, next)
	}
	return sites
}

func (p Padding) nearestTexels(sites []padSite, y, reach int) {
	for x := range p {
		distance := func(s padSite) int { return s.cost + x*(x-2*s.x) }
		for len(sites) > 1 && distance(sites[1]) < distance(sites[0]) {
			sites = sites[1:]
		}
		if len(sites) > 0 && distance(sites[0]) <= reach*reach {
			p[x] = int32(sites[0].y*len(p) + sites[0].x)
		} else {
			p[x] = int32(y*len(p) + x)
		}
	}
}
