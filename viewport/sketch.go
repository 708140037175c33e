package viewport

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/viewport/gpu"
)

// sketch draws the model with one tiny shader and no sky. A software driver takes a
// second to compile the real ones for the first time, and the window shows this meanwhile.
func (p *pipeline) sketch(scene Scene, picture *image.RGBA) {
	output := p.device.NewTarget(picture.Rect.Size(), gpu.Bytes, gpu.Depth)
	defer output.Free()
	output.ClearDepth()
	output.Clear(mgl32.Vec4{0.35, 0.35, 0.36, 1})
	p.geometry.update(p.device, scene)
	near, far := scene.depthRange()
	gpu.State{Depth: gpu.WriteDepth}.Set()
	p.textures.show(scene.Composite)
	program := p.program("model", "sketch")
	doc := scene.Composite.Document
	for _, i := range doc.DrawnParts() {
		binding := doc.Parts[i]
		m := &doc.Materials[binding.Material].Properties
		u := gpu.Uniforms{
			"camera": scene.Camera.matrix(scene.Size, near, far), "sun_direction": doc.Stage.SunDirection(),
			"tiling": m.Tiling.Matrix(), "emission_max": m.EmissionMax,
		}
		for t := range materials.TextureCount {
			if program.Reads(samplerName(t)) {
				u[samplerName(t)] = p.textures.of(binding.Sheet(t.UVSet()), t).Read(gpu.Sampling{Repeat: repeating})
			}
		}
		program.Use(u)
		p.geometry.meshes[i].Draw()
	}
	gpu.Read(output, picture.Pix)
}
