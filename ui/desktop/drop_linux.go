package desktop

/*
#cgo pkg-config: x11
#include <stdlib.h>
#include <string.h>
#include <X11/Xatom.h>
#include <X11/Xlib.h>

#define ATOM(name) XInternAtom(display, name, False)

// Gio reads its own connection, so the XDND protocol's messages are sent to a
// hidden window on another one: its proxy.
static Window makeProxy(Display *display, Window target) {
	Window proxy = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
	long version = 5;
	Window both[] = {proxy, target};
	for (int i = 0; i < 2; i++) {
		XChangeProperty(display, both[i], ATOM("XdndProxy"), XA_WINDOW, 32, PropModeReplace, (unsigned char *)&proxy, 1);
		XChangeProperty(display, both[i], ATOM("XdndAware"), XA_ATOM, 32, PropModeReplace, (unsigned char *)&version, 1);
	}
	return proxy;
}

static void reply(Display *display, Window source, const char *type, Window target, long accepted, long third, long fifth) {
	XClientMessageEvent message = {
		.type = ClientMessage, .window = source, .message_type = ATOM(type), .format = 32,
		.data.l = {target, accepted, third, 0, fifth},
	};
	XSendEvent(display, source, False, NoEventMask, (XEvent *)&message);
	XFlush(display);
}

// A source may be gone before it is answered, and Xlib's own handler would exit.
static int (*otherErrors)(Display *, XErrorEvent *);
static int forgiveBadWindows(Display *display, XErrorEvent *error) {
	return error->error_code == BadWindow ? 0 : otherErrors(display, error);
}
static void forgive(void) { otherErrors = XSetErrorHandler(forgiveBadWindows); }

// nextDrop waits for a drop, and returns its list of URIs for the caller to free. It falls at x, y of the target.
static char *nextDrop(Display *display, Window proxy, Window target, int *x, int *y) {
	Atom copy = ATOM("XdndActionCopy"), list = ATOM("text/uri-list");
	for (Window source = None;;) {
		XEvent event;
		XNextEvent(display, &event);
		if (event.type == ClientMessage && event.xclient.message_type == ATOM("XdndPosition")) {
			Window child;
			long onScreen = event.xclient.data.l[2];
			XTranslateCoordinates(display, DefaultRootWindow(display), target, onScreen >> 16 & 0xffff, onScreen & 0xffff, x, y, &child);
			reply(display, event.xclient.data.l[0], "XdndStatus", target, 1, 0, copy);
		} else if (event.type == ClientMessage && event.xclient.message_type == ATOM("XdndDrop")) {
			source = event.xclient.data.l[0];
			XConvertSelection(display, ATOM("XdndSelection"), list, list, proxy, event.xclient.data.l[2]);
		} else if (event.type == SelectionNotify && source != None) {
			Atom type;
			int format;
			unsigned long count, left;
			unsigned char *data = NULL;
			XGetWindowProperty(display, proxy, list, 0, 1 << 20, True, AnyPropertyType, &type, &format, &count, &left, &data);
			reply(display, source, "XdndFinished", target, data != NULL, data ? copy : None, 0);
			char *uris = strdup(data ? (char *)data : "");
			XFree(data);
			return uris;
		}
	}
}
*/
import "C"

import (
	"image"
	"net/url"
	"strings"
	"unsafe"

	"gioui.org/app"

	"patina/textures/fault"
)

// AcceptDrops reports the files that are dropped on a window, on another
// goroutine. Under Wayland it does nothing.
func AcceptDrops(_ *app.Window, view app.ViewEvent, dropped func(paths []string, at image.Point)) {
	native, ok := view.(app.X11ViewEvent)
	if !ok || !native.Valid() {
		return
	}
	C.forgive()
	C.XSync((*C.Display)(native.Display), C.False)
	fault.Go(func() {
		display := C.XOpenDisplay(nil)
		if display == nil {
			return
		}
		target := C.Window(native.Window)
		proxy := C.makeProxy(display, target)
		for {
			var x, y C.int
			uris := C.nextDrop(display, proxy, target, &x, &y)
			dropped(pathsOf(C.GoString(uris)), image.Pt(int(x), int(y)))
			C.free(unsafe.Pointer(uris))
		}
	})
}

// pathsOf keeps the files of a text/uri-list.
func pathsOf(list string) (paths []string) {
	for line := range strings.Lines(list) {
		if u, err := url.Parse(strings.TrimSpace(line)); err == nil && u.Scheme == "file" {
			paths = append(paths, u.Path)
		}
	}
	return paths
}
