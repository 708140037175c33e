package viewport

import (
	"slices"

	"patina/materials"
	"patina/viewport/gpu"
)

func (p *pipeline) hasFire() bool {
	return p.scene.View.Mode == Shaded && slices.ContainsFunc(p.right.parts, part.isFire)
}

// HasFlames reports whether the scene shows fire that changes with its time.
func (s Scene) HasFlames() bool {
	doc := s.Composite.Document
	burns := func(part int) bool {
		m := doc.MaterialOn(part)
		return m.Shader == materials.Fire && m.Flames > 0
	}
	glows := func(item Item) bool { return !item.Condition.Dead && item.Condition.Glow > 0 }
	return s.View.Mode == Shaded && s.Layout != SheetOnly && s.Look() == nil &&
		slices.ContainsFunc(s.Items, glows) && slices.ContainsFunc(doc.DrawnParts(), burns)
}

// drawFire draws fire alone, tinted by whatever glass stands before it.
func (p *pipeline) drawFire(s side) {
	hasFireBehind := false
	for _, pt := range p.backToFront(s, func(pt part) bool { return pt.isFire() || pt.isGlass() }) {
		switch {
		case pt.isFire():
			hasFireBehind = true
			box := p.scene.shape().parts[pt.index]
			// Time comes round again, so that floats never run out of digits for the noise.
			const period = 3600
			time := p.scene.Time - period*float32(int(p.scene.Time/period))
			u := gpu.Uniforms{"time": time, "part_corner": box.Low, "part_size": box.Size()}
			p.shade(p.surfaceProgram("fire", pt), pt, gpu.State{Blend: gpu.Add, Depth: gpu.TestDepth}, p.world, u)
		case hasFireBehind:
			p.drawGlassPart(pt, gpu.State{}, true)
		}
	}
}
