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
	held   *holdings
}

// pass draws one step over what lies under it.
type pass struct {
	// outer is the tiling of the layers that it lies within.
	outer mgl32.Mat3
	step
	read      reader
	sublayers []pass
	masks     []reader
	blurred   reader
	levels    curve
	// flat, if it is not nil, stands for all else: it holds each tile of the passes that were flattened.
	flat      [][]buffer
	flattened []pass
}

// reader fills a value from one source. Paint also returns how much of it covers each texel.
type reader func(w *workspace, into value) (cover *buffer)

// compiler holds what stays the same while one recipe is compiled.
type compiler struct {
	ctx      context.Context
	frame    frame
	info     *materials.ChannelInfo
	seen     bool
	canvases []*layers.Canvas
	decals   []placedDecal
	optics   *textures.Tiled
	// held is nil where passes must not be flattened.
	held *holdings
	// inSublayers says that what lies under the passes is not known.
	inSublayers bool
}

func compile(ctx context.Context, c materials.Channel, r recipe, f frame, optics *textures.Tiled) *program {
	return compileAs(ctx, c.Info(), r, f, optics)
}

func compileAs(ctx context.Context, info *materials.ChannelInfo, r recipe, f frame, optics *textures.Tiled) *program {
	seen := info == materials.Albedo.Info() && optics != nil
	with := compiler{ctx: ctx, frame: f, info: info, seen: seen, canvases: r.canvases, decals: r.decals, optics: optics}
	p := &program{info: info, seen: seen, lookup: with.lookup(r)}
	// Bumps may come to tilt a normal, which no table can do.
	if p.lookup == nil || info.Kind == materials.Direction {
		p.held = newHoldings()
		with.held = p.held
		p.passes = with.passes(r.steps, mgl32.Ident3())
	}
	return p
}

func (c compiler) passes(steps []step, outer mgl32.Mat3) []pass {
	return c.passesOver(nil, steps, outer)
}

// passesOver prepares steps that are drawn over others, as a folder's are, and so blur those too.
func (c compiler) passesOver(under []pass, steps []step, outer mgl32.Mat3) []pass {
	var passes []pass
	seen := c.held.count()
	for _, s := range steps {
		if c.ctx.Err() != nil {
			return nil
		}
		if c.held.isDue(seen) && !c.inSublayers {
			passes = []pass{c.flatten(slices.Concat(under, passes))}
			seen = c.held.count()
		}
		inner := s.tiling.Matrix().Mul3(outer)
		p := pass{step: s, outer: outer}
		if s.folder {
			p.sublayers = c.passesOver(slices.Concat(under, passes), s.sublayers, inner)
		} else {
			p.read = c.reader(s.source, inner)
			within := c
			within.inSublayers = true
			p.sublayers = within.passes(s.sublayers, inner)
		}
		for _, m := range s.masks {
			p.masks = append(p.masks, c.maskReader(m.source, outer))
		}
		if s.adjust != nil {
			p.levels = levelsCurve(s.adjust.Levels, c.info.Kind)
		}
		if s.adjust != nil && s.adjust.Blur > 0 {
			p.blurred = c.blur(slices.Concat(under, passes), s.adjust.Blur)
		}
		passes = append(passes, p)
	}
	return passes
}

// draw works out the channel over one tile and rounds it into the tile's components.
func (p *program) draw(w *workspace, tile *textures.Tile) {
	bumped := w.bump != nil && p.info.Kind == materials.Direction
	if p.lookup != nil && !bumped {
		p.lookup.draw(w, p.info, tile)
		return
	}
	defer w.rewind(w.used)
	v := p.evaluate(w)
	if p.info == bumpInfo {
		storeBump(w.of(v[0]), tile)
		return
	}
	if bumped {
		w.addBumps(v, w.bump)
	}
	if p.seen {
		w.convert(v, materials.AlbedoOfSeen)
	}
	if p.info.Kind == materials.Direction && p.info.Stored == 2 {
		w.normalise(v) // readers work out the third component from these two
	}
	for component, from := range v[:p.info.Stored] {
		into := tile[p.info.First+component:]
		if p.info.Kind == materials.Color {
			for i, x := range w.of(from) {
				into[4*i] = textures.SRGBByte(x)
			}
			continue
		}
		for i, x := range w.of(from) {
			into[4*i] = uint8(textures.Saturate(x)*255 + 0.5)
		}
	}
}

