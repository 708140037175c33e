package ui

import (
	"os"
	"runtime/debug"

	"gioui.org/app"
)

// windowWanted is closed when the main goroutine must serve a window.
var windowWanted = make(chan struct{})

// Main runs a program that may call Run once, and exits with its status. The
// main goroutine must call it, since some systems give windows to no other.
func Main(program func() int) {
	collectEarly()
	go func() { os.Exit(program()) }()
	<-windowWanted
	leaveOwnConsole()
	app.Main()
}

// ballast is never touched, so it takes no memory. The collector counts it,
// which keeps a small heap from being collected all the time.
var ballast []byte

// collectEarly suits a heap that is mostly a few large buffers with no
// pointers: it costs next to nothing to collect, and much to let it double.
func collectEarly() {
	ballast = make([]byte, 64<<20)
	debug.SetGCPercent(10)
}
