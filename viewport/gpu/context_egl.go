//go:build !windows && !darwin

package gpu

/*
#cgo LDFLAGS: -lEGL
#define EGL_NO_X11
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <EGL/egl.h>
#include <EGL/eglext.h>

#ifdef __GLIBC__
#include <malloc.h>
// Mesa's software driver takes and frees megabytes in each draw. By default glibc hands
// them back to the kernel, whose page faults then cost a fifth of a small frame.
static void keepFreedMemory(void) {
	mallopt(M_MMAP_THRESHOLD, 32 << 20);
	mallopt(M_TRIM_THRESHOLD, 128 << 20);
}
#else
static void keepFreedMemory(void) {}
#endif

enum { maxDevices = 16 };

enum { discrete, integrated, software, ranks };

// readFact gives the first line of what Linux says about a card such as /dev/dri/card0, as a number, or 0.
static long long readFact(const char *card, const char *fact) {
	char text[256];
	const char *name = card ? strrchr(card, '/') : NULL;
	snprintf(text, sizeof text, "/sys/class/drm%s/device/%s", name ? name : "/none", fact);
	FILE *file = fopen(text, "r");
	if (!file) {
		return 0;
	}
	long long value = fgets(text, sizeof text, file) ? strtoll(text, NULL, 0) : 0;
	fclose(file);
	return value;
}

// isIntegrated goes by the signs there are. AMD's integrated GPUs have little memory of
// their own, and Intel's drew the machine's first picture. NVIDIA's are all discrete.
static int isIntegrated(const char *card) {
	enum { amd = 0x1002, nvidia = 0x10de };
	switch (readFact(card, "vendor")) {
	case nvidia:
		return 0;
	case amd:
		return readFact(card, "mem_info_vram_total") <= 2LL << 30;
	}
	return readFact(card, "boot_vga") == 1;
}

static int rankOf(PFNEGLQUERYDEVICESTRINGEXTPROC queryString, EGLDeviceEXT device) {
	const char *extensions = queryString(device, EGL_EXTENSIONS);
	if (!extensions) {
		return integrated;
	}
	if (strstr(extensions, "EGL_MESA_device_software")) {
		return software;
	}
	if (strstr(extensions, "EGL_NV_device_cuda")) {
		return discrete;
	}
	const char *card = strstr(extensions, "EGL_EXT_device_drm") ? queryString(device, EGL_DRM_DEVICE_FILE_EXT) : NULL;
	return isIntegrated(card) ? integrated : discrete;
}

// displays lists the places to try: graphics cards from the fastest, the software device, no surface, the default.
// A user who chooses a GPU or a driver through Mesa's variables gets Mesa's own choice.
static int displays(EGLDisplay *list) {
	PFNEGLQUERYDEVICESEXTPROC queryDevices = (void *)eglGetProcAddress("eglQueryDevicesEXT");
	PFNEGLQUERYDEVICESTRINGEXTPROC queryString = (void *)eglGetProcAddress("eglQueryDeviceStringEXT");
	PFNEGLGETPLATFORMDISPLAYEXTPROC displayOf = (void *)eglGetProcAddress("eglGetPlatformDisplayEXT");
	EGLDeviceEXT devices[maxDevices];
	EGLint found = 0;
	int count = 0;
	int chosenByUser = getenv("DRI_PRIME") || getenv("LIBGL_ALWAYS_SOFTWARE") || getenv("MESA_LOADER_DRIVER_OVERRIDE");
	if (!chosenByUser && queryDevices && queryString && displayOf && queryDevices(maxDevices, devices, &found)) {
		for (int rank = 0; rank < ranks; rank++) {
			for (int i = 0; i < found; i++) {
				if (rankOf(queryString, devices[i]) == rank) {
					list[count++] = displayOf(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL);
				}
			}
		}
	}
	if (displayOf) {
		list[count++] = displayOf(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
	}
	list[count++] = eglGetDisplay(EGL_DEFAULT_DISPLAY);
	return count;
}

static EGLContext enter(EGLDisplay display) {
	const EGLint wanted[] = {EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
	const EGLint robust[] = {
		EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET,
		EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 3,
		EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
	const EGLint *plain = robust + 2;
	EGLConfig config;
	EGLint configs = 0;
	if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API) ||
		!eglChooseConfig(display, wanted, &config, 1, &configs) || configs == 0) {
		return EGL_NO_CONTEXT;
	}
	EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT, robust);
	if (!context) {
		context = eglCreateContext(display, config, EGL_NO_CONTEXT, plain);
	}
	if (context && !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
		eglDestroyContext(display, context);
		return EGL_NO_CONTEXT;
	}
	return context;
}

// leave keeps the display initialised, since other contexts share it.
static void leave(EGLDisplay display, EGLContext context) {
	eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
	eglDestroyContext(display, context);
	eglReleaseThread();
}
*/
import "C"

import (
	"errors"
	"unsafe"
)

const driverAdvice = "update it, or install Mesa (libegl1 and libgl1-mesa-dri)"

func makeContext() (release func(), err error) {
	C.keepFreedMemory()
	displays := make([]C.EGLDisplay, C.maxDevices+2)
	for _, display := range displays[:C.displays(&displays[0])] {
		if context := C.enter(display); context != nil {
			return func() { C.leave(display, context) }, nil
		}
	}
	return nil, errors.New("no EGL device gave a core context")
}

func procAddress(name string) unsafe.Pointer {
	text := C.CString(name)
	defer C.free(unsafe.Pointer(text))
	return unsafe.Pointer(C.eglGetProcAddress(text))
}
