package export

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/composite"
	"patina/stack/manifest"
	"patina/stack/safefile"
)

// Writer is one export under way: what a target works with. Any goroutine may write files and notes.
type Writer struct {
	// The plan is the writer's own. Draw and Release change it, so nothing else may be running then.
	*Plan
	Context context.Context
	// Progress is the share of the export's progress that no Stage has taken.
	Progress stack.Progress
	Dir      string

	target  Target
	batch   *safefile.Batch
	sources []os.FileInfo

	mu     sync.Mutex
	report Report
}

// Stage sets aside a share of the progress that is left, for the work that comes next.
func (w *Writer) Stage(share float32) stack.Progress {
	next := w.Progress.Between(0, share)
	w.Progress = w.Progress.Between(share, 1)
	return next
}

// Draw composites a sheet. Its source pictures take as much room again, so
// they are let go unless best-fit normals will read them.
func (w *Writer) Draw(id stack.SheetID) error {
	if *w.Of(id) == (stack.Textures{}) {
		drawn, err := composite.OfSheet(w.Context, w.Document, id)
		if err != nil {
			return err
		}
		*w.Of(id) = drawn
	}
	if id.Set == materials.MaterialUV {
		w.reliefs[id.Index] = w.planRelief(id.Index)
	}
	if id.Set == materials.MaterialUV || w.Normals != manifest.BestFit {
		sheet := w.Document.Sheet(id)
		sheet.Layers, sheet.Maps = nil, nil
	}
	return nil
}

// Release lets go of a sheet's textures, but for a relief that an object will take in.
// A target that releases sheets must carry every feature that lies in their texels.
func (w *Writer) Release(id stack.SheetID) {
	var kept stack.Textures
	if id.Set == materials.MaterialUV && w.reliefs[id.Index].isFolded() {
		kept[materials.ReliefMap] = w.Of(id)[materials.ReliefMap]
	}
	*w.Of(id) = kept
}

// WriteFile stages a file, whose name uses slashes. It appears when the whole export has succeeded.
func (w *Writer) WriteFile(name string, fill func(io.Writer) error) error {
	if err := w.Context.Err(); err != nil {
		return err
	}
	path := filepath.Join(w.Dir, name)
	if w.isSource(path) {
		return fmt.Errorf("%s: the export would overwrite this file, which it was made from; choose another folder", path)
	}
	w.mu.Lock()
	w.report.Files = append(w.report.Files, name)
	w.mu.Unlock()
	return w.batch.Write(name, fill)
}

func (w *Writer) isSource(path string) bool {
	old, err := os.Stat(path)
	return err == nil && slices.ContainsFunc(w.sources, func(source os.FileInfo) bool { return os.SameFile(source, old) })
}

// RemoveFile stages the removal of a file that is in the folder.
func (w *Writer) RemoveFile(name string) error { return w.batch.Remove(name) }

// Note tells the artist something, once.
func (w *Writer) Note(format string, values ...any) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if note := fmt.Sprintf(format, values...); !slices.Contains(w.report.Notes, note) {
		w.report.Notes = append(w.report.Notes, note)
	}
}

// sourcesOf finds the files that an export must not replace. That holds even for
// an earlier export that was opened, since reloading it would apply the edits twice.
func sourcesOf(doc *stack.Document) []os.FileInfo {
	paths := []string{doc.Origin}
	for _, id := range doc.Sheets() {
		for source := range layers.Sources(doc.Sheet(id).Layers) {
			if source.Picture != nil {
				paths = append(paths, source.Picture.Path)
			}
		}
	}
	var found []os.FileInfo
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			found = append(found, info)
		}
	}
	return found
}
