package desktop

/*
#cgo CFLAGS: -x objective-c
#cgo LDFLAGS: -framework AppKit

#import <AppKit/AppKit.h>
#import <objc/runtime.h>

static NSApplicationTerminateReply closeInstead(id self, SEL name, NSApplication *app) {
	for (NSWindow *window in [app windows]) {
		if ([window canBecomeMainWindow] || [window isMiniaturized]) {
			[window deminiaturize:nil];
			[window performClose:nil];
		}
	}
	return NSTerminateCancel;
}

static void closeOnQuit(void) {
	class_addMethod(objc_getClass("GioAppDelegate"), @selector(applicationShouldTerminate:), (IMP)closeInstead, "L@:@");
}
*/
import "C"

// Gio's Quit item and Cmd+Q end the process on the spot. This makes them, and the Dock's
// Quit, close the window instead, which asks about unsaved work and then ends the program.
func init() { C.closeOnQuit() }
