package assimp

import (
	"bytes"
	"cmp"
	"path/filepath"
	"strings"

	"patina/assets"
)

// fbxMaterials finds in a binary FBX what assimp leaves out of its glTF: metal,
// opacity, tiling, and the maps of all but colour, normals and emission.
type fbxMaterials struct {
	dir         string
	fromBlender bool
	byName      map[string]record
	// maps holds the texture on each property of each material.
	maps map[[2]string]record
	// embedded holds image files by their names.
	embedded map[string]*assets.Image
}

func readFBXMaterials(file []byte, dir string) fbxMaterials {
	root := rootRecord(file)
	f := fbxMaterials{
		dir: dir, fromBlender: strings.HasPrefix(root.child("Creator").text(0), "Blender"),
		byName: map[string]record{}, maps: map[[2]string]record{}, embedded: map[string]*assets.Image{},
	}
	byID := map[int64]record{}
	for object := range root.child("Objects").children() {
		byID[value[int64](object, 0)] = object
		if content := value[[]byte](object.child("Content"), 0); len(content) > 0 {
			name := fileName(object)
			f.embedded[name] = &assets.Image{Name: filepath.Base(name), Data: bytes.Clone(content)}
		}
	}
	for link := range root.child("Connections").children() {
		from, to := byID[value[int64](link, 1)], byID[value[int64](link, 2)]
		if from.name == "Material" {
			f.byName[from.text(1)] = from
		} else if from.name == "Texture" && to.name == "Material" && fileName(from) != "" {
			f.maps[[2]string{to.text(1), link.text(3)}] = from
		}
	}
	return f
}

func fileName(r record) string {
	return strings.ReplaceAll(cmp.Or(r.child("RelativeFilename").text(0), r.child("FileName").text(0)), `\`, "/")
}

func (f fbxMaterials) complete(s *assets.SourceMaterial) {
	material, found := f.byName[s.Name]
	if !found {
		return
	}
	s.Opacity, s.Blended = assets.Constant(material.numbers("Opacity", 1)[0]), true
	if !(s.Opacity.Factor[0] > 0) {
		s.Opacity = assets.Constant(1) // nobody means invisible
	}
	use := func(in *assets.Input, property string) bool {
		texture, linked := f.maps[[2]string{s.Name, property}]
		if linked {
			*in = f.input(texture, in.UVSet)
		}
		return linked
	}
	use(&s.Color, "DiffuseColor")
	use(&s.Normal, "NormalMap")
	use(&s.Bump, "Bump")
	use(&s.Emission, "EmissiveColor")
	if (use(&s.Opacity, "TransparencyFactor") || use(&s.Opacity, "TransparentColor")) && s.Color.Image != nil && s.Opacity.Image.Name == s.Color.Image.Name {
		s.Opacity.Component = "a"
	}
	if f.fromBlender {
		// Blender keeps its own model in Phong's properties, and leaves out a metalness of 1.
		s.Workflow, s.Specular, s.Metal = assets.MetalRough, assets.Constant(1), assets.Constant(material.numbers("ReflectionFactor", 1)[0])
		use(&s.Metal, "ReflectionFactor")
		s.Glossy = !use(&s.Roughness, "ShininessExponent") && s.Glossy
	} else {
		s.Glossy = use(&s.Roughness, "ShininessExponent") || s.Glossy
	}
}

func (f fbxMaterials) input(texture record, uvSet int) assets.Input {
	in, name := assets.Constant(1), fileName(texture)
	if in.Image, in.UVSet = f.embedded[name], uvSet; in.Image == nil {
		in.Image = assets.ImageAt(assets.Locate(f.dir, name))
	}
	scale, offset := texture.numbers("Scaling", 1, 1), texture.numbers("Translation", 0, 0)
	if f.fromBlender && scale[0]*scale[1] != 0 {
		scale = []float32{1 / scale[0], 1 / scale[1]}
	}
	// V runs up in the file and down here.
	in.Placement.Repeat, in.Placement.Offset = [2]float32(scale), [2]float32{offset[0], 1 - scale[1] - offset[1]}
	return in
}
