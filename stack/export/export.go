// Package export writes a document as the files that an engine loads. The
// window and the command line both come here, so they write the same bytes.
//
// A Plan says which texels ship, and serves the viewport's preview too. An oven
// translates them for a metal/roughness shader. Each Target has files of its own
// name, and writes through a job.
package export

import (
	"context"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"

	"patina/materials"
	"patina/stack"
	"patina/stack/bake"
	"patina/stack/composite"
	"patina/stack/manifest"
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
	return WriteShown(ctx, doc, nil, dir, o, progress)
}

// WriteShown is Write for a caller that has a composite, which is used if it is the very one that is needed.
func WriteShown(ctx context.Context, doc *stack.Document, shown *stack.Composite, dir string, o Options, progress stack.Progress) (*Report, error) {
	if err := o.Check(); err != nil {
		return nil, err
	}
	batch, err := safefile.Begin(dir)
	if err != nil {
		return nil, err
	}
	defer batch.Close()

	j := &job{ctx: ctx, progress: progress, dir: dir, batch: batch, sources: sourcesOf(doc)}
	if err := j.prepare(doc, shown, o); err != nil {
		return nil, err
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

// prepare bakes what the target needs baked, and plans the export of the result.
func (j *job) prepare(doc *stack.Document, shown *stack.Composite, o Options) (err error) {
	target, _ := TargetNamed(o.Target)
	look := doc.Styling.Active()
	if look != nil && !target.drawsLooks {
		j.note("These are the model's own textures, not the look %s that it is shown in. The Godot target and \"patina palette\" write looks.", look.Name)
		look = nil
	}
	if doc = o.enlarge(doc); bake.Lacks(doc) {
		doc, err = bake.Missing(j.ctx, doc, j.stage(0.4), nil)
	}
	if err == nil && doc.Stage.Plane.On && look == nil && (target.MetalRough || target.lacksPlane) {
		j.note("The blend plane is fixed into the textures. The materials that it reaches are redrawn on the object UVs, and no longer tile. " +
			"Below the plane they decay with their own swatches, not the lower material's.")
		doc, err = bake.FixPlane(j.ctx, doc, j.stage(0.5))
	}
	if err != nil {
		return err
	}
	own, err := composite.Blank(j.ctx, doc.Clone())
	if err != nil {
		return err
	}
	if shown != nil && shown.Document == doc && !shown.Coarse {
		own.Materials, own.Objects = slices.Clone(shown.Materials), slices.Clone(shown.Objects)
	}
	if j.Plan = NewPlan(own, o); target.Native {
		return nil
	}
	sheets, progress := doc.Sheets(), j.stage(0.2)
	for i, id := range sheets {
		if err := j.draw(id); err != nil {
			return err
		}
		progress.Step(i, len(sheets)).Report(1)
	}
	return nil
}

// draw composites a sheet. The format's own targets wait for each one's turn, so
// that memory follows the largest sheet and not their number. Its source pictures
// take as much again, and are let go unless best-fit normals will read them.
func (j *job) draw(id stack.SheetID) (err error) {
	if *j.Of(id) == (stack.Textures{}) {
		if *j.Of(id), err = composite.OfSheet(j.ctx, j.Document, id); err != nil {
			return err
		}
	}
	if id.Set == materials.MaterialUV {
		j.reliefs[id.Index] = j.planRelief(id.Index)
	}
	if sheet := j.Document.Sheet(id); id.Set == materials.MaterialUV || j.Normals != manifest.BestFit {
		sheet.Layers, sheet.Maps = nil, nil
	}
	runtime.GC() // now, so that the encoders' buffers reuse the room
	return nil
}
