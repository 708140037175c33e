package bake

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"patina/assets"
	"patina/assets/raster"
	"patina/assets/rays"
	"patina/materials"
	"patina/stack"
	"patina/textures"
	"patina/textures/memory"
)

// texel is what a probe is asked about.
type texel struct {
	x, y int
	assets.Point
	// fan is scratch space.
	fan rays.Fan
}

// probe measures one texel. A measure of one component leaves the others 0.
type probe func(t *texel) materials.RGB

// measure is one kind of bake.
type measure struct {
	components int
	// noisy marks a measure that casts rays, and so gains by more of them.
	noisy bool
	// stepped marks one that jumps where pieces of the model meet.
	stepped bool
	// relative marks noise that grows with the value, which may pass 1.
	relative bool
	// probe prepares one pass over the texels.
	probe func(l lattice, pass int) probe
}

// exact is a measure that needs one look at each texel.
func exact(components int, p probe) measure {
	return measure{components: components, probe: func(lattice, int) probe { return p }}
}

// baker makes one picture of one sheet.
type baker struct {
	*world
	measure
	options Options
	grid    textures.Grid
	set     materials.UVSet
	parts   []int
	// picture turns the measured values into the image that store takes.
	picture func(*field) textures.Image
	// store returns the edit that puts a picture in its place.
	store  func(img textures.Image, draft bool) func(*stack.Sheet)
	wanted func(*stack.Document, stack.SheetID) bool
}

func (w *world) newBaker(id stack.SheetID, options Options) *baker {
	return &baker{world: w, options: options, grid: options.grid(w.doc.Sheet(id)), set: id.Set, parts: w.doc.PartsOf(id)}
}

const (
	firstDraftSide = 256
	draftSamples   = 16
	// draftInterval keeps a long bake from spending its time on drafts.
	draftInterval = 700 * time.Millisecond
)

// firstDraft delivers a draft that is small enough to come at once.
func (b *baker) firstDraft(ctx context.Context, refine Refine) error {
	return b.draft(ctx, firstDraftSide, refine)
}

// draft delivers a picture of some size, if that is far quicker than the finished one.
func (b *baker) draft(ctx context.Context, side int, refine Refine) error {
	small := b.grid.Resized(side)
	samples := min(b.options.Samples, draftSamples)
	if refine == nil || !b.noisy || side > max(b.grid.Width, b.grid.Height) {
		return nil
	}
	draftRays := small.Width * small.Height * samples
	firstPassRays := b.grid.Width * b.grid.Height * min(b.options.Samples, rays.FanSize)
	if 8*draftRays > firstPassRays {
		return nil
	}
	f, err := b.gather(ctx, b.layout(small), samples, nil, nil)
	if err == nil {
		refine(b.result(f, true))
	}
	return err
}

// run follows the first draft with better drafts, and returns the finished picture.
func (b *baker) run(ctx context.Context, progress stack.Progress, refine Refine) (Result, error) {
	const bytesPerTexel = 28
	what := fmt.Sprintf("a bake of %d×%d", b.grid.Width, b.grid.Height)
	if err := memory.Check(bytesPerTexel*b.grid.Width*b.grid.Height, what); err != nil {
		return Result{}, err
	}
	if err := b.draft(ctx, 4*firstDraftSide, refine); err != nil {
		return Result{}, err
	}
	var shown time.Time
	const gathering = 0.85
	layout := b.layout(b.grid)
	f, err := b.gather(ctx, layout, b.options.Samples, func(done float32) { progress.Report(gathering * done) }, func(f *field) {
		if refine != nil && time.Since(shown) > draftInterval {
			refine(b.result(f, true))
			shown = time.Now()
		}
	})
	if err == nil && b.stepped && b.options.Samples > draftSamples {
		err = b.smoothEdges(ctx, layout, f, func(done float32) { progress.Report(textures.Mix(gathering, 1, done)) })
	}
	if err != nil {
		return Result{}, err
	}
	progress.Report(1)
	return b.result(f, false), nil
}

func (b *baker) layout(grid textures.Grid) *raster.Layout {
	return raster.New(b.model, b.parts, int(b.set), grid.Width, grid.Height)
}

// gather measures every texel, a fan of rays in each pass, and shows the field between passes.
func (b *baker) gather(
	ctx context.Context, layout *raster.Layout, samples int, progress stack.Progress, between func(*field),
) (*field, error) {
	if !b.noisy {
		samples = 1
	}
	f := newField(layout.Grid, b.components, b.options.Padding)
	l := newLattice(samples)
	for pass := range l.passes {
		if pass > 0 && between != nil {
			between(f)
		}
		count := (samples - pass + l.passes - 1) / l.passes
		f.samples += count
		probe := b.probe(l, pass)
		share := float32(count) / float32(f.samples)
		err := eachTexel(ctx, layout, progress.Step(pass, l.passes), func(t *texel) { f.blend(t.x, t.y, probe(t), share) })
		if err != nil {
			return nil, err
		}
	}
	return f, nil
}

// eachTexel visits the covered texels on all cores.
func eachTexel(ctx context.Context, layout *raster.Layout, progress stack.Progress, visit func(*texel)) error {
	var done atomic.Int64
	textures.Parallel(layout.Count(), func(i int) {
		if ctx.Err() != nil {
			return
		}
		t := new(texel)
		layout.Within(layout.Bounds(i), func(x, y int, p assets.Point) {
			t.x, t.y, t.Point = x, y, p
			visit(t)
		})
		progress.Report(float32(done.Add(1)) / float32(layout.Count()))
	})
	return ctx.Err()
}

func (b *baker) result(f *field, draft bool) Result {
	if b.noisy {
		f = f.filtered(b.relative)
	}
	img := b.picture(f)
	result := b.newResult(img, b.store(img, draft))
	result.Draft = draft
	return result
}

func (b *baker) newResult(img textures.Image, store func(*stack.Sheet)) Result {
	return Result{Image: img, model: b.model, set: b.set, parts: b.parts, store: store, wanted: b.wanted}
}
