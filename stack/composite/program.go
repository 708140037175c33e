package composite

import (
	"context"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/materials/layers"
	"patina/textures"
	"patina/textures/vector"
)

// program is a recipe made ready to run at one size: its patterns drawn, its
// pictures shrunk and its curves tabulated.
type program struct {
	info   *materials.ChannelInfo
	passes []pass
	// seen marks an albedo that is worked on as the colour seen and converted at the end.
	seen bool
	// lookup stands in for the passes, if it is not nil.
	lookup *lookup
}

// pass draws one step over what lies under it.
type pass struct {
	step
	read      reader
	sublayers []pass
	masks     []reader
	blurred   reader
	levels    curve
}

// reader fills a value from one source. Paint also returns how much of it covers each texel.
type reader func(b *bench, into value) (cover *plane)

// compiler holds what stays the same while one recipe is compiled.
type compiler struct {
	ctx      context.Context
	frame    frame
	info     *materials.ChannelInfo
	seen     bool
	canvases []*layers.Canvas
	optics   *textures.Tiled
}

func compile(ctx context.Context, c materials.Channel, r recipe, f frame, optics *textures.Tiled) *program {
	with := compiler{ctx, f, c.Info(), c == materials.Albedo && optics != nil, r.canvases, optics}
	if table := with.lookup(r); table != nil {
		return &program{info: with.info, lookup: table}
	}
	return &program{info: with.info, passes: with.passes(r.steps, mgl32.Ident3()), seen: with.seen}
}

func (c compiler) passes(steps []step, outer mgl32.Mat3) []pass {
	var passes []pass
	for i, s := range steps {
		if c.ctx.Err() != nil {
			return nil
		}
		inner := s.tiling.Matrix().Mul3(outer)
		p := pass{step: s, read: c.reader(s.source, inner), sublayers: c.passes(s.sublayers, inner)}
		for _, m := range s.masks {
			p.masks = append(p.masks, c.maskReader(m.source, outer))
		}
		if s.adjust != nil {
			p.levels = levelsCurve(s.adjust.Levels, c.info.Kind)
		}
		if s.adjust != nil && s.adjust.Blur > 0 {
			p.blurred = c.blur(steps[:i], outer, s.adjust.Blur)
		}
		passes = append(passes, p)
	}
	return passes
}

// draw works out the channel over one tile and rounds it into the tile's components.
func (p *program) draw(b *bench, tile *textures.Tile) {
	if p.lookup != nil {
		p.lookup.draw(b, p.info, tile)
		return
	}
	defer b.rewind(b.used)
	v := p.evaluate(b)
	if p.seen {
		b.convert(v, materials.AlbedoOfSeen)
	}
	if p.info.Kind == materials.Direction && p.info.Stored == 2 {
		b.normalise(v) // readers work out the third component from these two
	}
	for component, from := range v[:p.info.Stored] {
		into := tile[p.info.First+component:]
		if p.info.Kind == materials.Color {
			for i, x := range b.of(from) {
				into[4*i] = textures.SRGBByte(x)
			}
			continue
		}
		for i, x := range b.of(from) {
			into[4*i] = uint8(textures.Saturate(x)*255 + 0.5)
		}
	}
}

func (p *program) evaluate(b *bench) value {
	v := b.take(p.info.Components())
	for component := range v {
		b.fill(v[component], p.info.Neutral[component])
	}
	b.runAll(p.passes, p.info.Kind, v)
	return v
}

func (b *bench) runAll(passes []pass, kind materials.Kind, under value) {
	for i := range passes {
		b.run(&passes[i], kind, under)
	}
}

func (b *bench) run(p *pass, kind materials.Kind, under value) {
	defer b.rewind(b.used)
	if p.source.canvas > 0 && len(p.sublayers) == 0 && b.unpainted(p.source.canvas) {
		return
	}
	weight, shows := b.weigh(p)
	if !shows {
		return
	}
	over := b.take(len(under))
	if p.adjust != nil {
		b.adjust(p, kind, over, under)
	} else if cover := p.read(b, over); cover != nil {
		weight = b.times(weight, cover)
	}
	b.runAll(p.sublayers, kind, over)
	b.shift(over, p.source.Shift)
	b.blend(kind, p.blend, under, over, weight)
}

// weigh works out a pass's opacity and masks. A nil weight is 1 everywhere.
func (b *bench) weigh(p *pass) (weight *plane, shows bool) {
	if len(p.masks) == 0 {
		return b.uniform(p.opacity), true
	}
	total := b.take(1)
	for i, read := range p.masks {
		m := p.step.masks[i]
		painted := m.source.canvas > 0
		if i == 0 && !painted && m.opacity == 1 && (m.blend == layers.Cover || m.blend == layers.Multiply) {
			read(b, total)
			continue
		}
		if i == 0 {
			b.fill(total[0], startOf(m))
		}
		if painted && b.unpainted(m.source.canvas) {
			continue
		}
		used := b.used
		next, weight := b.take(1), b.uniform(m.opacity)
		if cover := read(b, next); cover != nil {
			weight = b.times(weight, cover)
		}
		b.blend(materials.Data, m.blend, total, next, weight)
		b.rewind(used)
	}
	if p.opacity < 1 {
		vector.Stretch(b.of(total[0]), p.opacity, 0)
	}
	return total[0], slices.ContainsFunc(b.of(total[0]), func(w float32) bool { return w > 0 })
}

// startOf is what a layer's first mask blends onto.
func startOf(first maskStep) float32 {
	if first.source.canvas > 0 {
		return first.source.Levels.Apply(first.source.Value[0])
	}
	return 1
}

func (b *bench) uniform(opacity float32) *plane {
	if opacity >= 1 {
		return nil
	}
	p := b.take(1)[0]
	b.fill(p, opacity)
	return p
}

func (b *bench) times(weight, cover *plane) *plane {
	if weight != nil {
		for i, w := range b.of(weight) {
			cover[i] *= w
		}
	}
	return cover
}

func (b *bench) shift(v value, by layers.Value) {
	for component, p := range v {
		if by[component] != 0 {
			gain, lift := by.Line(component)
			vector.Stretch(b.of(p), gain, lift)
		}
	}
}
