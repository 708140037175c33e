package desktop

import (
	"unsafe"

	"gioui.org/app"
	"golang.org/x/sys/windows"
)

var setWindowText = windows.NewLazySystemDLL("user32.dll").NewProc("SetWindowTextW")

// SetTitle changes a window's title and nothing else. Any option of Gio's also
// restores and activates the window, which would pull it out of a snapped layout.
func SetTitle(w *app.Window, view app.ViewEvent, title string) {
	if native, ok := view.(app.Win32ViewEvent); ok {
		w.Run(func() { _, _, _ = setWindowText.Call(native.HWND, uintptr(unsafe.Pointer(wide(title)))) })
	}
}
