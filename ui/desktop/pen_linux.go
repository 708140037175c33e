package desktop

/*
#cgo pkg-config: x11 xi
#include <X11/extensions/XInput2.h>

// A reading's pressure is noPressure for a mouse, and unchanged for a pen's event that leaves it out.
enum { noPressure = -1, unchanged = -2 };
typedef struct { Time time; double pressure; } reading;

enum { mostDevices = 256 };
typedef struct {
	Display *display;
	int opcode;
	// By device: which of its axes is pressure, and that axis's range, which is empty if it has none.
	struct { int axis; double low, high; } devices[mostDevices];
} tablets;

static void findPressureAxes(tablets *t) {
	Atom label = XInternAtom(t->display, "Abs Pressure", False);
	for (int id = 0; id < mostDevices; id++) {
		t->devices[id].low = t->devices[id].high = 0;
	}
	int count;
	XIDeviceInfo *all = XIQueryDevice(t->display, XIAllDevices, &count);
	for (XIDeviceInfo *device = all; device < all + count; device++) {
		for (int i = 0; i < device->num_classes && device->deviceid < mostDevices; i++) {
			XIValuatorClassInfo *axis = (XIValuatorClassInfo *)device->classes[i];
			if (axis->type == XIValuatorClass && axis->label == label) {
				t->devices[device->deviceid].axis = axis->number;
				t->devices[device->deviceid].low = axis->min;
				t->devices[device->deviceid].high = axis->max;
			}
		}
	}
	XIFreeDeviceInfo(all);
}

// Gio reads its own connection, and a press grabs the pointer for it. Raw events
// reach another connection all the same, from XInput 2.1 on.
static int openTablets(tablets *t) {
	if (!(t->display = XOpenDisplay(NULL))) {
		return 0;
	}
	int unused, major = 2, minor = 1;
	if (!XQueryExtension(t->display, "XInputExtension", &t->opcode, &unused, &unused) ||
		XIQueryVersion(t->display, &major, &minor) != Success) {
		XCloseDisplay(t->display);
		return 0;
	}
	unsigned char moves[XIMaskLen(XI_LASTEVENT)] = {0}, plugging[XIMaskLen(XI_LASTEVENT)] = {0};
	XISetMask(moves, XI_RawMotion);
	XISetMask(moves, XI_RawButtonPress);
	XISetMask(plugging, XI_HierarchyChanged);
	XIEventMask masks[] = {{XIAllMasterDevices, sizeof moves, moves}, {XIAllDevices, sizeof plugging, plugging}};
	XISelectEvents(t->display, DefaultRootWindow(t->display), masks, 2);
	findPressureAxes(t);
	return 1;
}

static double pressureOf(tablets *t, XIRawEvent *event) {
	if (event->sourceid >= mostDevices || t->devices[event->sourceid].high <= t->devices[event->sourceid].low) {
		return noPressure;
	}
	__auto_type device = t->devices[event->sourceid];
	if (device.axis >= 8 * event->valuators.mask_len || !XIMaskIsSet(event->valuators.mask, device.axis)) {
		return unchanged;
	}
	// There is a value only for each axis in the mask.
	double *value = event->valuators.values;
	for (int axis = 0; axis < device.axis; axis++) {
		value += XIMaskIsSet(event->valuators.mask, axis) != 0;
	}
	return *value < device.low ? 0 : (*value - device.low) / (device.high - device.low);
}

static reading nextReading(tablets *t) {
	XEvent event;
	XNextEvent(t->display, &event);
	reading result = {0, unchanged};
	if (event.xcookie.extension != t->opcode || !XGetEventData(t->display, &event.xcookie)) {
		return result;
	}
	if (event.xcookie.evtype == XI_HierarchyChanged) {
		findPressureAxes(t);
	} else {
		XIRawEvent *raw = event.xcookie.data;
		result = (reading){raw->time, pressureOf(t, raw)};
	}
	XFreeEventData(t->display, &event.xcookie);
	return result;
}
*/
import "C"

import (
	"time"

	"gioui.org/app"

	"patina/textures/fault"
	"patina/ui/pen"
)

// WatchPen fills a log from any tablet, from another goroutine. Under Wayland it does nothing.
// A hovering pen moves the pointer as a mouse does, so only its pressure is needed.
func WatchPen(_ *app.Window, view app.ViewEvent, log *pen.Log) {
	if native, ok := view.(app.X11ViewEvent); !ok || !native.Valid() {
		return
	}
	fault.Go(func() {
		tablets := new(C.tablets)
		if C.openTablets(tablets) == 0 {
			return
		}
		for {
			r := C.nextReading(tablets)
			when := time.Duration(r.time) * time.Millisecond
			switch r.pressure {
			case C.unchanged:
			case C.noPressure:
				log.Add(pen.Reading{Time: when, Pressure: 1})
			default:
				log.Add(pen.Reading{Time: when, Pressure: min(float32(r.pressure), 1)})
			}
		}
	})
}
