package collada

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

func (r *reader) readMaterials() {
	effects, images := byID(r.Effects), byID(r.Images)
	r.materialIndex = map[string]int{}
	for _, m := range r.Materials {
		s := assets.NewSourceMaterial(cmp.Or(m.Name, m.ID, "Material"))
		if e := effects[m.Effect.URL]; e != nil {
			effectReader{e, images, r.dir, &r.finder}.apply(&s)
		}
		r.materialIndex[m.ID] = len(r.scene.Materials)
		r.scene.Materials = append(r.scene.Materials, s)
	}
}

func (r *reader) materialFor(symbol string, shown link) int {
	for _, binding := range shown.Bindings {
		if binding.Symbol == symbol {
			symbol = strings.TrimPrefix(binding.Target, "#")
			break
		}
	}
	if surface, ok := r.materialIndex[symbol]; ok {
		return surface
	}
	return assets.NoMaterial
}

// effectReader is an effect with the means to find its images.
type effectReader struct {
	*effect
	images map[string]*image
	dir    string
	finder *assets.Finder
}

func (e effectReader) apply(s *assets.SourceMaterial) {
	t := &e.Technique
	shade := cmp.Or(t.Phong, t.Blinn, t.Lambert, t.Constant, &shading{})
	s.Color = e.input(shade.Diffuse, 0.8)
	s.Emission = e.input(shade.Emission, 0)
	s.Bump = e.input(t.Bump, 1)
	if shade == t.Constant {
		s.Color = s.Emission
		s.Emission = assets.Input{}
	}
	if shade == t.Phong || shade == t.Blinn {
		s.Workflow = assets.DiffuseSpecular
		s.Specular = e.input(shade.Specular, 0.2)
		s.Skinless = s.Specular.Image == nil
		if power := e.input(shade.Shininess, 0).Factor[0]; power > 1 {
			s.Power = power
		}
	}
	if ior := e.input(shade.IOR, 1).Factor[0]; ior > 1 {
		s.IOR = ior
	}
	e.readOpacity(s, shade)
}

func (e effectReader) readOpacity(s *assets.SourceMaterial, shade *shading) {
	if mask := e.input(shade.Transparent, 1); mask.Image != nil {
		s.Opacity = mask
		s.Blended = true
		sharesColorImage := s.Color.Image != nil && s.Color.Image.Path == mask.Image.Path
		if shade.Transparent.Opaque != "RGB_ZERO" || sharesColorImage {
			s.Opacity.Component = "a"
		}
		return
	}
	color, _ := floats[float32](shade.Transparent.Color)
	if len(color) != 4 {
		return
	}
	amount := e.input(shade.Transparency, 1).Factor[0]
	opacity := color[3] * amount
	if shade.Transparent.Opaque == "RGB_ZERO" {
		opacity = 1 - (color[0]+color[1]+color[2])/3*amount
	}
	// Exporters disagree on which way it runs, and nobody means invisible.
	if opacity > 0 {
		s.Opacity = assets.Constant(opacity)
	}
}

func (e effectReader) input(from slot, otherwise float32) assets.Input {
	if path := e.imagePath(from.Texture.Name); path != "" {
		in := assets.Constant(1)
		in.Image = assets.ImageAt(e.finder.Locate(e.dir, path))
		return in
	}
	values, _ := floats[float32](from.Color + " " + from.Float)
	switch {
	case len(values) >= 3:
		return assets.Input{Factor: mgl32.Vec3(values[:3])}
	case len(values) == 1:
		return assets.Constant(values[0])
	}
	return assets.Constant(otherwise)
}

// imagePath follows a sampler to its surface to its image. Exporters skip either step.
func (e effectReader) imagePath(name string) string {
	for range 2 {
		for _, p := range e.Params {
			if p.SID == name {
				name = strings.TrimSpace(cmp.Or(p.Sampler, p.Surface, p.Image.URL))
				break
			}
		}
	}
	found := e.images[name]
	if found == nil || name == "" {
		return ""
	}
	path := strings.TrimPrefix(strings.TrimSpace(cmp.Or(found.From.Ref, found.From.Text)), "file://")
	unescaped, _ := url.PathUnescape(path)
	return cmp.Or(unescaped, path)
}
