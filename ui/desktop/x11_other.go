//go:build !linux

package desktop

import "gioui.org/app"

// IsX11 reports whether a window is on an X server.
func IsX11(app.ViewEvent) bool { return false }
