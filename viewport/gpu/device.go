// Package gpu is a thin layer over an offscreen OpenGL 3.3 core context. All of
// it must be called on the locked thread that opened the device.
package gpu

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// ErrLost means that the driver was reset, and all that the device held is gone.
var ErrLost = errors.New("the graphics driver was reset")

// Stats count a device's work. Objects is how many OpenGL objects it holds now, and Programs how many of those are shaders.
type Stats struct {
	TextureUploads, UploadedTexels int
	Compiles                       int
	// Draws counts every draw call, and PartDraws those that shade a part of the model.
	Draws, PartDraws  int
	Objects, Programs int
}

// Device is a current context.
type Device struct {
	Stats Stats
	// Name is the driver's name for the hardware, and Version has the driver's own.
	Name, Vendor, Version string
	// Software is set when the processor does the drawing.
	Software bool
	// MaxSide is the largest texture or picture.
	MaxSide int
	// Declares, if set, says whether any shader has a uniform. Setting one that none has is then a failure.
	Declares func(uniform string) bool

	options     Options
	release     func()
	resetStatus func() uint32
	// dualSource is nil until it has been tried.
	dualSource *bool
	current    *Program
	samplers   map[Sampling]uint32
	// failure is the first thing that went wrong since the last Check.
	failure    error
	anisotropy float32
}

var softwareNames = []string{"llvmpipe", "softpipe", "Software", "SwiftShader", "Basic Render"}

var loadFunctions = sync.OnceValue(func() error { return gl.InitWithProcAddrFunc(procAddress) })

// Open makes a context current on this thread.
func Open(options Options) (*Device, error) {
	release, err := makeContext()
	if err == nil {
		if err = loadFunctions(); err != nil {
			release()
		}
	}
	if err != nil {
		return nil, fmt.Errorf("drawing needs OpenGL 3.3, which the graphics driver does not offer (%w): %s", err, driverAdvice)
	}
	d := &Device{options: options, release: release, resetStatus: resetQuery(), samplers: map[Sampling]uint32{}}
	d.Name = gl.GoStr(gl.GetString(gl.RENDERER))
	d.Vendor = gl.GoStr(gl.GetString(gl.VENDOR))
	d.Version = gl.GoStr(gl.GetString(gl.VERSION))
	d.MaxSide = int(integer(gl.MAX_TEXTURE_SIZE))
	d.Software = slices.ContainsFunc(softwareNames, func(name string) bool { return strings.Contains(d.Name, name) })
	if !d.Software && hasExtension("GL_EXT_texture_filter_anisotropic") {
		gl.GetFloatv(gl.MAX_TEXTURE_MAX_ANISOTROPY, &d.anisotropy)
	}
	gl.Enable(gl.TEXTURE_CUBE_MAP_SEAMLESS)
	gl.Disable(gl.DITHER)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	return d, nil
}

// Close frees the context and all that it holds.
func (d *Device) Close() { d.release() }

// Finish waits until all that was asked for is drawn.
func (d *Device) Finish() { gl.Finish() }

// Check returns the first thing that went wrong since it was last called.
func (d *Device) Check() error {
	code := gl.GetError()
	failure := d.failure
	d.failure = nil
	switch {
	case d.wasReset(code):
		return ErrLost
	case failure != nil:
		return failure
	case code == gl.OUT_OF_MEMORY:
		return errors.New("the graphics card ran out of memory")
	case code != gl.NO_ERROR:
		return fmt.Errorf("%s reported OpenGL error %#x", d.Name, code)
	}
	return nil
}

func (d *Device) fail(err error) {
	if d.failure == nil {
		d.failure = err
	}
}

func (d *Device) create(generate func(int32, *uint32)) (id uint32) {
	generate(1, &id)
	d.Stats.Objects++
	return id
}

func (d *Device) destroy(remove func(int32, *uint32), id uint32) {
	remove(1, &id)
	d.Stats.Objects--
}

func integer(name uint32) (value int32) {
	gl.GetIntegerv(name, &value)
	return value
}

func hasExtension(name string) bool {
	for i := range uint32(integer(gl.NUM_EXTENSIONS)) {
		if gl.GoStr(gl.GetStringi(gl.EXTENSIONS, i)) == name {
			return true
		}
	}
	return false
}
