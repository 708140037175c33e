package editor

import (
	"context"
	"time"

	"patina/stack"
	"patina/stack/bake"
	"patina/stack/composite"
)

// dragPause is how long a drag must rest before its exact composite is begun.
const dragPause = 100 * time.Millisecond

// pass is one run of the compositor. Each version gets a quick one, a draft if that
// lacks its weathering, and then an exact one unless another version comes.
type pass struct {
	doc          *stack.Document
	draft, exact bool
	delay        time.Duration
}

func newCompositing(s *Session) *Derived[pass, *stack.Composite] {
	d := DeriveWithCache(s, "Building the textures",
		func(ctx context.Context, compositor *composite.Compositor, p pass, progress stack.Progress) (*stack.Composite, error) {
			compositor.Progress = progress
			return p.run(ctx, compositor)
		})
	// A quick pass always ends, or a drag would show nothing.
	d.Abandon = func(running, wanted pass) bool { return running.exact && running.doc != wanted.doc }
	d.Awaited = true
	return d
}

func (p pass) run(ctx context.Context, compositor *composite.Compositor) (*stack.Composite, error) {
	if p.draft {
		return compositor.Draft(ctx, p.doc)
	}
	if !p.exact {
		return compositor.Preview(ctx, p.doc)
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(p.delay):
		return compositor.Exact(ctx, p.doc)
	}
}

// composeLatest asks for the pass that a version needs next, if any.
func (s *Session) composeLatest(doc *stack.Document) {
	latest := s.Composite()
	// The simulation takes long enough to deserve a progress bar.
	s.compositing.Listed = latest != nil && latest.Document == doc && latest.AwaitsSimulation
	switch {
	case latest == nil || latest.Document != doc:
		s.compositing.Want(pass{doc: doc})
	case s.AwaitsPicture:
	case latest.LacksWeather:
		s.compositing.Want(pass{doc: doc, draft: true})
	case latest.Coarse && s.Input != nil && s.Input.Held():
		s.compositing.Want(pass{doc: doc, exact: true, delay: dragPause})
	case latest.Coarse:
		s.compositing.Want(pass{doc: doc, exact: true})
	}
}

// Composite is the newest result, or nil at first. It may be coarse, or of an
// earlier version: its Document says which.
func (s *Session) Composite() *stack.Composite { return s.compositing.Latest() }

// Exact returns a function that gives a version's exact composite,
// with every map baked. Call that in a job.
func (s *Session) Exact(doc *stack.Document) func(context.Context) (*stack.Composite, error) {
	latest := s.Composite()
	return func(ctx context.Context) (*stack.Composite, error) {
		baked, err := bake.Missing(ctx, doc, nil, nil)
		if err != nil {
			return nil, err
		}
		if isExact(latest, baked) {
			return latest, nil
		}
		return composite.Of(ctx, baked)
	}
}

func isExact(c *stack.Composite, of *stack.Document) bool {
	return c != nil && c.Document == of && !c.Coarse
}

// Settled reports whether no job, awaited result or file dialog is under way, and the composite is as good as it will get.
// That is exact and current, unless the user cancelled the simulation, which then waits for the next edit.
func (s *Session) Settled() bool {
	busy := len(s.Jobs.List) > 0 || s.derived.awaiting() || s.Files.Choosing()
	return !busy && (s.compositing.declined || isExact(s.Composite(), s.Document()))
}

// TexturesOf returns a sheet's newest textures, or nil if it has none yet.
func (s *Session) TexturesOf(id stack.SheetID) *stack.Textures {
	latest := s.Composite()
	if latest == nil || !latest.Document.Has(id) {
		return nil
	}
	return latest.Of(id)
}
