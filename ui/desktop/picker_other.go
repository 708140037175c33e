//go:build !windows

package desktop

import (
	"runtime"
	"sync"

	"github.com/sqweek/dialog"
)

// dialogThread is the one thread that GTK may be called from.
var dialogThread = sync.OnceValue(func() chan<- func() {
	calls := make(chan func())
	go func() {
		runtime.LockOSThread()
		for call := range calls {
			call()
		}
	}()
	return calls
})

func onDialogThread(call func()) { dialogThread() <- call }

func chooseFolder(title, start string) (string, error) {
	return dialog.Directory().Title(title).SetStartDir(start).Browse()
}
