package desktop

/*
#cgo LDFLAGS: -ldl
#cgo pkg-config: gtk+-3.0 wayland-client
#define _GNU_SOURCE
#include <dlfcn.h>
#include <gtk/gtk.h>
#include <stdlib.h>
#include <wayland-client.h>

// The dialog package calls this as the program loads. GTK's own would add 100 ms
// to every command, and tie GTK to a thread that never shows a dialog.
int gtk_init_check(int *argc, char ***argv) { return 1; }

static int startGTK(void) {
	int (*own)(int *, char ***) = dlsym(RTLD_NEXT, "gtk_init_check");
	return own(NULL, NULL);
}

static char *title, *folder;

static void describe(char *newTitle, char *newFolder) {
	free(title), free(folder);
	title = newTitle, folder = newFolder;
}

// The dialog package drops every title, and the folder that a choice of folders starts in.
int gtk_dialog_run(GtkDialog *dialog) {
	if (GTK_IS_FILE_CHOOSER(dialog)) {
		gtk_window_set_title(GTK_WINDOW(dialog), title);
		gtk_file_chooser_set_current_folder(GTK_FILE_CHOOSER(dialog), folder);
	}
	int (*own)(GtkDialog *) = dlsym(RTLD_NEXT, "gtk_dialog_run");
	return own(dialog);
}

// Wayland is tried first everywhere, and its library complains where there is none.
static void ignore(const char *format, va_list arguments) {}
__attribute__((constructor)) static void quietWayland(void) { wl_log_set_handler_client(ignore); }
*/
import "C"

import "errors"

// prepareDialog readies the calling thread for the next dialog.
func prepareDialog(title, folder string) error {
	C.describe(C.CString(title), C.CString(folder))
	if C.startGTK() == 0 {
		return errors.New("the file dialog cannot open: GTK found no display")
	}
	return nil
}
