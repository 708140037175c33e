package editor

import (
	"context"

	"patina/stack"
	"patina/stack/bake"
)

// baking supplies the maps that layers read but the document lacks. Drafts are
// only shown: nothing but a finished map is saved or exported.
type baking struct {
	job *Job
	// tried is the last version checked, so a cancelled bake waits for the next edit.
	tried  *stack.Document
	drafts []bake.Result
	// drafted is a copy of draftedFrom with the drafts in it.
	drafted, draftedFrom *stack.Document
}

func (s *Session) bakeMissing() {
	doc := s.Document()
	if s.job.Running() {
		return
	}
	if s.job != nil && !s.job.succeeded {
		s.tried = doc
	}
	if s.job, s.drafts = nil, nil; doc == s.tried {
		return
	}
	if s.tried = doc; !bake.Lacks(doc) {
		return
	}
	s.job = s.Jobs.Start("Baking", func(ctx context.Context, progress stack.Progress) (func(), error) {
		_, err := bake.Missing(ctx, doc, progress, func(result bake.Result) {
			s.Post(func() {
				if ctx.Err() == nil {
					s.takeBaked(result)
				}
			})
		})
		return nil, err
	})
}

func (s *Session) takeBaked(result bake.Result) {
	s.drafts, s.draftedFrom = append(s.drafts, result), nil
	if !result.Draft {
		s.History.Amend(func(d *stack.Document) { result.Apply(d) })
	}
}

// withDrafts is the version to show.
func (s *Session) withDrafts() *stack.Document {
	doc := s.Document()
	if len(s.drafts) == 0 {
		return doc
	}
	if s.draftedFrom != doc {
		s.drafted, s.draftedFrom = doc.Clone(), doc
		for _, draft := range s.drafts {
			draft.Apply(s.drafted)
		}
	}
	return s.drafted
}
