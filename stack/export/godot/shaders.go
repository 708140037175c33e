package godot

import (
	"embed"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"patina/materials/glsl"
)

//go:embed shaders item.gd
var sources embed.FS

// Files maps paths in the export's folder to their text.
type Files map[string]string

// addShader adds a shader or an include, and all that it includes. The shading
// model's own includes are copied as they are, under Godot's ending.
func (files Files) addShader(name string) {
	text, err := fs.ReadFile(sources, path.Join("shaders", name))
	if err != nil {
		text, _ = fs.ReadFile(glsl.Files, strings.TrimSuffix(name, ".gdshaderinc")+".glsl")
	}
	files[path.Join("shaders", name)] = string(text)
	for _, include := range regexp.MustCompile(`(?m)^#include "(.*)"`).FindAllSubmatch(text, -1) {
		files.addShader(string(include[1]))
	}
}
