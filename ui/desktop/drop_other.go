//go:build !linux && !windows

package desktop

import (
	"image"

	"gioui.org/app"
)

// AcceptDrops does nothing on this system.
func AcceptDrops(*app.Window, app.ViewEvent, func(paths []string, at image.Point)) {}
