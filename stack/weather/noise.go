package weather

import (
	"math"
	"sync"

	"patina/textures"
)

// latticeSide is the period of the solid noises, in cells. Each octave is turned, so the repeat never shows.
const latticeSide = 32

type lattice [latticeSide * latticeSide * latticeSide]float32

var sharedLattice = sync.OnceValue(func() *lattice {
	l := new(lattice)
	for i := range l {
		l[i] = random(i, 1)
	}
	return l
})

func (l *lattice) at(x, y, z int) float32 {
	const mask = latticeSide - 1
	return l[((z&mask)*latticeSide+y&mask)*latticeSide+x&mask]
}

func cellOf(v float32) (cell int, within float32) {
	floor := float32(math.Floor(float64(v)))
	return int(floor), v - floor
}

// value is value noise from 0 to 1.
func (l *lattice) value(p vec) float32 {
	x, u := cellOf(p.x)
	y, v := cellOf(p.y)
	z, w := cellOf(p.z)
	u *= u * (3 - 2*u)
	v *= v * (3 - 2*v)
	w *= w * (3 - 2*w)
	mix := textures.Mix
	near := mix(mix(l.at(x, y, z), l.at(x+1, y, z), u), mix(l.at(x, y+1, z), l.at(x+1, y+1, z), u), v)
	far := mix(mix(l.at(x, y, z+1), l.at(x+1, y, z+1), u), mix(l.at(x, y+1, z+1), l.at(x+1, y+1, z+1), u), v)
	return mix(near, far, w)
}

// flat is value noise in one layer of the lattice.
func (l *lattice) flat(across, along float32, z int) float32 {
	x, u := cellOf(across)
	y, v := cellOf(along)
	return textures.Mix(textures.Mix(l.at(x, y, z), l.at(x+1, y, z), u), textures.Mix(l.at(x, y+1, z), l.at(x+1, y+1, z), u), v)
}

// fractal describes a solid noise with a mean of 0 and a deviation of about 1.
type fractal struct {
	// cycles is how many cells of its first octave span the model.
	cycles  float32
	octaves int
	// gain is each octave's share of the one before, and tall stretches the noise upward.
	gain, tall float32
}

func (l *lattice) noise(f fractal, p vec) float32 {
	const deviation = 0.185 // of one octave
	// Noises differ in their cycles, which so serve as their seeds.
	p = vec{p.x*f.cycles + 1.7*f.cycles, p.y*f.cycles/f.tall + f.tall, p.z*f.cycles + f.gain}
	var sum, power float32
	amplitude := float32(1)
	for range f.octaves {
		p = vec{0.8*p.y + 0.6*p.z, -0.8*p.x + 0.36*p.y - 0.48*p.z, -0.6*p.x - 0.48*p.y + 0.64*p.z}
		sum += amplitude * (l.value(p) - 0.5)
		power += amplitude * amplitude
		amplitude *= f.gain
		p = p.times(2.1)
	}
	return sum / (deviation * textures.Sqrt(power))
}

// warp is a wandering offset, which takes the straight lines out of cells.
func (l *lattice) warp(p vec) vec {
	q := vec{p.x*22 + p.y*9, p.y*22 + p.z*9, p.z*22 + p.x*9}
	fine := q.times(2.7)
	wander := func(shift vec) float32 { return 4.6*l.value(q.plus(shift)) + 2.4*l.value(fine.plus(shift)) - 3.5 }
	return vec{wander(vec{3.3, 0, 0}), wander(vec{0, 11.7, 0}), wander(vec{0, 0, 19.1})}
}

// voronoi returns how far a point is from the border of its cell, and a number from 0 to 1 for that cell.
func (l *lattice) voronoi(p vec) (border, tag float32) {
	x, u := cellOf(p.x)
	y, v := cellOf(p.y)
	z, w := cellOf(p.z)
	first, second := float32(9), float32(9)
	for k := -1; k <= 1; k++ {
		for j := -1; j <= 1; j++ {
			for i := -1; i <= 1; i++ {
				seed := l.at(x+i, y+j, z+k)
				gap := vec{float32(i) - u, float32(j) - v, float32(k) - w}.plus(scattered(seed))
				if squared := gap.dot(gap); squared < first {
					first, second = squared, first
					tag = seed
				} else if squared < second {
					second = squared
				}
			}
		}
	}
	return textures.Sqrt(second) - textures.Sqrt(first), tag
}

// spot is 1 inside a ball that each cell holds. Most are tiny and a few fill their cell.
func (l *lattice) spot(p vec) float32 {
	x, u := cellOf(p.x)
	y, v := cellOf(p.y)
	z, w := cellOf(p.z)
	size := l.at(x+7, y, z)
	radius := 0.5 * size * size
	centre := vec{radius, radius, radius}.along(scattered(l.at(x, y, z)), 1-2*radius)
	return smoothstep(0, 0.12, radius-centre.minus(vec{u, v, w}).length())
}

// scattered makes a point in the unit cube from the three bytes of one random number.
func scattered(seed float32) vec {
	bits := uint32(seed * (1 << 24))
	return vec{float32(bits >> 16), float32(bits >> 8 & 255), float32(bits & 255)}.times(1.0 / 256)
}
