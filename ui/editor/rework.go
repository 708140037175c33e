package editor

import (
	"context"

	"patina/stack"
)

// Remake returns a changed copy of a document, with notes for the user. It is nil if nothing has changed.
type Remake func(context.Context, *stack.Document, stack.Progress) (_ *stack.Document, notes []string, _ error)

// Rework is Edit for a change that is slow. If the user edits meanwhile it
// starts again from that version, so neither change is lost.
func (s *Session) Rework(label string, remake Remake) *Job {
	return s.ReworkThen(label, remake, func() {})
}

// ReworkThen is Rework that calls a function once the change is made.
func (s *Session) ReworkThen(label string, remake Remake, then func()) *Job {
	doc := s.Document()
	edits := s.edits
	return s.Jobs.Start(label, func(ctx context.Context, progress stack.Progress) (func(), error) {
		made, notes, err := remake(ctx, doc, progress)
		return func() {
			if s.edits != edits {
				s.ReworkThen(label, remake, then)
				return
			}
			if made != nil {
				s.Commit(label, made)
				then()
			}
			s.Messages.Info(notes...)
		}, err
	})
}
