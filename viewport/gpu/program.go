package gpu

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"
)

// Uniforms are values by their names in a shader. A value is a bool, an int, a
// float32, an array of two to four float32, a matrix or a Binding. Names that
// a shader lacks are passed over, so that one set can serve several.
type Uniforms map[string]any

// Program is a linked pair of shaders.
type Program struct {
	device    *Device
	id        uint32
	locations map[string]int32
	units     map[string]uint32
	// bindings are by unit. Programs share the units, so each puts its own back when it is used again.
	bindings []Binding
}

// NewProgram compiles two shaders. A failure is reported by Check.
func (d *Device) NewProgram(name, vertex, fragment string) *Program {
	p := &Program{device: d, id: gl.CreateProgram(), locations: map[string]int32{}, units: map[string]uint32{}}
	d.Stats.Compiles++
	d.Stats.Objects++
	d.Stats.Programs++
	var logs strings.Builder
	for kind, source := range map[uint32]string{gl.VERTEX_SHADER: vertex, gl.FRAGMENT_SHADER: fragment} {
		shader := gl.CreateShader(kind)
		text, free := gl.Strs(source + "\x00")
		gl.ShaderSource(shader, 1, text, nil)
		free()
		gl.CompileShader(shader)
		logs.WriteString(infoLog(gl.GetShaderInfoLog, shader))
		gl.AttachShader(p.id, shader)
		gl.DeleteShader(shader)
	}
	gl.LinkProgram(p.id)
	var linked int32
	gl.GetProgramiv(p.id, gl.LINK_STATUS, &linked)
	if linked == gl.FALSE {
		logs.WriteString(infoLog(gl.GetProgramInfoLog, p.id))
		d.fail(fmt.Errorf("%s refused the %s shader: %s", d.Name, name, strings.Join(strings.Fields(logs.String()), " ")))
	}
	return p
}

// Free deletes the program.
func (p *Program) Free() {
	gl.DeleteProgram(p.id)
	p.device.Stats.Objects--
	p.device.Stats.Programs--
}

func infoLog(get func(uint32, int32, *int32, *uint8), id uint32) string {
	var (
		text   [1024]uint8
		length int32
	)
	get(id, int32(len(text)), &length, &text[0])
	return string(text[:length])
}

// Use makes the program current and sets uniforms.
func (p *Program) Use(sets ...Uniforms) {
	if p.device.current != p {
		p.device.current = p
		gl.UseProgram(p.id)
		for unit, b := range p.bindings {
			p.device.bind(uint32(unit), b)
		}
	}
	for _, set := range sets {
		for name, value := range set {
			p.set(name, value)
		}
	}
}

// Reads reports whether the compiled program has any use for a uniform.
func (p *Program) Reads(name string) bool {
	return gl.GetUniformLocation(p.id, gl.Str(name+"\x00")) >= 0
}

func (p *Program) set(name string, value any) {
	at, known := p.locations[name]
	if !known {
		at = gl.GetUniformLocation(p.id, gl.Str(name+"\x00"))
		p.locations[name] = at
		if at < 0 && p.device.Declares != nil && !p.device.Declares(name) {
			p.device.fail(fmt.Errorf("no shader has a uniform called %s", name))
		}
	}
	if at < 0 {
		return
	}
	switch v := value.(type) {
	case bool:
		var number int32
		if v {
			number = 1
		}
		gl.Uniform1i(at, number)
	case int:
		gl.Uniform1i(at, int32(v))
	case float32:
		gl.Uniform1f(at, v)
	case mgl32.Mat3:
		gl.UniformMatrix3fv(at, 1, false, &v[0])
	case mgl32.Mat4:
		gl.UniformMatrix4fv(at, 1, false, &v[0])
	case Binding:
		p.bind(name, at, v)
	default:
		setVector(at, value)
	}
}

// setVector takes any array of two to four floats.
func setVector(at int32, value any) {
	var vector [4]float32
	switch reflect.Copy(reflect.ValueOf(vector[:]), reflect.ValueOf(value)) {
	case 2:
		gl.Uniform2fv(at, 1, &vector[0])
	case 3:
		gl.Uniform3fv(at, 1, &vector[0])
	default:
		gl.Uniform4fv(at, 1, &vector[0])
	}
}

// maxTextures is all that OpenGL 3.3 promises a shader. Mesa allows more, which would hide the fault.
const maxTextures = 16

func (p *Program) bind(name string, at int32, b Binding) {
	unit, known := p.units[name]
	if !known {
		unit = uint32(len(p.units))
		p.units[name] = unit
		p.bindings = append(p.bindings, b)
		gl.Uniform1i(at, int32(unit))
	}
	if unit >= maxTextures {
		p.device.fail(fmt.Errorf("a shader reads more than %d textures", maxTextures))
	}
	p.bindings[unit] = b
	p.device.bind(unit, b)
}

func (d *Device) bind(unit uint32, b Binding) {
	gl.ActiveTexture(gl.TEXTURE0 + unit)
	gl.BindTexture(b.texture.kind, b.texture.id)
	gl.BindSampler(unit, d.sampler(b.sampling))
}
