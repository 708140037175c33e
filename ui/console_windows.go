package ui

import (
	"unsafe"

	"github.com/sqweek/dialog"
	"golang.org/x/sys/windows"
)

var kernel32 = windows.NewLazySystemDLL("kernel32.dll")

// leaveOwnConsole closes the console that Explorer opens for a program. Patina
// is built as a console program so that a terminal waits for its commands and
// sees their output; a console that it shares with a shell is left alone.
func leaveOwnConsole() {
	if processesOnConsole() == 1 {
		_, _, _ = kernel32.NewProc("FreeConsole").Call()
	}
}

// showWithoutConsole puts an error in a box if there is nowhere to print it.
func showWithoutConsole(err error) {
	if processesOnConsole() == 0 {
		dialog.Message("Patina stopped: %v", err).Title("Patina").Error()
	}
}

func processesOnConsole() int {
	var first uint32
	count, _, _ := kernel32.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&first)), 1)
	return int(uint32(count))
}
