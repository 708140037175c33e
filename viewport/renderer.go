package viewport

import (
	"context"
	"errors"
	"image"
	"runtime"
	"slices"

	"patina/stack"
	"patina/textures/fault"
	"patina/viewport/gpu"
	"patina/viewport/shaders"
)

// Stats count a renderer's work and the OpenGL objects that it holds.
type Stats = gpu.Stats

// Renderer owns an OpenGL context on a thread of its own. Any goroutine may
// call it; calls take turns. It keeps what one scene uploaded for the next.
type Renderer struct {
	options  gpu.Options
	jobs     chan func()
	pipeline *pipeline
	resets   int
}

// Open starts a renderer, or says why this machine has no OpenGL 3.3.
func Open() (*Renderer, error) { return OpenWith(gpu.DefaultOptions()) }

// OpenWith is Open with other options than the user's.
func OpenWith(options gpu.Options) (*Renderer, error) {
	r := &Renderer{options: options, jobs: make(chan func())}
	fault.Go(func() {
		runtime.LockOSThread()
		for job := range r.jobs {
			job()
		}
	})
	if err := r.do(func(*pipeline) error { return nil }); err != nil {
		close(r.jobs)
		return nil, err
	}
	return r, nil
}

// Render draws one scene on a renderer of its own.
func Render(ctx context.Context, scene Scene, samples int, progress stack.Progress) (*image.RGBA, error) {
	r, err := Open()
	if err != nil {
		return nil, err
	}
	defer r.Close()
	return r.Render(ctx, scene, samples, progress)
}

// Render draws a scene as the mean of some jittered frames. The picture is sRGB.
func (r *Renderer) Render(ctx context.Context, scene Scene, samples int, progress stack.Progress) (picture *image.RGBA, err error) {
	samples = max(samples, 1)
	err = r.do(func(p *pipeline) error {
		if err := p.begin(scene, 1); err != nil {
			return err
		}
		for i := range samples {
			if err := ctx.Err(); err != nil {
				return err
			}
			p.addSample()
			progress.Report(float32(i+1) / float32(samples))
		}
		picture = image.NewRGBA(image.Rectangle{Max: scene.Size})
		p.resolve(picture)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return picture, nil
}

// Driver is what a renderer draws with.
type Driver struct {
	Name          string `json:"name"`
	Vendor        string `json:"vendor"`
	Version       string `json:"version"`
	Software      bool   `json:"software"`
	LargestSide   int    `json:"largest_texture"`
	ReportsResets bool   `json:"reports_resets"`
}

// Driver is empty if the context is lost and cannot be made again.
func (r *Renderer) Driver() (driver Driver) {
	_ = r.do(func(p *pipeline) error {
		d := p.device
		driver = Driver{d.Name, d.Vendor, d.Version, d.Software, d.MaxSide, d.ReportsResets()}
		return nil
	})
	return driver
}

// HasDualSource reports whether glass is blended the quick way.
func (r *Renderer) HasDualSource() (has bool) {
	_ = r.do(func(p *pipeline) error {
		has = p.device.HasDualSource()
		return nil
	})
	return has
}

// UnusedShaders names the shader files that the renderer has had no need of yet.
func (r *Renderer) UnusedShaders() (unused []string) {
	_ = r.do(func(p *pipeline) error {
		unused = slices.DeleteFunc(shaders.Names(), func(name string) bool { return p.programs.usedFiles[name] })
		return nil
	})
	return unused
}

// Stats returns the counts since the context was made.
func (r *Renderer) Stats() (stats Stats) {
	r.onThread(func() {
		if r.pipeline != nil {
			stats = r.pipeline.device.Stats
		}
	})
	return stats
}

// Close frees the context and ends the thread.
func (r *Renderer) Close() {
	r.onThread(r.dropContext)
	close(r.jobs)
}

func (r *Renderer) onThread(job func()) {
	done := make(chan struct{})
	r.jobs <- func() {
		defer close(done)
		job()
	}
	<-done
}

// do runs a job with a context, and once more with a new one if the driver lost that.
func (r *Renderer) do(job func(*pipeline) error) (err error) {
	attempt := func() error { return r.attempt(job) }
	r.onThread(func() {
		if err = fault.Guard(attempt); errors.Is(err, gpu.ErrLost) {
			r.dropContext()
			r.resets++
			err = fault.Guard(attempt)
		}
		if _, isFault := errors.AsType[*fault.Error](err); isFault {
			r.dropContext() // its state is unknown
		}
	})
	return err
}

func (r *Renderer) attempt(job func(*pipeline) error) error {
	if r.pipeline == nil {
		device, err := gpu.Open(r.options)
		if err != nil {
			return err
		}
		r.pipeline = newPipeline(device)
	}
	err := job(r.pipeline)
	if failure := r.pipeline.device.Check(); failure != nil {
		return failure
	}
	return err
}

func (r *Renderer) dropContext() {
	if r.pipeline != nil {
		r.pipeline.device.Close()
		r.pipeline = nil
	}
}
