//go:build !windows

package desktop

import "gioui.org/app"

// SetTitle changes a window's title and nothing else.
func SetTitle(w *app.Window, _ app.ViewEvent, title string) { w.Option(app.Title(title)) }

// FitScreen has nothing to do where a window manager places windows.
func FitScreen(*app.Window, app.ViewEvent) {}
