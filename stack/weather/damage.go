package weather

import (
	"sort"

	"patina/materials/weathering"
	"patina/textures"
)

// impact is one hit on the model.
type impact struct {
	centre, normal vec
	radius         float32
	// when is the wear at which it lands.
	when float32
}

// damage scorches, dents and bloodies the model.
func (m *simulation) damage(tally *stainTally) {
	amount := m.Climate.Damage
	if amount == 0 || len(m.surfels) == 0 {
		return
	}
	exposed := make([]float32, len(m.surfels))
	var total float64
	for i := range exposed {
		total += float64(m.visible(i) * m.sky[i] * (1 + m.Climate.Wind*m.windward(&m.surfels[i])))
		exposed[i] = float32(total)
	}
	impacts := func(count float32, stream int, smallest, largest float32) (list []impact) {
		for k := range int(count*amount + 0.9) {
			share := random(k, stream) * float32(total)
			at := &m.surfels[sort.Search(len(exposed)-1, func(i int) bool { return exposed[i] > share })]
			size := random(k, stream+1)
			list = append(list, impact{at.position, at.normal, textures.Mix(smallest, largest, size*size), 0.12 + 0.85*random(k, stream+2)})
		}
		return list
	}
	scorches, dents, wounds := impacts(16, 10, 0.05, 0.15), impacts(130, 20, 0.007, 0.022), impacts(14, 30, 0.018, 0.05)

	blood := make([]float32, len(m.surfels))
	m.each(func(i int, at *surfel) {
		for _, hit := range scorches {
			m.scorch(i, at, hit)
		}
		for _, hit := range dents {
			m.dent(i, at, hit)
		}
		for _, hit := range wounds {
			blood[i] = max(blood[i], m.splatter(at, hit))
		}
	})
	trails, _ := m.pour(shower{source: blood, density: 8, reach: 0.09, gate: m.rivulets})
	m.soften(trails)
	m.each(func(i int, _ *surfel) {
		blood[i] = max(blood[i], smoothstep(0.004, 0.03, trails[i]))
		// A material has one colour of stain, and what is left of the rust's would look like more blood.
		m.stain[i] *= 1 - 0.9*saturate(2*amount)
	})
	*tally = nil
	m.addStain(blood, weathering.Blood, tally)
}

// away is how far a surfel is from an impact, in radii. Nothing reaches one that faces the other way.
func (hit *impact) away(at *surfel, reach float32) (radii float32, reached bool) {
	gap := at.position.minus(hit.centre)
	if gap.dot(gap) > reach*reach*hit.radius*hit.radius || at.normal.dot(hit.normal) < -0.2 {
		return 0, false
	}
	return gap.length() / hit.radius, true
}

// scorch is a star of soot, with the surface burnt off at its heart.
func (m *simulation) scorch(i int, at *surfel, hit impact) {
	away, reached := hit.away(at, 2)
	if !reached {
		return
	}
	rays := m.lattice.value(at.position.minus(hit.centre).unit().times(4).plus(hit.centre.times(50)))
	away *= 0.65 + 0.7*rays
	m.soil[i] = max(m.soil[i], smoothstep(1.3, 0.25, away))
	m.growth[i] *= smoothstep(0.4, 1.2, away)
	if m.matter(i).Broken > 0 {
		m.onset[i] = min(m.onset[i], hit.when+0.2+3*away)
	}
}

// dent is a small break whose onset falls steeply to its middle, so that it shows as a crater.
func (m *simulation) dent(i int, at *surfel, hit impact) {
	away, reached := hit.away(at, 2.5)
	if !reached {
		return
	}
	away *= 1 + 0.12*m.noise(fractal{90, 1, 1, 1}, at)
	m.soil[i] = max(m.soil[i], 0.8*bell(away, 0.55), 0.4*bell(away, 1.6))
	m.onset[i] = min(m.onset[i], hit.when-0.3+0.9*away*away)
}

// splatter is a blot with droplets round it.
func (m *simulation) splatter(at *surfel, hit impact) float32 {
	away, reached := hit.away(at, 3)
	if !reached {
		return 0
	}
	blot := smoothstep(0.8, 0.6, away+0.22*m.noise(fractal{45, 3, 0.7, 1}, at))
	return max(blot, m.lattice.spot(at.position.times(75))*smoothstep(3, 1.5, away))
}
