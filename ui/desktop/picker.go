// Package desktop is what Gio leaves to the system: file dialogs, files dropped on the window, and Windows' habits.
package desktop

import (
	"errors"
	"os"
	"path/filepath"
	"strings"

	"github.com/sqweek/dialog"

	"patina/textures/fault"
	"patina/ui/editor"
)

// Pick shows one of the system's file dialogs. It is an editor.Picker.
func Pick(request editor.Request) (path string, err error) {
	done := make(chan struct{})
	onDialogThread(func() {
		defer close(done)
		err = fault.Guard(func() (err error) {
			path, err = showDialog(request)
			return err
		})
	})
	<-done
	if errors.Is(err, dialog.ErrCancelled) {
		return "", nil
	}
	return path, err
}

func showDialog(r editor.Request) (string, error) {
	folder := existingFolder(r.Start)
	if err := prepareDialog(r.Title, folder); err != nil {
		return "", err
	}
	if r.Want == editor.Folder {
		return chooseFolder(r.Title, folder)
	}
	file := dialog.File().Title(r.Title)
	if len(r.Extensions) > 0 {
		// GTK's patterns heed letter case.
		all := strings.ReplaceAll(strings.Join(r.Extensions, " "), ".", "")
		file.Filter(r.Kind, strings.Fields(all+" "+strings.ToUpper(all))...)
	}
	if r.Want == editor.NewFile {
		return file.SetStartDir(folder).SetStartFile(filepath.Base(r.Start)).Save()
	}
	return file.SetStartDir(folder).Load()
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
