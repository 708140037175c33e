package noise

import (
	"math"

	"patina/textures"
)

// maxSupersampling bounds the cost of features that are smaller than a texel.
const maxSupersampling = 4

// Render draws one tile. It is the same picture at any size and on any number
// of cores. An unknown kind is black.
func (p Pattern) Render(width, height int) *textures.Grey16 {
	img := textures.NewGrey16(width, height)
	kind, ok := KindByName(p.Kind)
	if !ok {
		return img
	}
	features := p.lattice(kind)
	samples := func(count, side int) int { return min(max((count*kind.texels+side-1)/side, 1), maxSupersampling) }
	across, down := samples(features.columns, width), samples(features.rows, height)
	textures.Bands(height, func(top, bottom int) {
		s := newScan(features, p.Amount, width*across, height*down)
		sum := make([]float32, width)
		for y := top; y < bottom; y++ {
			if across*down == 1 {
				store(img.Row(y), s.draw(y, kind.draw), 1)
				continue
			}
			clear(sum)
			for sub := range down {
				row := s.draw(y*down+sub, kind.draw)
				for x := range sum {
					for _, v := range row[x*across : (x+1)*across] {
						sum[x] += textures.Saturate(v)
					}
				}
			}
			store(img.Row(y), sum, 1/float32(across*down))
		}
	})
	if p.Warp > 0 {
		return warp(img, features, p.Warp)
	}
	return img
}

func store(dst []uint16, src []float32, gain float32) {
	for x, v := range src {
		dst[x] = uint16(textures.Saturate(v*gain)*65535 + 0.5)
	}
}

// scan is one row of a pattern being drawn. Kinds work a row at a time because
// all that depends on V is then computed once.
type scan struct {
	lattice
	// out starts as zeros.
	out []float32
	// y is the row's place, and dx and dy are a texel's size, all in features.
	y, dx, dy float32
	v         float32
	height    int
	// amount runs from a quarter to four.
	amount float32

	buffers [][]float32
	used    int
	knots   []float32
	stamps  map[int][]stamp
}

func newScan(features lattice, amount float32, width, height int) *scan {
	return &scan{
		lattice: features, out: make([]float32, width), height: height,
		dx: float32(features.columns) / float32(width), dy: float32(features.rows) / float32(height),
		amount: float32(math.Pow(4, float64(min(max(amount, -1), 1)))),
		stamps: map[int][]stamp{},
	}
}

func (s *scan) draw(y int, kind func(*scan)) []float32 {
	s.v = (float32(y) + 0.5) / float32(s.height)
	s.y, s.used = s.v*float32(s.rows), 0
	clear(s.out)
	kind(s)
	return s.out
}

// x is a texel's place along the row, in features.
func (s *scan) x(texel int) float32 { return (float32(texel) + 0.5) * s.dx }

// aspect is a feature's length along U over its length along V.
func (s *scan) aspect() float32 { return float32(s.rows) / float32(s.columns) }

// buffer lends a row of zeros until the next row begins.
func (s *scan) buffer() []float32 {
	if s.used == len(s.buffers) {
		s.buffers = append(s.buffers, make([]float32, len(s.out)))
	}
	s.used++
	clear(s.buffers[s.used-1])
	return s.buffers[s.used-1]
}

// warp reads an image through a smooth random displacement. It depends only on
// the lattice, so bricks and their shades bend alike.
func warp(src *textures.Grey16, features lattice, strength float32) *textures.Grey16 {
	dst := textures.NewGrey16(src.Size())
	reach := strength / float32(max(features.columns, features.rows))
	reachX, reachY := reach*float32(src.Width), reach*float32(src.Height)
	textures.Bands(dst.Height, func(top, bottom int) {
		s := newScan(features, 0, dst.Width, dst.Height)
		for y := top; y < bottom; y++ {
			s.draw(y, func(s *scan) {
				right := s.fractal(features.finer(1, 1), 4, 0.5)
				down := s.fractal(features.finer(1, 1).finer(1, 1), 4, 0.5)
				for x := range s.out {
					s.out[x] = bilinear(src, float32(x)+right[x]*reachX, float32(y)+down[x]*reachY)
				}
			})
			store(dst.Row(y), s.out, 1.0/65535)
		}
	})
	return dst
}

func bilinear(p *textures.Grey16, x, y float32) float32 {
	column, across := split(x)
	row, down := split(y)
	left, right := wrap(column, p.Width), wrap(column+1, p.Width)
	upper, lower := wrap(row, p.Height)*p.Width, wrap(row+1, p.Height)*p.Width
	return textures.Mix(
		textures.Mix(float32(p.Pix[upper+left]), float32(p.Pix[upper+right]), across),
		textures.Mix(float32(p.Pix[lower+left]), float32(p.Pix[lower+right]), across), down)
}
