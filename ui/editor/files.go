package editor

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"patina/stack"
	"patina/stack/importers"
	"patina/stack/project"
	"patina/stack/samples"
)

const mostRecent = 8

// filing is what ties a document to the disk.
type filing struct {
	// Recent lists the files opened or saved, newest first.
	Recent []string

	opening, saving *Job
	// written is closed when the last save that was begun has ended.
	written   chan struct{}
	stamp     project.Stamp
	autosaver *project.Autosaver
	// recovered is kept on disk until the work from it is saved or given up.
	recovered *project.Recovery
}

// Open reads a project, a model, a folder of textures or a sample in the
// background, and replaces the document with no question about unsaved work.
func (s *Session) Open(source string) {
	if !slices.Contains(samples.Names, source) {
		source, _ = filepath.Abs(source)
	}
	read := func(ctx context.Context) (*stack.Document, []string, error) { return importers.Open(ctx, source) }
	s.open(source, read, func(d *stack.Document, stamp project.Stamp) {
		if strings.EqualFold(filepath.Ext(source), project.Extension) {
			s.Replace(d, source)
			s.stamp = stamp
		} else {
			s.Replace(d, "")
		}
		if filepath.IsAbs(source) {
			s.addRecent(source)
		}
	})
}

// Reader makes a document, with notes for the user.
type Reader func(context.Context) (_ *stack.Document, notes []string, _ error)

// OpenWith is Open for a source that is read in a way of its own.
func (s *Session) OpenWith(source string, read Reader) {
	s.open(source, read, func(d *stack.Document, _ project.Stamp) { s.Replace(d, "") })
}

// Opening reports whether another document is about to take this one's place.
func (s *Session) Opening() bool { return s.opening.Running() }

func (s *Session) open(source string, read Reader, opened func(*stack.Document, project.Stamp)) {
	s.opening.Cancel()
	s.opening = s.StartChore("Opening "+filepath.Base(source), func(ctx context.Context, _ stack.Progress) (func(), error) {
		stamp := project.StampOf(source)
		d, notes, err := read(ctx)
		return func() {
			opened(d, stamp)
			s.Tell(notes...)
		}, err
	})
}

// Save writes the current version to a project file in the background, and
// then calls saved, which may be nil.
func (s *Session) Save(path string, saved func()) {
	doc, history, label := s.Document(), s.History, "Saving "+filepath.Base(path)
	history.EndGesture()
	earlier, written := s.written, make(chan struct{})
	s.written = written
	s.saving = s.StartLasting(label, func(context.Context, stack.Progress) (func(), error) {
		// Saves take turns, or an older version could land last.
		defer close(written)
		if earlier != nil {
			<-earlier
		}
		err := project.Save(path, doc)
		stamp := project.StampOf(path)
		// A save cannot be called off, so its outcome is not left to the job, which can.
		s.Post(func() {
			if err != nil {
				s.Fail(fmt.Errorf("%s failed: %w", label, err))
				return
			}
			s.addRecent(path)
			s.Say("Saved " + path)
			if history != s.History {
				return
			}
			history.MarkSaved(doc)
			s.Path, s.stamp = path, stamp
			if s.dropRecovered(); saved != nil {
				saved()
			}
		})
		return nil, nil
	})
}

// ChangedOnDisk reports whether something else has written the project file since it was opened or saved.
func (s *Session) ChangedOnDisk() bool {
	now := project.StampOf(s.Path)
	return !s.saving.Running() && now != s.stamp && now != project.Stamp{}
}

func (s *Session) addRecent(path string) {
	others := slices.DeleteFunc(s.Recent, func(p string) bool { return p == path })
	s.Recent = append([]string{path}, others[:min(len(others), mostRecent-1)]...)
	s.SavePreferences()
}
