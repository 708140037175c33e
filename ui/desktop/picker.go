// Package desktop is what Gio leaves to the system: file dialogs, and files dropped on the window.
package desktop

import (
	"errors"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/sqweek/dialog"

	"patina/ui/editor"
)

// Picker shows the system's file dialogs, which must all come from one thread.
func Picker() editor.Picker {
	calls := make(chan func())
	go func() {
		runtime.LockOSThread()
		for call := range calls {
			call()
		}
	}()
	return func(request editor.Request) (path string, err error) {
		done := make(chan struct{})
		calls <- func() {
			defer close(done)
			path, err = showDialog(request)
		}
		<-done
		if errors.Is(err, dialog.ErrCancelled) {
			return "", nil
		}
		return path, err
	}
}

func showDialog(r editor.Request) (string, error) {
	if err := startDialogs(); err != nil {
		return "", err
	}
	if r.Want == editor.Folder {
		return dialog.Directory().Title(r.Title).SetStartDir(r.Start).Browse()
	}
	file := dialog.File().Title(r.Title)
	if len(r.Extensions) > 0 {
		// GTK's patterns heed letter case.
		all := strings.ReplaceAll(strings.Join(r.Extensions, " "), ".", "")
		file.Filter(r.Kind, strings.Fields(all+" "+strings.ToUpper(all))...)
	}
	if r.Want == editor.NewFile {
		return file.SetStartDir(filepath.Dir(r.Start)).SetStartFile(filepath.Base(r.Start)).Save()
	}
	return file.SetStartDir(r.Start).Load()
}
