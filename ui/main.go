package ui

import (
	"os"

	"gioui.org/app"
)

// windowWanted is closed when the main goroutine must serve a window.
var windowWanted = make(chan struct{})

// Main runs a program that may call Run once, and exits with its status. The
// main goroutine must call it, since some systems give windows to no other.
func Main(program func() int) {
	go func() { os.Exit(program()) }()
	<-windowWanted
	leaveOwnConsole()
	app.Main()
}
