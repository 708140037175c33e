package paint

import (
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

// Sample is the pointer at one moment of a stroke.
type Sample struct {
	// At is in pixels of the view.
	At mgl32.Vec2
	// Pressure runs from 0 to 1. A mouse has 1.
	Pressure float32
}

// dab is one print of the brush's tip.
type dab struct {
	at                mgl32.Vec2
	size, flow, angle float32
	// reach is the furthest from its centre that it marks.
	reach float32
}

// dabber spaces dabs evenly along a path, however its samples are spaced.
type dabber struct {
	brush  Brush
	random *rand.Rand
	last   Sample
	// heading is the way that the pointer last went, in degrees anticlockwise.
	heading float32
	// untilDab is how much further the pointer must go before the next dab.
	untilDab float32
	// lastPressure is that of the last dab.
	lastPressure float32
}

const (
	// lightestSize is the share of its size that a brush keeps with no pressure.
	lightestSize = 0.08
	// firmer is how much harder a pen that stays in one place must press to leave another dab.
	firmer = 0.1
)

// begin puts the brush down without a mark. Its jitter goes by the place, so that the same stroke gives the same dabs.
func (d *dabber) begin(at Sample) {
	d.random = rand.New(rand.NewPCG(uint64(math.Float32bits(at.At[0])), uint64(math.Float32bits(at.At[1]))))
	d.last = at
	d.lastPressure = at.Pressure
	d.untilDab = d.gap(at.Pressure)
}

func (d *dabber) along(path []Sample) (dabs []dab) {
	for _, to := range path {
		if d.random == nil {
			d.begin(to)
			if !d.brush.FollowStroke { // which has no direction yet
				dabs = append(dabs, d.dabAt(to))
			}
		}
		leg := to.At.Sub(d.last.At)
		length := leg.Len()
		if length > 0 {
			d.heading = mgl32.RadToDeg(float32(math.Atan2(float64(-leg[1]), float64(leg[0]))))
		}
		// A pen lands with next to no pressure, so a tap, or the start of a stroke, would otherwise be left blank.
		if d.brush.feelsPressure() && d.untilDab > length && to.Pressure > d.lastPressure+firmer {
			dabs = append(dabs, d.dabAt(to))
		}
		for d.untilDab <= length {
			share := d.untilDab / length
			here := Sample{d.last.At.Add(leg.Mul(share)), textures.Mix(d.last.Pressure, to.Pressure, share)}
			dabs = append(dabs, d.dabAt(here))
			d.untilDab += d.gap(here.Pressure)
		}
		d.untilDab -= length
		d.last = to
	}
	return dabs
}

func (d *dabber) gap(pressure float32) float32 { return max(d.brush.Spacing*d.sizeAt(pressure), 0.5) }

func (d *dabber) sizeAt(pressure float32) float32 {
	if d.brush.PressureSize {
		return d.brush.Size * textures.Mix(lightestSize, 1, pressure)
	}
	return d.brush.Size
}

func (d *dabber) dabAt(s Sample) dab {
	d.lastPressure = s.Pressure
	jitter := d.brush.Jitter
	size := d.sizeAt(s.Pressure)
	// The square root spreads dabs evenly over the disc.
	away := size * jitter.Scatter * textures.Sqrt(d.random.Float32())
	sin, cos := math.Sincos(2 * math.Pi * d.random.Float64())
	result := dab{
		at:    s.At.Add(mgl32.Vec2{float32(cos), float32(sin)}.Mul(away)),
		size:  max(size*(1-jitter.Size*d.random.Float32()), min(size, 1)),
		flow:  d.brush.Flow * (1 - jitter.Flow*d.random.Float32()),
		angle: d.brush.Angle + 360*jitter.Angle*(d.random.Float32()-0.5),
	}
	if d.brush.PressureFlow {
		result.flow *= s.Pressure
	}
	if d.brush.FollowStroke {
		result.angle += d.heading
	}
	result.reach = result.size / 2
	if d.brush.Stamp != nil {
		result.reach = result.size / math.Sqrt2
	}
	return result
}

// Steadied is where a brush goes that trails the pointer on a leash of some length.
// Whatever the hand does within that length leaves it still.
func Steadied(brush, pointer mgl32.Vec2, leash float32) mgl32.Vec2 {
	toPointer := pointer.Sub(brush)
	distance := toPointer.Len()
	if distance <= leash {
		return brush
	}
	return pointer.Sub(toPointer.Mul(leash / distance))
}
