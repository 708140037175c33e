package composite

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/materials/layers"
	"patina/textures"
	"patina/textures/vector"
)

// curveSteps is a multiple of 255, so that 8-bit values fall on the table's entries.
const curveSteps = 4 * 255

// curve is a function on 0..1, tabulated. Most are straight lines, which need no table.
type curve struct {
	gain, lift float32
	// table holds a value and the rise to the next for each step.
	table *[curveSteps + 1][2]float32
}

func newCurve(f func(float32) float32) curve {
	line := curve{gain: f(1) - f(0), lift: f(0)}
	table := new([curveSteps + 1][2]float32)
	straight := true
	for i := range table {
		x := float32(i) / curveSteps
		table[i][0] = f(x)
		if i > 0 {
			table[i-1][1] = table[i][0] - table[i-1][0]
		}
		straight = straight && mgl32.Abs(x*line.gain+line.lift-table[i][0]) < 1e-6
	}
	if straight {
		return line
	}
	return curve{table: table}
}

func (c curve) apply(values []float32) {
	if c.table == nil {
		if c.gain != 1 || c.lift != 0 {
			vector.Stretch(values, c.gain, c.lift)
		}
		return
	}
	for i, v := range values {
		at := textures.Saturate(v) * curveSteps
		step := int(at)
		values[i] = c.table[step][0] + c.table[step][1]*(at-float32(step))
	}
}

// sourceCurve folds all that a source does to one component into one table.
func sourceCurve(s layers.Source, component int, srgb bool) curve {
	return newCurve(func(v float32) float32 {
		v = s.Levels.Apply(v)
		if srgb {
			v = textures.ToLinear(v)
		}
		if last := len(s.Ramp) - 1; last >= 0 {
			at := v * float32(last)
			stop := int(at)
			v = textures.Mix(s.Ramp[stop][component], s.Ramp[min(stop+1, last)][component], at-float32(stop))
		}
		switch s.Encoding {
		case layers.Roughness:
			return materials.SmoothnessOfRoughness(v)
		case layers.Glossiness:
			return materials.SmoothnessOfRoughness(1 - v)
		}
		return v
	})
}
