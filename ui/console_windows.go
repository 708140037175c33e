package ui

import (
	"unsafe"

	"golang.org/x/sys/windows"
)

// leaveOwnConsole closes the console that Explorer opens for a program. Patina
// is built as a console program so that a terminal waits for its commands and
// sees their output; a console that it shares with a shell is left alone.
func leaveOwnConsole() {
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	var processes [2]uint32
	count, _, _ := kernel.NewProc("GetConsoleProcessList").Call(uintptr(unsafe.Pointer(&processes[0])), uintptr(len(processes)))
	if count == 1 {
		_, _, _ = kernel.NewProc("FreeConsole").Call()
	}
}
