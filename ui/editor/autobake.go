package editor

import (
	"context"

	"patina/stack"
	"patina/stack/bake"
)

// autoBake supplies the maps that layers read but the document lacks. Drafts
// are only shown: nothing but a finished map is saved or exported.
type autoBake struct {
	session *Session
	// baking has no value of its own, since each map is taken as soon as it is ready.
	baking *Derived[*stack.Document, struct{}]
	// lacks says whether the version that was last checked lacks a map.
	checked *stack.Document
	lacks   bool

	drafts []bake.Result
	// drafted is a copy of draftedFrom with the drafts in it.
	drafted, draftedFrom *stack.Document
}

func newAutoBake(s *Session) *autoBake {
	b := &autoBake{session: s}
	b.baking = Derive(s, "Baking", b.bake)
	b.baking.Listed = true
	return b
}

// keepUp bakes what the current version lacks. A cancelled bake waits for the next edit.
func (b *autoBake) keepUp() {
	doc := b.session.Document()
	if doc != b.checked {
		b.checked = doc
		b.lacks = bake.Lacks(doc)
	}
	if !b.baking.Running() {
		b.drafts = nil
		b.drafted, b.draftedFrom = nil, nil
	}
	// A bake that began in mid-drag would be out of date at once, and slow the drag.
	dragging := b.session.Input != nil && b.session.Input.Held()
	if b.lacks && !dragging || b.baking.Running() {
		b.baking.Want(doc)
	}
}

func (b *autoBake) bake(ctx context.Context, doc *stack.Document, progress stack.Progress) (struct{}, error) {
	_, err := bake.Missing(ctx, doc, progress, func(result bake.Result) {
		b.session.Post(func() {
			if ctx.Err() == nil {
				b.take(result)
			}
		})
	})
	return struct{}{}, err
}

func (b *autoBake) take(result bake.Result) {
	b.drafts = append(b.drafts, result)
	b.draftedFrom = nil
	if !result.Draft {
		b.session.History.Amend(func(d *stack.Document) { result.Apply(d) })
	}
}

// withDrafts is the version to show.
func (b *autoBake) withDrafts() *stack.Document {
	doc := b.session.Document()
	if len(b.drafts) == 0 {
		return doc
	}
	if b.draftedFrom != doc {
		b.draftedFrom = doc
		b.drafted = doc.Clone()
		for _, draft := range b.drafts {
			draft.Apply(b.drafted)
		}
	}
	return b.drafted
}
