package desktop

import (
	"unsafe"

	"gioui.org/app"
	"gioui.org/io/system"
	"golang.org/x/sys/windows"
)

var (
	user32            = windows.NewLazySystemDLL("user32.dll")
	setWindowText     = user32.NewProc("SetWindowTextW")
	getWindowRect     = user32.NewProc("GetWindowRect")
	monitorFromWindow = user32.NewProc("MonitorFromWindow")
	getMonitorInfo    = user32.NewProc("GetMonitorInfoW")
)

// SetTitle changes a window's title and nothing else. Any option of Gio's also
// restores and activates the window, which would pull it out of a snapped layout.
func SetTitle(w *app.Window, view app.ViewEvent, title string) {
	if native, ok := view.(app.Win32ViewEvent); ok {
		w.Run(func() { _, _, _ = setWindowText.Call(native.HWND, uintptr(unsafe.Pointer(wide(title)))) })
	}
}

// monitorInfo is MONITORINFO.
type monitorInfo struct {
	size    uint32
	_, work windows.Rect
	_       uint32
}

// FitScreen brings all of a new window into view. Windows lets it hang over the
// edge, as 1280×720 does on a laptop's screen at 150%.
func FitScreen(w *app.Window, view app.ViewEvent) {
	native, ok := view.(app.Win32ViewEvent)
	if !ok || !native.Valid() {
		return
	}
	var frame windows.Rect
	info := monitorInfo{size: uint32(unsafe.Sizeof(monitorInfo{}))}
	w.Run(func() {
		const nearest = 2
		monitor, _, _ := monitorFromWindow.Call(native.HWND, nearest)
		_, _, _ = getMonitorInfo.Call(monitor, uintptr(unsafe.Pointer(&info)))
		_, _, _ = getWindowRect.Call(native.HWND, uintptr(unsafe.Pointer(&frame)))
	})
	switch work := info.work; {
	case frame.Right-frame.Left > work.Right-work.Left || frame.Bottom-frame.Top > work.Bottom-work.Top:
		w.Option(app.Maximized.Option())
	case frame.Right > work.Right || frame.Bottom > work.Bottom:
		w.Perform(system.ActionCenter)
	}
}
