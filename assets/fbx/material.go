package fbx

import (
	"cmp"
	"regexp"

	"patina/assets"
	"patina/textures"
)

// usedMaterial is a material in the scene, and the two UV sets that it keeps.
type usedMaterial struct {
	index int
	sets  [2]int
}

// shading is a material being read.
type shading struct {
	*reader
	source *object
	// user is the first piece with the material. Its UV sets give meaning to the names in textures.
	user *piece
	// maps holds the texture on each property.
	maps map[string]*object
	assets.SourceMaterial
}

// From 2.8, Blender keeps its Principled shader in Phong's properties.
var principledBlender = regexp.MustCompile(`^Blender.* - (2\.[89]|[3-9]\.|\d\d+\.)\S* (\(sub|.*- )`)

// material adds a material to the scene on its first use.
func (r *reader) material(source *object, user *piece) usedMaterial {
	if used, seen := r.materials[source]; seen {
		return used
	}
	s := shading{reader: r, source: source, user: user, maps: map[string]*object{}}
	s.SourceMaterial = assets.NewSourceMaterial(cmp.Or(source.name, "Material"))
	s.findLayerTextures()
	for _, l := range source.inputs {
		if isTexture(l.from) {
			s.maps[l.property] = l.from
		}
	}

	switch physical := physicalOf(&s); {
	case physical.isPhysical():
		physical.read()
	case principledBlender.MatchString(r.creator()):
		s.readLambert()
		s.readPrincipled()
	default:
		s.readLambert()
		s.readPhong()
	}
	if s.Opacity.Image != nil && s.Opacity.Image == s.Color.Image {
		s.Opacity.Component = "a"
	}
	if !(s.Opacity.Factor[0] > 0) {
		s.Opacity = assets.Constant(1) // exporters disagree on which way it runs, and nobody means invisible
	}

	r.materials[source] = usedMaterial{len(r.scene.Materials), r.scene.ChooseUVSets(&s.SourceMaterial)}
	r.scene.Materials = append(r.scene.Materials, s.SourceMaterial)
	return r.materials[source]
}

// mapOr reads the map of the first property that has one. A map replaces the
// value, as it does in game engines, since exporters leave anything beside it.
func (s *shading) mapOr(otherwise assets.Input, names ...string) assets.Input {
	for _, name := range names {
		if in, found := s.input(s.maps[name]); found {
			return in
		}
	}
	return otherwise
}

// weighted reads one of the pairs such as DiffuseColor and DiffuseFactor.
func (s *shading) weighted(name string, otherwise float64) assets.Input {
	// The oldest files have only the product.
	color := cmp.Or(s.source.own(name+"Color"), s.source.own(name), s.source.find(name+"Color")).vector(otherwise)
	plain := assets.Input{Factor: narrow(color.Mul(s.source.number(name+"Factor", 1)))}
	if shaded := s.mapOr(plain, name+"Factor"); shaded.Image != nil {
		plain = shaded
		if color.Len() > 0 {
			plain.Factor = narrow(color)
		}
	}
	return s.mapOr(plain, name+"Color", name)
}

func (s *shading) constant(name string, otherwise float64) assets.Input {
	return assets.Constant(float32(s.source.number(name, otherwise)))
}

func (s *shading) readLambert() {
	s.Color = s.weighted("Diffuse", 0.8)
	s.Emission = s.weighted("Emissive", 0)
	s.Normal = s.mapOr(s.Normal, "NormalMap")
	s.GreenDown = s.source.number(greenDownProperty, 0) != 0
	s.Bump = s.mapOr(s.Bump, "Bump")
	s.Height = s.mapOr(s.Height, "DisplacementColor", "Displacement")

	// Maya sets the transparent colour, and 3ds Max its factor.
	clear := s.source.number("TransparencyFactor", 0)
	if color := s.source.own("TransparentColor"); color.Record != nil || clear == 1 {
		clear *= color.vector(0).Dot(ones) / 3
	}
	opacity := s.source.own("Opacity").number(1 - clear)
	s.Opacity = s.mapOr(assets.Constant(float32(opacity)), "TransparencyFactor", "TransparentColor", "Transparent")
	s.Blended = true
}

func (s *shading) shininess() property {
	return cmp.Or(s.source.own("ShininessExponent"), s.source.own("Shininess"), s.source.find("ShininessExponent"))
}

func (s *shading) readPhong() {
	s.Glossy = true
	s.Roughness = s.mapOr(s.Roughness, "ShininessExponent", "Shininess")
	s.Power = float32(s.shininess().number(0))
	if isLambert.MatchString(s.source.Text("ShadingModel")) {
		// Lambert has no highlight, so it is matt.
		s.Power = 0
		s.Roughness = s.mapOr(assets.Constant(0.1), "ShininessExponent")
	}
	// A plain white highlight says nothing, and taken as measured it would be metal.
	if specular := s.weighted("Specular", 0); specular.Image != nil {
		s.Workflow = assets.DiffuseSpecular
		s.Specular = specular
	}
}

var isLambert = regexp.MustCompile(`(?i)^lambert$`)

func (s *shading) readPrincipled() {
	roughness := 1 - textures.Sqrt(float32(max(0, s.shininess().number(25))))/10
	s.Roughness = s.mapOr(assets.Constant(roughness), "ShininessExponent", "Shininess")
	s.Metal = s.mapOr(s.constant("ReflectionFactor", 1), "ReflectionFactor")
	// Blender's specular runs to a reflection of 8%. It writes half the number, and a map as it is.
	s.Specular = s.mapOr(assets.Constant(4*s.constant("SpecularFactor", 0.25).Factor[0]), "SpecularFactor", "SpecularColor")
	if s.Specular.Image != nil {
		s.IOR = 1.788
	}
	if s.Normal.Image != nil {
		s.Normal.Factor = s.constant("BumpFactor", 1).Factor
	}
	if s.Emission.Image != nil {
		s.Emission.Factor = s.constant("EmissiveFactor", 1).Factor
	}
}
