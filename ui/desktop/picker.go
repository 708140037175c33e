// Package desktop is what Gio leaves to the system: file dialogs, files dropped on the window, and Windows' habits.
package desktop

import (
	"os"
	"path/filepath"
	"strings"

	"patina/textures/fault"
	"patina/ui/editor"
)

// Pick shows one of the system's file dialogs. It is an editor.Picker.
func Pick(request editor.Request) (path string, err error) {
	done := make(chan struct{})
	onDialogThread(func() {
		defer close(done)
		err = fault.Guard(func() (err error) {
			path, err = showDialog(request, existingFolder(request.Start))
			return err
		})
	})
	<-done
	return path, err
}

// bareExtensions have no dots.
func bareExtensions(r editor.Request) []string {
	return strings.Fields(strings.ReplaceAll(strings.Join(r.Extensions, " "), ".", ""))
}

// existingFolder is the nearest folder that is there, at or above a path.
func existingFolder(path string) string {
	path, _ = filepath.Abs(path) // with no working folder, the dialog chooses
	for path != filepath.Dir(path) {
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			break
		}
		path = filepath.Dir(path)
	}
	return path
}
