package weather

import (
	"math"

	"patina/materials"
	"patina/textures"
)

// The wear at which a substance's first breaks have opened, and at which its whole share has.
const earlyWear, deadWear = 0.22, 1.05

// harm runs from about −1 to 4, and histograms from 0 to 1.
const lowestHarm, harmRange = -1.5, 6

// findOnset gives each surfel the wear at which it breaks. Harm only orders the breaks: two
// quantiles fit it to the scale of wear, so that any model ages at the same pace.
func (m *simulation) findOnset() {
	chipped := m.chippedEdges()
	harm := m.field(func(i int, at *surfel) float32 {
		return (m.harm(i, at) + chipped[i] - lowestHarm) / harmRange
	})
	harms := make([]histogram, len(m.matters))
	var visible float64
	for i, h := range harm {
		weight := m.visible(i)
		harms[m.matterOf[i]].add(h, weight)
		visible += float64(weight)
	}

	type scale struct{ dead, early float32 }
	scales := make([]scale, len(m.matters))
	for k, matter := range m.matters {
		broken := m.brokenShare(matter)
		early := min(broken*(0.2-0.15*matter.Plates), 0.06)
		if isFitting := matter.Bleeds > 0.9 && !matter.Coating && harms[k].total < 0.03*visible; isFitting {
			broken = min(2*broken, 1) // bolts and straps rust all over
			early = 0.54 * broken
		}
		scales[k] = scale{harms[k].quantile(1 - broken), harms[k].quantile(1 - early)}
	}
	m.onset = m.field(func(i int, _ *surfel) float32 {
		if m.matter(i).Broken == 0 {
			return materials.NeverBreaks
		}
		s := scales[m.matterOf[i]]
		along := (harm[i] - s.dead) / max(s.early-s.dead, 0.02)
		return min(max(textures.Mix(deadWear, earlyWear, along), 0.1), 1.75)
	})
}

// brokenShare is how much of a substance this climate has broken when it is dead.
func (m *simulation) brokenShare(matter Matter) float32 {
	// Each pace is 1 in the temperate climate.
	c := &m.Climate
	water := 0.05 + 0.95*c.Rain + 0.85*c.Damp + 1.1*c.Salt + 0.25*c.Soot
	sun := 0.1 + 1.8*c.Sun
	rubbing := 0.5 + 1.25*c.Handling + 0.6*c.Wind*c.Sand
	byEdges := matter.Edges
	if matter.Oxide {
		byEdges *= 0.3
	}
	pace := (matter.Water*water + matter.Sun*sun + 0.5*byEdges*rubbing + 1e-3) / (matter.Water + matter.Sun + 0.5*byEdges + 1e-3)
	return 1 - float32(math.Pow(float64(1-matter.Broken), float64(pace)))
}

// harm is what drives a surfel to break. Causes lead, and noise only frays them.
func (m *simulation) harm(i int, at *surfel) float32 {
	matter := m.matter(i)
	w := &m.water[i]
	c := &m.Climate
	if matter.Broken == 0 {
		return 0
	}
	weatherSide := saturate(m.windward(at)) * m.sky[i] * c.Wind
	lines := matter.Edges*(0.55+c.Handling)*m.edge[i] + 0.75*matter.Water*m.crease[i]*min(0.3+1.4*c.Rain, 1)
	if lines > 0.01 {
		lines *= saturate(0.6 + 0.35*m.noise(fractal{9, 2, 0.6, 1}, at))
	}
	rising := saturate(1 - w.wick/1.7)
	rising *= (1.4 - 0.4*rising) * min(0.3+1.4*c.Damp, 1)
	water := rising + 0.45*w.soaked + 0.15*w.runoff + 0.45*w.pond + w.puddle + 0.2*w.wetted + 0.4*c.Salt*weatherSide + 1.3*m.leaked[i]
	exposure := 0.7*matter.Sun*m.sunlit(i) + 0.4*c.Sand*weatherSide*(0.3+w.splash)
	return lines + matter.Water*water + exposure + m.fray(matter, at)
}

// fray roughens the outlines of breaks into pits, plates or cracks.
func (m *simulation) fray(matter *Matter, at *surfel) float32 {
	plates := matter.Plates
	fray := (0.09+0.13*plates)*m.noise(fractal{4.5, 2, 0.6, 1}, at) + 0.14*(1-0.75*plates)*m.noise(fractal{20, 4, 0.95, 1.6}, at)
	fray += 0.3 * (1 - plates) * saturate(m.noise(fractal{70, 1, 1, 1}, at)-1.1)
	if plates < 0.4 && matter.Cracks == 0 {
		return fray
	}
	warp := m.lattice.warp(at.position)
	if plates >= 0.4 {
		_, plate := m.lattice.voronoi(at.position.times(26).along(warp, 0.16))
		fray += 0.16 * plates * (plate - 0.5)
	}
	if matter.Cracks == 0 {
		return fray
	}
	// Something that only cracks, as glass does, has straight cracks and no pits.
	brittle := 1 - max(matter.Edges, matter.Water, matter.Sun)
	fray *= 1 - 0.95*brittle
	if open := saturate(0.35 + 0.6*m.noise(fractal{5, 2, 0.6, 1}, at)); open > 0 {
		cells := 5.5 + 3*brittle
		border, _ := m.lattice.voronoi(at.position.times(cells).along(warp, 0.035*(1-0.8*brittle)))
		width := cells * max(0.003, 1.6*textures.Sqrt(at.area))
		fray += 0.7 * matter.Cracks * open * saturate(1-border/width)
	}
	return fray
}

// chippedEdges is the harm along the borders between a coating and what it leaves bare, where water gets under it.
func (m *simulation) chippedEdges() []float32 {
	var coated, bare bool
	for _, matter := range m.matters {
		coated = coated || matter.IsLayered
		bare = bare || !matter.IsLayered
	}
	if !coated || !bare {
		return make([]float32, len(m.surfels))
	}
	share := m.field(func(i int, _ *surfel) float32 {
		if m.matter(i).IsLayered {
			return 1
		}
		return 0
	})
	m.blur(3, share)
	return m.field(func(i int, _ *surfel) float32 { return 3.2 * share[i] * (1 - share[i]) })
}
