package gpu

/*
#cgo CFLAGS: -DGL_SILENCE_DEPRECATION
#cgo LDFLAGS: -framework OpenGL
#include <dlfcn.h>
#include <stdlib.h>
#include <OpenGL/OpenGL.h>

// The 3.2 core profile gives the newest core version that the machine has. Not allowing offline
// renderers is how a program asks a Mac with two GPUs for the fast one. A Mac with no display has only those.
static CGLContextObj enter(void) {
	const CGLPixelFormatAttribute anything[] = {
		kCGLPFAAllowOfflineRenderers, kCGLPFAOpenGLProfile, (CGLPixelFormatAttribute)kCGLOGLPVersion_3_2_Core, 0};
	const CGLPixelFormatAttribute fast[] = {
		kCGLPFAAccelerated, kCGLPFAOpenGLProfile, (CGLPixelFormatAttribute)kCGLOGLPVersion_3_2_Core, 0};
	CGLPixelFormatObj format = NULL;
	CGLContextObj context = NULL;
	GLint count;
	if (CGLChoosePixelFormat(fast, &format, &count) != kCGLNoError || !format) {
		CGLChoosePixelFormat(anything, &format, &count);
	}
	if (format) {
		CGLCreateContext(format, NULL, &context);
		CGLReleasePixelFormat(format);
		CGLSetCurrentContext(context);
	}
	return context;
}

static void leave(CGLContextObj context) {
	CGLSetCurrentContext(NULL);
	CGLReleaseContext(context);
}

static void *lookUp(const char *name) { return dlsym(RTLD_DEFAULT, name); }
*/
import "C"

import (
	"errors"
	"unsafe"
)

const driverAdvice = "update macOS"

func makeContext() (release func(), err error) {
	context := C.enter()
	if context == nil {
		return nil, errors.New("CGL gave no core context")
	}
	return func() { C.leave(context) }, nil
}

func procAddress(name string) unsafe.Pointer {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return C.lookUp(text)
}
