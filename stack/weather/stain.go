package weather

import (
	"slices"

	"patina/materials"
	"patina/materials/weathering"
)

// bleed carries oxide from what breaks early onto whatever lies below it.
func (m *simulation) bleed(tally *stainTally) {
	m.stain = make([]float32, len(m.surfels))
	// Rust and verdigris run apart, so that each material can take the colour of the one that reaches it.
	for _, green := range []bool{false, true} {
		bleeds := func(matter Matter) bool { return matter.Bleeds > 0 && (matter.Under[1] > matter.Under[0]) == green }
		if slices.ContainsFunc(m.matters, bleeds) {
			m.bleedFrom(bleeds, tally)
		}
	}
	if slices.ContainsFunc(m.Leaks, func(leak weathering.Leak) bool { return leak.Rusty }) {
		m.addStain(m.leakage(true), materials.RustStain, tally)
	}
}

func (m *simulation) bleedFrom(bleeds func(Matter) bool, tally *stainTally) {
	strengths := make([]float32, len(m.matters))
	for k, matter := range m.matters {
		if bleeds(matter) {
			strengths[k] = matter.Bleeds
		}
	}
	oxide := m.field(func(i int, _ *surfel) float32 {
		return strengths[m.matterOf[i]] * saturate((deadWear-m.onset[i])/0.7) * saturate(3*m.sky[i])
	})
	var color materials.RGB
	var total float32
	for i, amount := range oxide {
		if weight := amount * m.surfels[i].area; weight > 0 {
			total += weight
			color = color.Mix(m.matter(i).Under, weight/total)
		}
	}
	if total == 0 {
		return
	}

	// A lone bolt bleeds more than a rusty field does.
	around := m.spread(oxide, 0.03)
	source := m.field(func(i int, _ *surfel) float32 { return oxide[i] / (0.05 + around[i]) })
	trails, _ := m.pour(shower{source: source, density: 50, reach: 0.08 + 0.18*m.Climate.Rain, gate: m.rivulets})
	wide := slices.Clone(trails)
	m.soften(trails)
	m.blur(3, wide)
	rain := min(0.05+1.9*m.Climate.Rain, 1.3)
	m.addStain(m.field(func(i int, _ *surfel) float32 {
		flow := rain * (0.55*trails[i] + 0.45*wide[i])
		// A trace wherever a break may open tells the shader to ring it with stain first.
		halo := 0.3 * strengths[m.matterOf[i]] * saturate((1.45-m.onset[i])/0.5)
		return max(flow/(flow+0.038), halo)
	}), stainOf(color), tally)
}

// stainOf is the colour that an oxide dyes things, which is brighter and yellower than its own.
func stainOf(oxide materials.RGB) materials.RGB {
	oxide[1] *= 1.02
	oxide[2] *= 0.5 + 0.5*saturate(oxide[2]/oxide[0])
	return oxide.Scale(min(0.34/(slices.Max(oxide[:])+1e-4), 2.2))
}

func (m *simulation) addStain(amounts []float32, color materials.RGB, tally *stainTally) {
	weights := make([]float32, len(m.Materials))
	for i, amount := range amounts {
		m.stain[i] = max(m.stain[i], amount)
		weights[m.MaterialOf[m.surfels[i].point.Part]] += amount * amount * m.visible(i)
	}
	*tally = append(*tally, stainSource{color, weights})
}

// stainTally lists the colours of stain that the model has.
type stainTally []stainSource

// stainSource is one colour of stain, and how much of it lies on each material.
type stainSource struct {
	color   materials.RGB
	weights []float32
}

// colors gives each material the colour of which it has most, since a material has only one.
func (tally stainTally) colors(count int) []materials.RGB {
	colors := make([]materials.RGB, count)
	for material := range colors {
		colors[material] = materials.RustStain
		var most float32
		for _, source := range tally {
			if source.weights[material] > most {
				colors[material], most = source.color, source.weights[material]
			}
		}
	}
	return colors
}
