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
	files.addShaderText(name, string(text))
}

const oneSidedEnding = "_one_sided"

// addOneSidedShader adds a shader's twin that culls back faces, which Godot cannot switch by a uniform. It returns the twin's name.
func (files Files) addOneSidedShader(name string) string {
	text, _ := fs.ReadFile(sources, path.Join("shaders", name+".gdshader"))
	name += oneSidedEnding
	files.addShaderText(name+".gdshader", strings.Replace(string(text), "cull_disabled", "cull_back", 1))
	return name
}

var includeLine = regexp.MustCompile(`(?m)^#include "(.*)"`)

func (files Files) addShaderText(name, text string) {
	files[path.Join("shaders", name)] = text
	for _, include := range includeLine.FindAllStringSubmatch(text, -1) {
		files.addShader(include[1])
	}
}
