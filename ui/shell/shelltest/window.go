// Package shelltest runs a shell and its features with no window and no OpenGL.
package shelltest

import (
	"path/filepath"
	"testing"
	"time"

	"patina/assets/shapes"
	"patina/stack"
	"patina/stack/project"
	"patina/ui/editor"
	"patina/ui/kit/kittest"
	"patina/ui/shell"
)

// The size of the pretend window.
const Width, Height = 1280, 720

// Window is a shell with a user's hands on it.
type Window struct {
	*kittest.Driver
	Shell *shell.Shell
	// Picked is what file dialogs answer. Empty cancels them.
	Picked string

	t testing.TB
}

// PlainCube writes a project that opens at once: a grey cube with small textures.
func PlainCube(t testing.TB) (path string) {
	t.Helper()
	d := stack.New("Cube", shapes.Cube())
	for _, id := range d.Sheets() {
		d.Sheet(id).Resize(64)
	}
	path = filepath.Join(t.TempDir(), "cube"+project.Extension)
	if err := project.Save(path, d); err != nil {
		t.Fatal(err)
	}
	return path
}

// Open shows a source, with preferences and autosaves in a folder of the test's own.
func Open(t testing.TB, source string, features ...shell.Feature) *Window {
	return OpenIn(t, t.TempDir(), source, features...)
}

// OpenIn is Open with a folder that an earlier window may have used.
func OpenIn(t testing.TB, folder, source string, features ...shell.Feature) *Window {
	t.Helper()
	w := &Window{t: t}
	pick := func(editor.Request) (string, error) { return w.Picked, nil }
	w.Shell = shell.New(editor.New(editor.Options{Wake: func() {}, Pick: pick, Folder: folder}), features...)
	t.Cleanup(w.Close)
	w.Shell.Files.Open(source)
	w.Driver = kittest.New(t, Width, Height, w.Shell.Draw)
	w.Settle()
	return w
}

// Close ends the session as a failing window would, with no question asked.
func (w *Window) Close() {
	if w.Shell == nil {
		return
	}
	if err := w.Shell.Close(); err != nil {
		w.t.Error(err)
	}
	w.Shell = nil
}

// Command runs an action by the label that the user sees, and reports whether it was possible.
func (w *Window) Command(label string) bool {
	return w.Shell.RunFirst(func(a editor.Action) bool { return a.Label == label })
}

// Settle draws until file dialogs, jobs and compositing are over.
func (w *Window) Settle() {
	w.t.Helper()
	w.Until("the session to settle", func() bool { return w.Shell.Settled() && w.Shell.View.Current() })
}

// Await draws until a control is there.
func (w *Window) Await(control string) {
	w.t.Helper()
	w.Until(control, func() bool {
		_, ok := w.Lookup(control)
		return ok
	})
}

// Until draws until something is so.
func (w *Window) Until(what string, so func() bool) {
	w.t.Helper()
	for end := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		w.Send()
		if so() {
			return
		}
		if time.Now().After(end) {
			for _, job := range w.Shell.Jobs.List {
				w.t.Logf("%s is %.0f%% done", job.Label, 100*job.Done())
			}
			if c := w.Shell.Composite(); c != nil {
				isCurrent := c.Document == w.Shell.Document()
				w.t.Logf("the composite is current: %v, coarse: %v, shown: %v", isCurrent, c.Coarse, w.Shell.View.Current())
			}
			w.t.Fatalf("gave up waiting for %s; messages: %v", what, w.Shell.Messages.List)
		}
	}
}
