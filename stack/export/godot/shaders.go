package godot

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"text/template"

	"patina/stack/export/live"
)

//go:embed shaders item.gd
var sources embed.FS

// Files maps paths in the export's folder to their text.
type Files map[string]string

const (
	includeEnding = ".gdshaderinc"
	// oneSidedEnding marks a shader's twin that culls back faces, which Godot cannot switch by a uniform.
	oneSidedEnding = "_one_sided"
)

var dialect = live.Dialect{
	Parallax: true, Derivatives: true,
	Sampler: func(s live.Sampler) string {
		hints := []string{"filter_linear", "repeat_disable"}
		switch {
		case s.Name == "albedo":
			hints[0] = "filter_linear_mipmap_anisotropic"
		case s.Mips:
			hints[0] = "filter_linear_mipmap"
		}
		if s.Repeats {
			hints[1] = "repeat_enable"
		}
		if s.SRGB {
			hints = append(hints, "source_color")
		}
		return fmt.Sprintf("uniform sampler2D %s_map : %s;", s.Name, strings.Join(hints, ", "))
	},
	Read: func(s live.Sampler, top bool) string {
		switch {
		case top:
			return fmt.Sprintf("textureLod(%s_map, uv, 0.0)", s.Name)
		case s.SRGB:
			return fmt.Sprintf("texel_from_godot(texture(%s_map, uv))", s.Name)
		}
		return fmt.Sprintf("texture(%s_map, uv)", s.Name)
	},
}

var itemShader = sync.OnceValue(func() *template.Template {
	return template.Must(template.ParseFS(sources, "shaders/item.gdshader.tmpl"))
})

// addItemShader adds the shader for a material's kind, style and sides, and returns its name.
func (files Files) addItemShader(m *live.Material, shader *live.Shader) string {
	var shared strings.Builder
	for _, include := range live.Includes() {
		fmt.Fprintf(&shared, "#include \"%s%s\"\n", include.Name, includeEnding)
	}
	shared.WriteString("#include \"instance.gdshaderinc\"\n#include \"fragment.gdshaderinc\"\n\n// Colours are linear light.\n")
	files.addShaderText("item_"+m.Style()+includeEnding, shared.String()+shader.Declarations+"\n"+shader.Code)

	name := string(m.Shader) + "_" + m.Style()
	if m.OneSided {
		name += oneSidedEnding
	}
	var text strings.Builder
	_ = itemShader().Execute(&text, m) // it reads only fields that a material has
	files.addShaderText(name+".gdshader", text.String())
	return name
}

// addPaletteShader adds the shader for a look, and returns its name.
func (files Files) addPaletteShader(oneSided bool) string {
	name := "palette"
	text := sourceOf(name + ".gdshader")
	if oneSided {
		name += oneSidedEnding
		text = strings.Replace(text, "cull_disabled", "cull_back", 1)
	}
	files.addShaderText(name+".gdshader", text)
	return name
}

// sourceOf finds a file of ours, or one of the shared includes, which are copied as they are under Godot's ending.
func sourceOf(name string) string {
	includes := live.Includes()
	if i := slices.IndexFunc(includes, func(include live.Include) bool { return include.Name+includeEnding == name }); i >= 0 {
		return includes[i].Text
	}
	text, _ := fs.ReadFile(sources, path.Join("shaders", name))
	return string(text)
}

var includeLine = regexp.MustCompile(`(?m)^#include "(.*)"`)

// addShaderText adds a shader or an include, and any that it includes and the folder lacks.
func (files Files) addShaderText(name, text string) {
	files[path.Join("shaders", name)] = text
	for _, include := range includeLine.FindAllStringSubmatch(text, -1) {
		if files[path.Join("shaders", include[1])] == "" {
			files.addShaderText(include[1], sourceOf(include[1]))
		}
	}
}
