package weather

import (
	"math"

	"patina/textures"
)

// wetness is how the climate's water reaches one surfel. Each is from 0 to about 1.
type wetness struct {
	// wetted is 1 in the open and 0 in shelter.
	wetted float32
	// runoff is the streaks, and soaked their blur.
	runoff, soaked float32
	// pond is standing water, and puddle how far inside a puddle's shore it is.
	pond, puddle float32
	// wick is the height above the ground, where 1 is the tide line of rising damp.
	wick float32
	// splash is rain thrown back from the ground.
	splash float32
}

// damp is 1 at the ground and 0 at the tide line.
func (w *wetness) damp() float32 { return saturate(1 - w.wick) }

// windward is from −1 in the lee to 1 on the weather side.
func (m *simulation) windward(at *surfel) float32 {
	if m.moving[at.point.Part] {
		return 0
	}
	return at.normal.dot(m.wind)
}

// wetted is 1 where rain falls freely on a surfel, however it faces.
func (s *Site) wetted(i int) float32 {
	at := &s.surfels[i]
	if s.moving[at.point.Part] {
		return 0.6 * saturate(2*s.sky[i])
	}
	return saturate(s.rain[i] / (0.13 + 0.75*saturate(at.normal.y)))
}

// sunlit is how much sun a surfel gets over a year.
func (s *Site) sunlit(i int) float32 {
	at := &s.surfels[i]
	if s.moving[at.point.Part] {
		return 0.7 * s.sky[i]
	}
	return s.sky[i] * (0.7 + 0.3*at.normal.y)
}

func (m *simulation) findWater() {
	m.water = make([]wetness, len(m.surfels))
	rain := textures.Sqrt(2 * m.Climate.Rain)
	m.each(func(i int, at *surfel) {
		w := &m.water[i]
		driven := max(1+0.9*m.Climate.Wind*m.windward(at), 0.1)
		w.wetted = m.wetted(i) * rain * driven
		w.runoff = m.runoff[i] * rain * (0.5 + 0.5*driven)
		w.soaked = m.soaked[i] * rain * driven
		if level := m.level(at) * saturate(2*m.rain[i]) * min(rain, 1); level > 0 {
			// No roof is truly flat: where it sags, water stands and leaves a shore.
			sag := 0.2*m.noise(fractal{4.2, 4, 0.45, 1}, at) + 0.9*m.hollow[i] + 0.4*m.pooled[i] - 0.5*m.edge[i]
			w.pond = level * saturate(0.3+sag)
			w.puddle = level * max(sag-0.12, 0)
		}
		w.wick, w.splash = m.rising(at)
	})
}

// rising is the damp that climbs from the ground to a wavering tide line, and the rain that splashes back.
func (m *simulation) rising(at *surfel) (wick, splash float32) {
	const dry = 10
	rise := (at.position.y - m.ground) / m.stature
	if m.moving[at.point.Part] {
		return dry, 0.5 * falloff(max(rise-0.3, 0)/0.1) // a wheel takes its turn in the mud all round
	}
	height := 0.03 + 0.28*m.Climate.Damp
	if rise > 4*height+0.2 {
		return dry, 0
	}
	wick = rise / (height * exp(0.28*m.noise(fractal{4, 5, 0.55, 3}, at)))
	splash = falloff(max(rise, 0)/0.07) * saturate(0.8+0.3*m.noise(fractal{110, 1, 1, 1}, at))
	return max(wick, 0), splash
}

// leak runs the artist's leaks down the model.
func (m *simulation) leak() {
	m.leaked = m.leakage(false)
}

// leakage is the trail of the leaks of water, or of those of rust.
func (m *simulation) leakage(rusty bool) []float32 {
	total := make([]float32, len(m.surfels))
	for _, leak := range m.Leaks {
		if leak.Rusty != rusty {
			continue
		}
		width := 0.003 + 0.03*leak.Width
		centre := m.onSurface(m.toUnit(leak.Position), width)
		source := m.field(func(_ int, at *surfel) float32 {
			away := at.position.minus(centre).length() / max(width, textures.Sqrt(at.area))
			return saturate(1.5 - away)
		})
		trails, pools := m.pour(shower{source: source, density: 6, reach: 0.05 + 0.9*leak.Length, gate: m.rivulets})
		m.soften(trails)
		m.blur(2, pools)
		wet := m.field(func(i int, _ *surfel) float32 {
			flow := trails[i]/width + 0.3*pools[i] + 0.3*source[i]
			return flow / (flow + 0.4)
		})
		// The wall soaks up some of it, in a fringe of streaks on either side.
		soaked := m.spread(wet, 0.012+0.5*width)
		m.each(func(i int, at *surfel) {
			if soaked[i] > 0.002 {
				fringe := saturate(1.8*soaked[i]) * min(m.rivulets(at.position), 1.2)
				total[i] = max(total[i], leak.Amount*saturate(max(0.8*wet[i], fringe)))
			}
		})
	}
	return total
}

// onSurface moves a place that is out of reach of the surface to the nearest one on it.
// A leak may have been typed, or placed before the model was edited.
func (s *Site) onSurface(place vec, reach float32) vec {
	nearest := place
	least := float32(math.MaxFloat32)
	for i := range s.surfels {
		away := s.surfels[i].position.minus(place).length()
		if away <= reach {
			return place
		}
		if away < least {
			least = away
			nearest = s.surfels[i].position
		}
	}
	return nearest
}

// rivulets is the gate of a small flow.
func (m *simulation) rivulets(at vec) float32 {
	return exp(m.lattice.noise(fractal{55, 2, 0.8, 14}, at) - 0.4)
}