func (p *program) evaluate(w *workspace) value {
	v := w.take(p.info.Components())
	for component := range v {
		w.fill(v[component], p.info.Neutral[component])
	}
	w.runAll(p.passes, p.info.Kind, v)
	return v
}

func (w *workspace) runAll(passes []pass, kind materials.Kind, under value) {
	for i := range passes {
		w.run(&passes[i], kind, under)
	}
}

func (w *workspace) run(p *pass, kind materials.Kind, under value) {
	if p.flat != nil {
		for component := range p.flat[w.index] {
			*under[component] = p.flat[w.index][component]
		}
		return
	}
	defer w.rewind(w.used)
	if p.source.canvas > 0 && len(p.sublayers) == 0 && w.unpainted(p.source.canvas) {
		return
	}
	weight, shows := w.weigh(p)
	if !shows {
		return
	}
	over := w.take(len(under))
	if p.folder {
		for component := range over {
			copy(w.of(over[component]), under[component][:])
		}
	} else if p.adjust != nil {
		w.adjust(p, kind, over, under)
	} else if cover := p.read(w, over); cover != nil {
		weight = w.times(weight, cover)
	}
	w.runAll(p.sublayers, kind, over)
	w.shift(over, p.source.Shift)
	if p.halved {
		vector.Stretch(w.of(over[0]), 0.5, 0)
	}
	w.blend(kind, p.blend, under, over, weight)
}

// weigh works out a pass's opacity and masks. A nil weight is 1 everywhere.
func (w *workspace) weigh(p *pass) (weight *buffer, shows bool) {
	if len(p.masks) == 0 {
		return w.uniform(p.opacity), true
	}
	total := w.take(1)
	for i, read := range p.masks {
		m := p.step.masks[i]
		painted := m.source.canvas > 0
		if i == 0 && !painted && m.opacity == 1 && (m.blend == layers.Cover || m.blend == layers.Multiply) {
			read(w, total)
			continue
		}
		if i == 0 {
			w.fill(total[0], startOf(m))
		}
		if painted && w.unpainted(m.source.canvas) {
			continue
		}
		used := w.used
		next := w.take(1)
		weight := w.uniform(m.opacity)
		if cover := read(w, next); cover != nil {
			weight = w.times(weight, cover)
		}
		w.blend(materials.Data, m.blend, total, next, weight)
		w.rewind(used)
	}
	if p.opacity < 1 {
		vector.Stretch(w.of(total[0]), p.opacity, 0)
	}
	return total[0], slices.ContainsFunc(w.of(total[0]), func(v float32) bool { return v > 0 })
}

// startOf is what a layer's first mask blends onto.
func startOf(first maskStep) float32 {
	if first.source.canvas > 0 {
		return first.source.Levels.Apply(first.source.Value[0])
	}
	return first.blend.Identity()
}

func (w *workspace) uniform(opacity float32) *buffer {
	if opacity >= 1 {
		return nil
	}
	p := w.take(1)[0]
	w.fill(p, opacity)
	return p
}

func (w *workspace) times(weight, cover *buffer) *buffer {
	if weight != nil {
		for i, share := range w.of(weight) {
			cover[i] *= share
		}
	}
	return cover
}

func (w *workspace) shift(v value, by layers.Value) {
	for component, p := range v {
		if by[component] != 0 {
			gain, lift := by.Line(component)
			vector.Stretch(w.of(p), gain, lift)
		}
	}
}
