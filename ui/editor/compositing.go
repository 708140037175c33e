package editor

import (
	"context"
	"fmt"
	"time"

	"patina/stack"
	"patina/stack/bake"
	"patina/stack/composite"
)

// dragPause is how long a drag must rest before its exact composite is begun.
const dragPause = 100 * time.Millisecond

// compositing keeps the textures up with the document, one pass at a time: a
// quick one for each version, then an exact one unless another version comes.
type compositing struct {
	compositor        *composite.Compositor
	latest, displayed *stack.Composite
	// stale is set when a filter wants to be run again.
	stale bool
	// composing is the version that a pass is working on, or that one failed on.
	composing *stack.Document
	passing   bool
	// abandon cancels an exact pass. A quick one always ends, or a drag would show nothing.
	abandon context.CancelFunc
}

// Composite is the newest result, or nil at first. It may be coarse, or of an
// earlier version: its Document says which.
func (s *Session) Composite() *stack.Composite { return s.latest }

// Filter turns a composite into the one that the viewport shows. It runs in the background, one call at a time.
type Filter func(context.Context, *stack.Composite) (*stack.Composite, error)

// AddFilter adds a filter after the others.
func (s *Session) AddFilter(f Filter) { s.filters = append(s.filters, f) }

// Refilter runs the filters again, for a change that is not in the document.
func (s *Session) Refilter() { s.stale = true }

// Displayed is Composite after the filters.
func (s *Session) Displayed() *stack.Composite { return s.displayed }

// Exact returns a function that gives the current version's exact composite,
// with every map baked. Call that in a job.
func (s *Session) Exact() func(context.Context) (*stack.Composite, error) {
	doc, latest := s.Document(), s.latest
	return func(ctx context.Context) (*stack.Composite, error) {
		baked, err := bake.Missing(ctx, doc, nil, nil)
		if err != nil {
			return nil, err
		}
		if latest != nil && latest.Document == baked && !latest.Coarse {
			return latest, nil
		}
		return composite.Of(ctx, baked)
	}
}

// Settled reports whether no job or file dialog is under way and the composite is exact and current.
func (s *Session) Settled() bool {
	return len(s.Jobs.List) == 0 && !s.Files.choosing && !s.passing && s.latest != nil && s.latest.Document == s.Document() && !s.latest.Coarse
}

// TexturesOf returns a sheet's newest textures, or nil if it has none yet.
func (s *Session) TexturesOf(id stack.SheetID) *stack.Textures {
	if s.latest == nil || !s.latest.Document.Has(id) {
		return nil
	}
	return s.latest.Of(id)
}

func (s *Session) composeLatest() {
	doc := s.withDrafts()
	if s.compositor == nil {
		s.compositor = new(composite.Compositor)
	}
	switch {
	case s.passing && s.abandon != nil && doc != s.composing:
		s.abandon()
	case s.passing || doc == s.composing:
	case s.latest == nil || s.latest.Document != doc || s.stale:
		s.stale = false
		s.startPass(s.opened, doc, 0, s.compositor.Preview)
	case s.latest.Coarse:
		var pause time.Duration
		if s.Input != nil && s.Input.Held() {
			pause = dragPause
		}
		ctx, cancel := context.WithCancel(s.opened)
		s.abandon = cancel
		s.startPass(ctx, doc, pause, s.compositor.Exact)
	}
}

func (s *Session) startPass(ctx context.Context, doc *stack.Document, pause time.Duration, pass func(context.Context, *stack.Document) (*stack.Composite, error)) {
	s.passing, s.composing = true, doc
	compositor, filters := s.compositor, s.filters
	s.Jobs.workers.Go(func() {
		select {
		case <-ctx.Done():
		case <-time.After(pause):
		}
		var result, displayed *stack.Composite
		_, err := guard(ctx, func(ctx context.Context, _ stack.Progress) (_ func(), err error) {
			result, err = pass(ctx, doc)
			displayed = result
			for i := 0; i < len(filters) && err == nil; i++ {
				displayed, err = filters[i](ctx, displayed)
			}
			return nil, err
		}, nil)
		s.Post(func() {
			if s.compositor == compositor {
				s.endPass(result, displayed, err, ctx.Err() != nil)
			}
		})
	})
}

func (s *Session) endPass(result, displayed *stack.Composite, err error, cancelled bool) {
	if s.abandon != nil {
		s.abandon()
	}
	s.passing, s.abandon = false, nil
	switch {
	case err == nil:
		s.latest, s.displayed, s.composing = result, displayed, nil
	case cancelled:
		s.composing = nil
	default:
		s.Messages.Error(fmt.Errorf("the textures cannot be built: %w", err))
	}
}
