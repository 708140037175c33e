package desktop

/*
#cgo LDFLAGS: -ldl
#cgo pkg-config: wayland-client
#define _GNU_SOURCE
#include <dlfcn.h>
#include <wayland-client.h>

// The dialog package calls this as the program loads. GTK's own would add 100 ms
// to every command, and tie GTK to a thread that never shows a dialog.
int gtk_init_check(int *argc, char ***argv) { return 1; }

static int startGTK(void) {
	int (*own)(int *, char ***) = dlsym(RTLD_NEXT, "gtk_init_check");
	return own(NULL, NULL);
}

// Wayland is tried first everywhere, and its library complains where there is none.
static void ignore(const char *format, va_list arguments) {}
__attribute__((constructor)) static void quietWayland(void) { wl_log_set_handler_client(ignore); }
*/
import "C"

import "errors"

// startDialogs readies the calling thread for dialogs. It may be called again.
func startDialogs() error {
	if C.startGTK() == 0 {
		return errors.New("the file dialog cannot open: GTK found no display")
	}
	return nil
}
