package ui

import (
	"os"
	"runtime"
	"runtime/debug"

	"gioui.org/app"
)

// windowWanted is closed when the main goroutine must serve a window.
var windowWanted = make(chan struct{})

// Main runs a program that may call Run once, and exits with its status. The
// main goroutine must call it, since some systems give windows to no other.
func Main(program func() int) {
	defer runtime.KeepAlive(collectEarly())
	go func() { os.Exit(program()) }()
	<-windowWanted
	app.Main()
}

// collectEarly suits a heap that is mostly a few large buffers with no
// pointers: it costs next to nothing to collect, and much to let it double.
// The ballast is never touched, so it takes no memory, but while it lives the
// collector counts it and leaves a small heap alone.
// A GOGC that the user has set is left as it is.
func collectEarly() (ballast []byte) {
	if os.Getenv("GOGC") != "" {
		return nil
	}
	ballast = make([]byte, 64<<20)
	debug.SetGCPercent(10)
	return ballast
}
