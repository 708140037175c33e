package viewport

import (
	"image"

	"patina/materials"
	"patina/viewport/gpu"
)

// pipeline draws each part in its first albedo texel.
type pipeline struct {
	device  *gpu.Device
	program *gpu.Program
	target  *gpu.Target
	scene   Scene
	size    image.Point
	samples int
}

func newPipeline(device *gpu.Device) *pipeline {
	return &pipeline{device: device, program: device.NewProgram("flat", `#version 330 core
layout(location = 0) in vec3 position; layout(location = 1) in vec3 normal;
uniform mat4 camera; uniform vec3 offset; out float shade;
void main() { shade = 0.7 + 0.3 * normal.y; gl_Position = camera * vec4(position + offset, 1); }`, `#version 330 core
uniform vec3 color; in float shade; out vec4 pixel;
void main() { pixel = vec4(color * shade, 1); }`)}
}

func (p *pipeline) begin(scene Scene, _ float32) error {
	p.scene, p.size, p.samples = scene, scene.Size, 0
	return p.device.Check()
}

func (p *pipeline) addSample() { p.samples++ }

func (p *pipeline) develop(picture *image.RGBA) {
	s := p.scene
	p.device.Fit(&p.target, p.size, gpu.Bytes, gpu.Depth).Clear([4]float32{0.2, 0.2, 0.2, 1})
	gpu.State{Depth: gpu.WriteDepth}.Set()
	for i, part := range s.Composite.Document.Model.Parts {
		mesh := gpu.NewMesh(p.device, part.Vertices, part.Indices, 3, 3, 4, 4, 4)
		texel := s.Composite.OfPart(i, materials.AlbedoMap).At(0, 0)
		for _, item := range s.Items {
			p.program.Use(gpu.Uniforms{
				"camera": s.Camera.matrix(p.size, s.Camera.Distance/50, s.Camera.Distance*50), "offset": item.Offset,
				"color": materials.RGB{float32(texel[0]), float32(texel[1]), float32(texel[2])}.Scale(1.0 / 255),
			})
			mesh.Draw()
		}
		mesh.Free()
	}
	gpu.Read(p.target, picture.Pix)
}
