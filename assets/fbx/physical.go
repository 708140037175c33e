package fbx

import (
	"cmp"
	"strings"

	"patina/assets"
)

// physical reads the shaders that 3ds Max and Maya keep in properties of their
// own: Physical, PBR, glTF, OpenPBR, Standard Surface, Arnold and Stingray. They
// name the same things in nearly the same words, so one vocabulary serves all.
// What they also write into Phong's properties is a poor copy, and is ignored.
type physical struct {
	*shading
	// values and textures go by the word for what they set.
	values   map[string]property
	textures map[string]string
}

// wordOf reduces "3dsMax|Parameters|base_color_map" and "Maya|baseColor" to "basecolor". It is empty for a standard property.
func wordOf(name string) string {
	if !strings.HasPrefix(name, "3dsMax|") && !strings.HasPrefix(name, "Maya|") {
		return ""
	}
	word := strings.TrimPrefix(name[strings.LastIndex(name, "|")+1:], "TEX_")
	return strings.TrimSuffix(strings.ToLower(strings.ReplaceAll(word, "_", "")), "map")
}

func physicalOf(s *shading) physical {
	p := physical{s, map[string]property{}, map[string]string{}}
	for _, r := range s.source.list.All() {
		name := r.At(0).String()
		if word := wordOf(name); word != "" && !strings.Contains(name, "|TEX_") && (property{r}).value(0).Exists() {
			p.values[word] = property{r}
		}
	}
	for _, l := range s.source.inputs {
		word := wordOf(l.property)
		if word != "" && isTexture(l.from) && p.values[word+"mapon"].number(1) != 0 {
			p.textures[word] = l.property
		}
	}
	return p
}

func (p physical) isPhysical() bool { return p.value("basecolor").Record != nil }

// value returns the first of some synonyms that the material has.
func (p physical) value(words ...string) (found property) {
	for _, word := range words {
		found = cmp.Or(found, p.values[word])
	}
	return found
}

func (p physical) number(otherwise float64, words ...string) float32 {
	return float32(p.value(words...).number(otherwise))
}

// slot reads a map, or else a value.
func (p physical) slot(otherwise float64, words ...string) assets.Input {
	return p.texture(assets.Input{Factor: narrow(p.value(words...).vector(otherwise))}, words...)
}

func (p physical) texture(otherwise assets.Input, words ...string) assets.Input {
	for _, word := range words {
		in, found := p.input(p.maps[p.textures[word]])
		if !found || p.textures[word] == "" {
			continue
		}
		if p.number(1, "use"+word) == 0 {
			p.scene.Note("%s is used, though its tick in the Stingray material %s is off.", in.Image.Name, p.Name)
		}
		return in
	}
	return otherwise
}

func (p physical) read() {
	p.Color = p.slot(0.8, "basecolor", "color")
	if p.Color.Image == nil {
		p.Color.Factor = p.Color.Factor.Mul(p.number(1, "base", "baseweight"))
	}
	p.Metal = p.slot(0, "metalness", "metallic", "basemetalness")
	p.Roughness = p.slot(0.5, "specularroughness", "roughness", "glossiness")
	p.Glossy = p.number(0, "roughnessinv", "useglossiness") == 1
	p.Occlusion = p.texture(p.Occlusion, "ao", "ambientocclusion")
	if ior := p.number(0, "specularior", "transior", "indexofrefraction"); ior > 1 {
		p.IOR = ior
	}
	if p.value("glossiness").Record != nil {
		p.Workflow = assets.SpecGloss
	}
	if p.number(1, "enablespecular") != 0 {
		p.Specular = p.slot(1, "specular", "specularweight", "reflectivity")
	}
	p.readEmission()
	p.readRelief()
	p.readSeeThrough()
}

func (p physical) readEmission() {
	p.Emission = p.slot(0, "emissioncolor", "emitcolor", "emissive")
	if p.Emission.Image == nil {
		// Some shaders have the map on the weight.
		p.Emission = p.texture(p.Emission, "emission", "emissionweight")
		if p.Emission.Image != nil {
			return
		}
	}
	if cmp.Or(p.textures["emission"], p.textures["emissionweight"]) == "" {
		p.Emission.Factor = p.Emission.Factor.Mul(p.number(1, "emission", "emissionweight", "emissiveintensity"))
	}
}

func (p physical) readRelief() {
	p.Normal = p.texture(p.Normal, "normal", "norm", "geometrynormal")
	p.GreenDown = p.number(0, "normalflipgreen") != 0
	p.Height = p.texture(p.Height, "displacement")
	// These take normal maps too, which importing tells by their colour.
	p.Bump = p.texture(p.mapOr(p.Bump, "NormalMap", "Bump"), "bump", "normalcamera")
}

func (p physical) readSeeThrough() {
	const gltfOpaque, gltfMask = 1, 2
	mode := p.number(0, "alphamode")
	if mode != gltfOpaque {
		p.Opacity = p.slot(1, "opacity", "geometryopacity", "cutout", "alpha")
	}
	p.Blended = mode != gltfMask && p.textures["cutout"] == ""
	p.Cutoff = p.number(0.5, "alphacutoff")
	p.OneSided = p.number(1, "doublesided") == 0
	if p.number(1, "enabletransmission") != 0 {
		p.Transmission = p.number(0, "transmission", "transmissionweight", "transparency")
	}
}
