package bake

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/rays"
)

// block is the side of the square of texels that share one pattern of rays.
const block = 3

// lattice is a Fibonacci lattice over the unit square, shifted for each texel
// of a block so that together they make one that is three times as fine.
// Averaging any 3×3 texels thus gives the quality of nine times the samples.
type lattice struct{ samples, passes int }

func newLattice(samples int) lattice {
	return lattice{samples, (samples + rays.FanSize - 1) / rays.FanSize}
}

// pattern holds one pass's samples for each texel of a block.
type pattern [block][block][]mgl32.Vec3

func (l lattice) pattern(pass int, sample func(u, v float64) mgl32.Vec3) *pattern {
	p := new(pattern)
	for row := range p {
		for column := range p[row] {
			for i := pass; i < l.samples; i += l.passes {
				at := float64(i) + (float64(column)+0.5)/block
				_, v := math.Modf(at*(math.Phi-1) + float64(row)/block)
				p[row][column] = append(p[row][column], sample(at/float64(l.samples), v))
			}
		}
	}
	return p
}

// picks are the points themselves, in rising order of X.
func (l lattice) picks(pass int) *pattern {
	return l.pattern(pass, func(u, v float64) mgl32.Vec3 { return mgl32.Vec3{float32(u), float32(v)} })
}

// directions lie about +Z. Height turns an even number from 0 to 1 into their Z.
func (l lattice) directions(pass int, height func(u float64) float64) *pattern {
	return l.pattern(pass, func(u, v float64) mgl32.Vec3 {
		z := height(u)
		sin, cos := math.Sincos(2 * math.Pi * v)
		radius := math.Sqrt(1 - z*z)
		return mgl32.Vec3{float32(radius * cos), float32(radius * sin), float32(z)}
	})
}

func cosineWeighted(u float64) float64 { return math.Sqrt(1 - u) }
func uniform(u float64) float64        { return 1 - u }

func (p *pattern) at(x, y int) []mgl32.Vec3 { return p[y%block][x%block] }

// aim fills a fan with directions about a point's normal. Those that smooth
// shading tips into the triangle are mirrored out of it, or facets would show.
func (w *world) aim(fan *rays.Fan, s *surfacePoint, directions []mgl32.Vec3, reach float32) {
	// An orthonormal basis without a branch (Duff and others 2017).
	nx, ny, nz := s.normal.Elem()
	sign := float32(math.Copysign(1, float64(nz)))
	a := -1 / (sign + nz)
	b := nx * ny * a
	tx, ty, tz := 1+sign*nx*nx*a, sign*b, -sign*nx
	bx, by, bz := b, sign+ny*ny*a, -ny
	fx, fy, fz := s.face.Elem()

	fan.Reset(w.origin(s))
	for i := range directions {
		d := &directions[i]
		x, y, z := d[0]*tx+d[1]*bx+d[2]*nx, d[0]*ty+d[1]*by+d[2]*ny, d[0]*tz+d[1]*bz+d[2]*nz
		if rise := x*fx + y*fy + z*fz; rise < 0 {
			x, y, z = x-2*rise*fx, y-2*rise*fy, z-2*rise*fz
		}
		fan.Add(x, y, z, reach)
	}
}
