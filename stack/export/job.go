package export

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"patina/materials/layers"
	"patina/stack"
	"patina/stack/safefile"
)

// job is one export under way: what a target's writer works with. Any goroutine may write and note.
type job struct {
	*Plan
	ctx      context.Context
	progress stack.Progress

	dir     string
	batch   *safefile.Batch
	sources []os.FileInfo

	mu     sync.Mutex
	report Report
}

// stage sets aside a share of the progress that is left, for the work that comes next.
func (j *job) stage(share float32) (next stack.Progress) {
	next, j.progress = j.progress.Between(0, share), j.progress.Between(share, 1)
	return next
}

// write stages a file, whose name uses slashes. It appears when the whole export has succeeded.
func (j *job) write(name string, fill func(io.Writer) error) error {
	if err := j.ctx.Err(); err != nil {
		return err
	}
	path := filepath.Join(j.dir, name)
	if old, err := os.Stat(path); err == nil && slices.ContainsFunc(j.sources, func(s os.FileInfo) bool { return os.SameFile(s, old) }) {
		return fmt.Errorf("%s: the export would overwrite this file, which it was made from; choose another folder", path)
	}
	j.mu.Lock()
	j.report.Files = append(j.report.Files, name)
	j.mu.Unlock()
	return j.batch.Write(name, fill)
}

// note tells the artist something, once.
func (j *job) note(format string, values ...any) {
	j.mu.Lock()
	defer j.mu.Unlock()
	if note := fmt.Sprintf(format, values...); !slices.Contains(j.report.Notes, note) {
		j.report.Notes = append(j.report.Notes, note)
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
	return existing(paths...)
}

func existing(paths ...string) (found []os.FileInfo) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			found = append(found, info)
		}
	}
	return found
}
