//go:build !linux && !windows

package desktop

import "gioui.org/app"

// AcceptDrops does nothing on this system.
func AcceptDrops(*app.Window, app.ViewEvent, func(paths []string)) {}
