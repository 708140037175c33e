package composite

import (
	"patina/materials"
	"patina/materials/layers"
	"patina/textures"
)

// curveSteps is a multiple of 255, so that 8-bit values fall on the table's entries.
const curveSteps = 4 * 255

// curve is a function on 0..1, tabulated. A nil curve changes nothing.
type curve [curveSteps + 2]float32

func newCurve(f func(float32) float32) *curve {
	c, identity := new(curve), true
	for i := range curveSteps + 1 {
		x := float32(i) / curveSteps
		c[i] = f(x)
		identity = identity && c[i] == x
	}
	if identity {
		return nil
	}
	return c
}

func (c *curve) apply(values []float32) {
	if c == nil {
		return
	}
	for i, v := range values {
		at := textures.Saturate(v) * curveSteps
		step := int(at)
		values[i] = textures.Mix(c[step], c[step+1], at-float32(step))
	}
}

// sourceCurve folds all that a source does to one component into one table.
func sourceCurve(s layers.Source, component int, srgb bool) *curve {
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
