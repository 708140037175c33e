package cube

import (
	"math"
	"sync"

	"patina/textures"
)

const (
	// margin is how far the widest blur reaches past a face's edge, in texels.
	margin = 14
	// kernelSteps is how many kernels are tabled for each texel² of variance.
	kernelSteps = 16
)

// blur convolves the sphere with a Gaussian whose variance, in radians², is at
// most that of the format's level of this size.
//
// A round spot of the sphere projects onto a face at (u, v) as an ellipse of
// covariance r²·[1+u², uv; uv, 1+v²], with r² = 1 + u² + v². That is the sum
// of a horizontal, a vertical and a diagonal line, so three one-dimensional
// passes make it.
func blur(sky *Map, variance float32) *Map {
	out := New(sky.Size)
	inTexels := variance * float32(sky.Size*sky.Size) / 4
	textures.Parallel(6, func(face int) {
		p := newPadded(sky, face)
		p.pass(inTexels, func(u, v float32) (float32, int) { return 1 + u*u - textures.Abs(u*v), 1 })
		p.pass(inTexels, func(u, v float32) (float32, int) { return 1 + v*v - textures.Abs(u*v), p.img.Width })
		p.pass(inTexels, func(u, v float32) (float32, int) {
			if u*v < 0 {
				return -u * v, p.img.Width - 1
			}
			return u * v, p.img.Width + 1
		})
		for y := range sky.Size {
			copy(out.Faces[face].Row(y), p.img.Row(y + margin)[4*margin:])
		}
	})
	return out
}

// padded is a face with a margin of its neighbours, projected onto its own plane.
type padded struct {
	img, spare *textures.Floats
	// at is each row's or column's coordinate.
	at []float32
	// busy is how many rows a blur can change. Below them all is flat ground.
	busy int
}

func newPadded(sky *Map, face int) *padded {
	side := sky.Size + 2*margin
	p := &padded{img: textures.New[float32](side, side), spare: textures.New[float32](side, side), at: make([]float32, side)}
	for y := range side {
		p.at[y] = sky.coordinate(y - margin)
		for x := 0; x < side; x++ {
			if x == margin && y >= margin && y < side-margin {
				x += copy(p.img.Row(y)[4*x:], sky.Faces[face].Row(y-margin)) / 4
			}
			direction, _ := sky.Texel(face, x-margin, y-margin)
			*p.img.At(x, y) = sky.Sample(direction)
		}
	}
	flatFrom := side * side
	last := *p.img.At(side-1, side-1)
	for flatFrom > 0 && *p.img.At(flatFrom-1, 0) == last {
		flatFrom--
	}
	if flatFrom > 0 {
		p.busy = min(flatFrom/side+margin, side)
	}
	copy(p.spare.Pix[4*p.busy*side:], p.img.Pix[4*p.busy*side:])
	return p
}

// pass blurs along a line, whose share of the variance and step between texels vary over the face.
func (p *padded) pass(variance float32, line func(u, v float32) (share float32, step int)) {
	table := kernels()
	side := p.img.Width
	src := p.img.Pix
	for y, v := range p.at[:p.busy] {
		for x, u := range p.at {
			share, step := line(u, v)
			weights := table[min(int(kernelSteps*variance*share*(1+u*u+v*v)+0.5), len(table)-1)]
			room := min(x, side-1-x, y, side-1-y)
			switch step {
			case 1:
				room = min(x, side-1-x)
			case side:
				room = min(y, side-1-y)
			}
			gather(p.spare.At(x, y), src, 4*(y*side+x), 4*step, weights[:min(len(weights), room)])
		}
	}
	p.img, p.spare = p.spare, p.img
}

// gather weighs the pairs of texels on either side of one. The centre takes
// what weight is left, so a flat colour stays exactly as it is.
func gather(dst *[4]float32, src []float32, centre, step int, weights []float32) {
	c := (*[4]float32)(src[centre:])
	r2, g2, b2, a2 := 2*c[0], 2*c[1], 2*c[2], 2*c[3]
	r, g, b, a := c[0], c[1], c[2], c[3]
	before, after := centre, centre
	for _, w := range weights {
		before, after = before-step, after+step
		p, q := src[before:before+4:before+4], src[after:after+4:after+4]
		r, g, b, a = r+w*(p[0]+q[0]-r2), g+w*(p[1]+q[1]-g2), b+w*(p[2]+q[2]-b2), a+w*(p[3]+q[3]-a2)
	}
	*dst = [4]float32{r, g, b, a}
}

// kernels holds one side of a Gaussian, without its centre, for each variance.
var kernels = sync.OnceValue(func() [][]float32 {
	const widest = 24 // texel²
	table := make([][]float32, widest*kernelSteps)
	for i := 1; i < len(table); i++ {
		variance := float64(i) / kernelSteps
		if variance <= 1.0/3 {
			table[i] = []float32{float32(variance / 2)}
			continue
		}
		total := float32(1)
		for k := 1.0; k < 2.9*math.Sqrt(variance)+0.5; k++ {
			weight := float32(math.Exp(-k * k / (2 * variance)))
			table[i] = append(table[i], weight)
			total += 2 * weight
		}
		for k := range table[i] {
			table[i][k] /= total
		}
	}
	return table
})
