//go:build !linux && !windows

package desktop

import (
	"gioui.org/app"

	"patina/ui/pen"
)

// WatchPen does nothing on this system.
func WatchPen(*app.Window, app.ViewEvent, *pen.Log) {}
