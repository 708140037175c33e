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
	r.surfaces = map[string]int{}
	for _, m := range r.Materials {
		s := assets.NewSurface(cmp.Or(m.Name, m.ID, "Material"))
		if e := effects[m.Effect.URL]; e != nil {
			look{e, images, r.dir}.apply(&s)
		}
		r.surfaces[m.ID], r.scene.Surfaces = len(r.scene.Surfaces), append(r.scene.Surfaces, s)
	}
}

func (r *reader) surfaceFor(symbol string, shown link) int {
	for _, binding := range shown.Bindings {
		if binding.Symbol == symbol {
			symbol = strings.TrimPrefix(binding.Target, "#")
			break
		}
	}
	if surface, ok := r.surfaces[symbol]; ok {
		return surface
	}
	return assets.NoSurface
}

// look is an effect with the means to find its images.
type look struct {
	*effect
	images map[string]*image
	dir    string
}

func (l look) apply(s *assets.Surface) {
	t := &l.Technique
	shade := cmp.Or(t.Phong, t.Blinn, t.Lambert, t.Constant, &shading{})
	s.Color, s.Emission, s.Bump = l.input(shade.Diffuse, 0.8), l.input(shade.Emission, 0), l.input(t.Bump, 1)
	if shade == t.Constant {
		s.Color, s.Emission = s.Emission, assets.Input{}
	}
	if shade == t.Phong || shade == t.Blinn {
		s.Workflow, s.Specular = assets.DiffuseSpecular, l.input(shade.Specular, 0.2)
		s.Skinless = s.Specular.Image == nil
		if power := l.input(shade.Shininess, 0).Factor[0]; power > 1 {
			s.Power = power
		}
	}
	if ior := l.input(shade.IOR, 1).Factor[0]; ior > 1 {
		s.IOR = ior
	}
	l.readOpacity(s, shade)
}

func (l look) readOpacity(s *assets.Surface, shade *shading) {
	if mask := l.input(shade.Transparent, 1); mask.Image != nil {
		if s.Opacity, s.Blended = mask, true; shade.Transparent.Opaque != "RGB_ZERO" || s.Color.Image != nil && s.Color.Image.Path == mask.Image.Path {
			s.Opacity.Component = "a"
		}
		return
	}
	color, _ := floats(shade.Transparent.Color)
	if len(color) != 4 {
		return
	}
	amount := l.input(shade.Transparency, 1).Factor[0]
	opacity := color[3] * amount
	if shade.Transparent.Opaque == "RGB_ZERO" {
		opacity = 1 - (color[0]+color[1]+color[2])/3*amount
	}
	// Exporters disagree on which way it runs, and nobody means invisible.
	if opacity > 0 {
		s.Opacity = assets.Constant(opacity)
	}
}

func (l look) input(from slot, otherwise float32) assets.Input {
	if path := l.imagePath(from.Texture.Name); path != "" {
		in := assets.Constant(1)
		in.Image = assets.ImageAt(assets.Locate(l.dir, path))
		return in
	}
	switch values, _ := floats(from.Color + " " + from.Float); {
	case len(values) >= 3:
		return assets.Input{Factor: mgl32.Vec3(values[:3])}
	case len(values) == 1:
		return assets.Constant(values[0])
	}
	return assets.Constant(otherwise)
}

// imagePath follows a sampler to its surface to its image. Exporters skip either step.
func (l look) imagePath(name string) string {
	for range 2 {
		for _, p := range l.Params {
			if p.SID == name {
				name = strings.TrimSpace(cmp.Or(p.Sampler, p.Surface, p.Image.URL))
				break
			}
		}
	}
	found := l.images[name]
	if found == nil || name == "" {
		return ""
	}
	path := strings.TrimPrefix(strings.TrimSpace(cmp.Or(found.From.Ref, found.From.Text)), "file://")
	unescaped, _ := url.PathUnescape(path)
	return cmp.Or(unescaped, path)
}
