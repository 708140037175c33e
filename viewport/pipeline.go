package viewport

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/stack"
	"patina/viewport/gpu"
	"patina/viewport/shaders"
)

// pipeline holds all that lives in one context. A picture is begun, given
// samples, and resolved as often as anyone wants to see it.
type pipeline struct {
	device   *gpu.Device
	programs programCache
	quad     *gpu.Mesh

	geometry    geometry
	textures    textureCache
	shipped     shippedCache
	overlay     overlayCache
	noises      noises
	sky         skyMaps
	palette     paletteMaps
	backdrop    backdrop
	ground      ground
	shadow      shadow
	obscurance  obscurance
	accumulator accumulator
	bloom       bloom
	// behind is a copy of the frame from before its glass.
	behind     *gpu.Target
	dualSource bool

	scene Scene
	// size is the whole picture's as drawn, and pane the model's share of it.
	size, pane image.Point
	near, far  float32
	// world holds the uniforms that all parts share, and the sides each one's own.
	world       gpu.Uniforms
	left, right side
	samples     int
}

func newPipeline(device *gpu.Device) *pipeline {
	device.Declares = shaders.Declares
	corners := []mgl32.Vec2{{0, 0}, {1, 0}, {0, 1}, {1, 1}}
	return &pipeline{
		device:   device,
		programs: newProgramCache(device),
		quad:     gpu.NewMesh(device, corners, []uint32{0, 1, 2, 2, 1, 3}, 2),
		geometry: geometry{instances: device.NewBuffer()},
		textures: newTextureCache(device),
		shipped:  newShippedCache(device),
		overlay:  overlayCache{device: device, uploads: map[stack.SheetID]*upload{}},
	}
}

// begin starts a picture at some share of the scene's size, uploading whatever the last one lacked.
func (p *pipeline) begin(scene Scene, scale float32) error {
	if size := scene.Size; min(size.X, size.Y) < 1 || max(size.X, size.Y) > p.device.MaxSide {
		return fmt.Errorf("%d×%d pixels is outside the limit of 1 to %d a side", size.X, size.Y, p.device.MaxSide)
	}
	light, err := scene.stage().Light()
	if err != nil {
		return err
	}
	pane, _ := scene.Panes()
	p.scene = scene
	p.samples = 0
	p.size = scaled(scene.Size, scale)
	p.pane = scaled(pane.Size(), scale)
	p.near, p.far = scene.depthRange()

	p.programs.beginPicture()
	p.geometry.update(p.device, scene)
	p.noises.update(p.device, scene.Composite)
	p.sky.update(p.device, light)
	p.palette.update(p.device, scene.Look())
	p.updateSides()
	p.world = p.worldUniforms()
	p.backdrop.update(p)
	p.dualSource = slices.ContainsFunc(p.right.parts, part.isGlass) && p.device.HasDualSource()
	return nil
}

func scaled(size image.Point, scale float32) image.Point {
	return image.Pt(int(math.Ceil(float64(float32(size.X)*scale))), int(math.Ceil(float64(float32(size.Y)*scale))))
}

// addSample draws the model once more, from a slightly different place within each pixel.
func (p *pipeline) addSample() {
	if p.pane.X > 0 {
		p.accumulator.addFrame(p, p.drawFrame)
	}
	p.samples++
}

func (p *pipeline) drawFrame(frame *gpu.Target) {
	p.drawStage(frame)
	p.drawModel(frame)
}

// drawStage draws the model's shadow and depth, the backdrop and the floor.
func (p *pipeline) drawStage(frame *gpu.Target) {
	p.world["camera"] = p.jitteredCamera()
	shaded := p.scene.View.Mode == Shaded
	if shaded && p.scene.stage().Shadows {
		p.shadow.update(p)
	}
	frame.ClearDepth()
	p.eachSide(image.Rectangle{Max: p.pane}, func(s side) { p.drawDepth(s, nil) })

	if p.scene.showsFloor() && p.scene.stage().Buried > 0 {
		p.ground.drawDepth(p)
	}
	if shaded && p.scene.stage().Obscurance {
		p.obscurance.update(p, frame)
	}
	frame.Use()
	// To draw under the model costs a software driver less than to test each pixel's depth.
	p.backdrop.draw(p)
	if p.scene.showsFloor() && !p.scene.bare {
		p.ground.draw(p)
	}
}

func (p *pipeline) drawModel(frame *gpu.Target) {
	area := image.Rectangle{Max: p.pane}
	if p.scene.View.Mode == Shaded {
		p.eachSide(area, p.drawOpaque)
		p.drawGlass(frame)
	} else {
		p.eachSide(area, p.drawInspection)
	}
	p.drawHighlight()
	if p.scene.Wireframe {
		p.drawWireframe()
	}
}

// resolve turns the samples so far into a picture of the pipeline's size.
func (p *pipeline) resolve(picture *image.RGBA) {
	output := p.device.Fit(&p.accumulator.output, p.size, gpu.Bytes)
	if p.pane.X > 0 {
		p.accumulator.resolve(p)
	}
	if p.pane.X < p.size.X {
		area := image.Rect(p.pane.X, 0, p.size.X, p.size.Y)
		output.UseArea(area)
		p.eachSide(area, p.drawSheet)
	}
	gpu.Read(output, picture.Pix)
}

// drawFullScreen runs a fragment shader over all of the area in use.
func (p *pipeline) drawFullScreen(blend gpu.Blend, fragment string, uniforms gpu.Uniforms, switches ...string) {
	gpu.State{Blend: blend}.Set()
	p.programs.pass("screen", fragment, switches...).Use(uniforms)
	p.quad.Draw()
}

// switchIf lists a compile-time switch if it is on.
func switchIf(on bool, name string) []string {
	if on {
		return []string{name}
	}
	return nil
}
