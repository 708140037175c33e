// Package export writes a document as the files that an engine loads. The
// window and the command line both call Write, so they write the same bytes.
package export

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"

	"patina/stack"
	"patina/stack/bake"
	"patina/stack/composite"
	"patina/stack/safefile"
)

// Report says what an export did.
type Report struct {
	// Files are paths from the export's folder, with slashes, in order.
	Files []string
	// Notes are for the artist, in plain words.
	Notes []string
}

// Summary says what went where, in words that follow "Wrote".
func (r *Report) Summary(dir string) string {
	if len(r.Files) == 1 {
		return filepath.Join(dir, r.Files[0])
	}
	return fmt.Sprintf("%d files to %s", len(r.Files), dir)
}

// Write exports doc into dir. If it fails or is cancelled, dir is as it was.
func Write(ctx context.Context, doc *stack.Document, dir string, o Options, progress stack.Progress) (*Report, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	sources, fixesPlane := sourcesOf(doc), o.fixesPlane(doc)
	batch, err := safefile.Begin(dir)
	if err != nil {
		return nil, err
	}
	defer batch.Close()

	const preparing = 0.4
	comp, err := o.prepare(ctx, doc, func(done float32) { progress.Report(done * preparing / 2) })
	if err != nil {
		return nil, err
	}
	progress.Report(preparing)
	j := &job{
		Plan: NewPlan(comp, o), ctx: ctx, dir: dir, batch: batch, sources: sources,
		progress: func(done float32) { progress.Report(preparing + done*(1-preparing)) },
	}
	if fixesPlane {
		j.note("The blend plane is fixed into the textures. The materials that it reaches are redrawn on the object UVs, and no longer tile.")
	}
	if err := j.target.write(j); err != nil {
		return nil, err
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if err := batch.Commit(); err != nil {
		return nil, err
	}
	progress.Report(1)
	slices.Sort(j.report.Files)
	return &j.report, nil
}

// prepare bakes what the target needs baked, and composites the result.
func (o Options) prepare(ctx context.Context, doc *stack.Document, progress stack.Progress) (*stack.Composite, error) {
	doc, err := bake.Missing(ctx, doc, progress, nil)
	if err == nil && o.fixesPlane(doc) {
		doc, err = bake.FixPlane(ctx, doc, nil)
	}
	if err != nil {
		return nil, err
	}
	return composite.Of(ctx, o.enlarge(doc))
}

func (o Options) fixesPlane(doc *stack.Document) bool {
	target, _ := TargetNamed(o.Target)
	return target.MetalRough && doc.Stage.Plane.On
}
