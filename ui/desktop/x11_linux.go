package desktop

import "gioui.org/app"

// IsX11 reports whether a window is on an X server.
func IsX11(view app.ViewEvent) bool {
	_, is := view.(app.X11ViewEvent)
	return is
}
