package bake

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/stack"
)

// mostLamps is how many discs stand for all that glows.
const mostLamps = 128

// lamp is a disc that stands for some emitters which lie and face alike.
type lamp struct {
	position mgl32.Vec3
	// facing is the mean normal times the power.
	facing mgl32.Vec3
	area   float32
	// tint is the colour at a brightness of 1.
	tint materials.RGB
	// targets are points of it, for shadow rays to aim at.
	targets [16]*emitter
}

// lightOn is the lamp's brightness times its form factor from a point.
func (l *lamp) lightOn(s *surfacePoint, reachSquared float32) float32 {
	x, y, z := l.position[0]-s.position[0], l.position[1]-s.position[1], l.position[2]-s.position[2]
	arriving := x*s.normal[0] + y*s.normal[1] + z*s.normal[2]
	leaving := -(x*l.facing[0] + y*l.facing[1] + z*l.facing[2])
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
		x, y, z = s.position[0]-from[0], s.position[1]-from[1], s.position[2]-from[2]
		if x*s.normal[0]+y*s.normal[1]+z*s.normal[2] < 0 {
			break
		}
	}
	return x, y, z
}

// lamps gathers all that glows, splitting the brightest and widest group until there are enough.
func (w *world) lamps(shown *stack.Composite) (lamps []lamp) {
	emitters := w.emitters(shown)
	if len(emitters) == 0 {
		return nil
	}
	groups := []emitterGroup{w.newGroup(emitters)}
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
		lamps = append(lamps, newLamp(g.emitters))
	}
	return lamps
}

// emitterGroup knows the measure along which its emitters differ most.
type emitterGroup struct {
	emitters []emitter
	measure  func(*emitter) float32
	mean     float32
	spread   float64
}

func (w *world) newGroup(emitters []emitter) emitterGroup {
	g := emitterGroup{emitters: emitters, spread: -1}
	// Facing opposite ways counts as much as lying this far apart.
	turning := w.size / 10
	for axis := range 6 {
		measure := func(s *emitter) float32 {
			if axis < 3 {
				return s.position[axis] - emitters[0].position[axis]
			}
			return s.normal[axis-3] * turning / 2
		}
		var power, sum, squares float64
		for i := range emitters {
			weight := float64(emitters[i].power())
			at := float64(measure(&emitters[i]))
			power += weight
			sum += weight * at
			squares += weight * at * at
		}
		if spread := squares - sum*sum/power; spread > g.spread {
			g.measure = measure
			g.mean = float32(sum / power)
			g.spread = spread
		}
	}
	return g
}

func (g emitterGroup) split() (first, second []emitter) {
	for i := range g.emitters {
		if g.measure(&g.emitters[i]) < g.mean {
			first = append(first, g.emitters[i])
		} else {
			second = append(second, g.emitters[i])
		}
	}
	return first, second
}

func newLamp(emitters []emitter) (l lamp) {
	var power float32
	for i := range emitters {
		s := &emitters[i]
		power += s.power()
		l.area += s.area
		l.position = l.position.Add(s.position.Sub(l.position).Mul(s.power() / power))
		l.facing = l.facing.Add(s.normal.Mul(s.power()))
		l.tint = l.tint.Mix(s.radiance.Scale(1/brightest(s.radiance)), s.power()/power)
	}
	for i := range l.targets {
		l.targets[i] = &emitters[(2*i+1)*len(emitters)/(2*len(l.targets))]
	}
	return l
}
