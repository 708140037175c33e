// Package unique offers to give a material texels of its own, for the features that need them.
package unique

import (
	"context"
	"fmt"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/bake"
	"patina/ui/kit"
	"patina/ui/shell"
)

// Require calls then once no two places on the model share a texel of a sheet,
// after asking if that takes a change. Feature names what needs it.
func Require(s *shell.Shell, id stack.SheetID, feature string, then func()) {
	doc := s.Document()
	Check(s, id, func(isUnique bool) {
		if isUnique {
			then()
		} else {
			Offer(s, doc, id.Index, feature, then)
		}
	})
}

// Check finds out whether each place on the model has a texel of a sheet to itself.
func Check(s *shell.Shell, id stack.SheetID, then func(isUnique bool)) {
	if id.Set == materials.ObjectUV {
		then(true)
		return
	}
	doc := s.Document()
	s.Jobs.Start("Checking the UVs", func(context.Context, stack.Progress) (func(), error) {
		isUnique := !bake.SharesTexels(doc, id.Index)
		return func() { then(isUnique) }, nil
	})
}

// Offer says that a material of some version shares its texels, and asks whether to make it unique. Then may be nil.
func Offer(s *shell.Shell, doc *stack.Document, material int, feature string, then func()) {
	name := doc.Materials[material].Name
	s.Ask("Make "+name+" unique?", fmt.Sprintf(
		"%s needs a texel for every place on the model, but “%s” tiles or its UVs overlap. "+
			"Patina can lay it out on the object's UVs instead. It will no longer tile, so fine detail may soften.", feature, name),
		shell.Answer{Label: "Make unique", Run: func() { remake(s, doc.UIDOf(stack.MaterialID(material)), then) }},
		shell.Answer{Label: "Cancel"})
}

func remake(s *shell.Shell, material layers.UID, then func()) {
	const changed = "The project changed meanwhile, so the material was left as it was. Try again."
	doc := s.Document()
	id, found := doc.FindSheet(material)
	if !found {
		s.Messages.Warn(changed)
		return
	}
	edits := s.EditCount()
	job := s.Jobs.Start("Making "+doc.Sheet(id).Name+" unique", func(ctx context.Context, progress stack.Progress) (func(), error) {
		made, err := bake.MakeUnique(ctx, doc, id.Index, progress)
		return func() {
			if s.EditCount() != edits {
				s.Messages.Warn(changed)
				return
			}
			s.Commit("Make unique", made)
			if then != nil {
				then()
			}
		}, err
	})
	// Any edit meanwhile would be lost, so the window waits.
	s.ShowDialog(shell.Dialog{Title: job.Label, Width: 400, Height: 140, Draw: func(body kit.Box) (done bool) {
		if body.Footer().Waiting(job.Done()) {
			job.Cancel()
		}
		body.Inset(kit.Margin, 0).Text(kit.Dim, "Laying it out on the object's UVs…")
		return !job.Running()
	}})
}
