package editor

import (
	"context"
	"fmt"
	"path/filepath"

	"patina/stack"
	"patina/stack/project"
)

func (s *Session) recoveryFolder() string { return filepath.Join(s.Folder, "recovery") }

// Recoveries lists the unsaved work left by windows that did not close, newest first.
func (s *Session) Recoveries() []project.Recovery { return project.Recoveries(s.recoveryFolder()) }

// Recover opens such work, as unsaved changes to its project.
func (s *Session) Recover(r project.Recovery) {
	read := func(context.Context) (*stack.Document, []string, error) {
		d, err := project.Load(r.Path)
		return d, nil, err
	}
	s.open(r.Path, read, func(d *stack.Document, _ project.Stamp) {
		s.Replace(d, r.Home)
		s.History.MarkSaved(nil)
		s.stamp, s.recovered = r.HomeStamp(), &r
	})
}

// GiveUpWork says that the user wants no copy kept of what is unsaved now.
func (s *Session) GiveUpWork() {
	if s.History != nil {
		s.History.MarkSaved(s.Document())
		s.dropRecovered()
		s.autosave()
	}
}

func (s *Session) dropRecovered() {
	if s.recovered != nil {
		s.Fail(s.recovered.Discard())
		s.recovered = nil
	}
}

func (s *Session) startAutosaving() {
	failed := func(err error) {
		s.Post(func() { s.Fail(fmt.Errorf("autosave is not working, so save often: %w", err)) })
	}
	var err error
	if s.autosaver, err = project.StartAutosaver(s.recoveryFolder(), failed); err != nil {
		failed(err)
	}
}

func (s *Session) autosave() {
	switch {
	case s.autosaver == nil:
	case s.History.Unsaved():
		s.autosaver.Offer(s.Document(), s.Path)
	default:
		s.autosaver.Offer(nil, "")
	}
}

// stopAutosaving keeps unsaved work that the user has not given up, as when the window fails.
func (s *Session) stopAutosaving() error {
	if s.autosaver == nil {
		return nil
	}
	return s.autosaver.Close(true)
}
