package bake

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/stack"
)

// mostLamps is how many discs stand for all that glows.
const mostLamps = 128

// lamp is a disc that stands for some sparks which lie and face alike.
type lamp struct {
	position mgl32.Vec3
	// facing is the mean normal times the power.
	facing mgl32.Vec3
	area   float32
	// tint is the colour at a brightness of 1.
	tint materials.RGB
	// targets are points of it, for shadow rays to aim at.
	targets [16]*spark
}

// lightOn is the lamp's brightness times its form factor from a spot.
func (l *lamp) lightOn(s *spot, reachSquared float32) float32 {
	x, y, z := l.position[0]-s.position[0], l.position[1]-s.position[1], l.position[2]-s.position[2]
	arriving, leaving := x*s.normal[0]+y*s.normal[1]+z*s.normal[2], -(x*l.facing[0] + y*l.facing[1] + z*l.facing[2])
	squared := x*x + y*y + z*z
	if arriving <= 0 || leaving <= 0 || squared > reachSquared {
		return 0
	}
	// However near a disc is, it fills no more than the whole sky.
	spread := math.Pi * squared
	if spread < l.area {
		spread = l.area
	}
	return arriving / squared * leaving / spread
}

// toward returns the way to one of the lamp's targets, picked by a number from
// 0 to 1. It passes over those that face away, which a round lamp hides itself.
func (l *lamp) toward(from *mgl32.Vec3, pick float32) (x, y, z float32) {
	for i := range len(l.targets) {
		s := l.targets[(int(pick*float32(len(l.targets)))+7*i)%len(l.targets)]
		if x, y, z = s.position[0]-from[0], s.position[1]-from[1], s.position[2]-from[2]; x*s.normal[0]+y*s.normal[1]+z*s.normal[2] < 0 {
			break
		}
	}
	return x, y, z
}

// lamps gathers all that glows, splitting the brightest and widest group until there are enough.
func (w *world) lamps(shown *stack.Composite) (lamps []lamp) {
	sparks := w.sparks(shown)
	if len(sparks) == 0 {
		return nil
	}
	groups := []sparkGroup{w.newGroup(sparks)}
	for len(groups) < mostLamps {
		widest := 0
		for i := range groups {
			if groups[i].spread > groups[widest].spread {
				widest = i
			}
		}
		first, second := groups[widest].split()
		if len(first) == 0 || len(second) == 0 {
			break
		}
		groups[widest] = w.newGroup(first)
		groups = append(groups, w.newGroup(second))
	}
	for _, g := range groups {
		lamps = append(lamps, newLamp(g.sparks))
	}
	return lamps
}

// sparkGroup knows the measure along which its sparks differ most.
type sparkGroup struct {
	sparks  []spark
	measure func(*spark) float32
	mean    float32
	spread  float64
}

func (w *world) newGroup(sparks []spark) sparkGroup {
	g := sparkGroup{sparks: sparks, spread: -1}
	// Facing opposite ways counts as much as lying this far apart.
	turning := w.size / 10
	for axis := range 6 {
		measure := func(s *spark) float32 {
			if axis < 3 {
				return s.position[axis] - sparks[0].position[axis]
			}
			return s.normal[axis-3] * turning / 2
		}
		var power, sum, squares float64
		for i := range sparks {
			weight, at := float64(sparks[i].power()), float64(measure(&sparks[i]))
			power, sum, squares = power+weight, sum+weight*at, squares+weight*at*at
		}
		if spread := squares - sum*sum/power; spread > g.spread {
			g.measure, g.mean, g.spread = measure, float32(sum/power), spread
		}
	}
	return g
}

func (g sparkGroup) split() (first, second []spark) {
	for i := range g.sparks {
		if g.measure(&g.sparks[i]) < g.mean {
			first = append(first, g.sparks[i])
		} else {
			second = append(second, g.sparks[i])
		}
	}
	return first, second
}

func newLamp(sparks []spark) (l lamp) {
	var power float32
	for i := range sparks {
		s := &sparks[i]
		power, l.area = power+s.power(), l.area+s.area
		l.position = l.position.Add(s.position.Sub(l.position).Mul(s.power() / power))
		l.facing = l.facing.Add(s.normal.Mul(s.power()))
		l.tint = l.tint.Mix(s.radiance.Scale(1/brightest(s.radiance)), s.power()/power)
	}
	for i := range l.targets {
		l.targets[i] = &sparks[(2*i+1)*len(sparks)/(2*len(l.targets))]
	}
	return l
}
