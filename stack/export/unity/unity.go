// Package unity writes a folder for a Unity project that uses URP: a shader that decays, its materials, and a component.
package unity

import (
	"cmp"
	"crypto/sha256"
	"embed"
	"fmt"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/template"

	"patina/materials"
	"patina/materials/glsl/translate"
	"patina/stack/export"
	"patina/stack/export/live"
)

//go:embed templates
var sources embed.FS

var templates = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"numbers": numbers, "padded": padded, "hlslType": hlslType}
	return template.Must(template.New("").Funcs(functions).ParseFS(sources, "templates/*"))
})

// Target is the live Unity export.
var Target = export.Target{
	Name: "unity-live", Label: "Unity, live",
	Tip:     "A folder for Assets in a URP project: the model, a shader that decays, its materials, and a component with the four states.",
	Options: live.Options,
	Carries: live.Carries([]*export.Feature{export.Parallax}, export.Leaves, export.GlassTint),
	Formats: export.Lossless,
	Write:   write,
}

var dialect = live.Dialect{
	Parallax: true, Derivatives: true,
	Read: func(s live.Sampler, top bool) string {
		// Unity's V runs up.
		arguments := fmt.Sprintf("%s_map, sampler%[1]s_map, vec2(uv.x, 1.0 - uv.y)", s.Name)
		if top {
			return "SAMPLE_TEXTURE2D_LOD(" + arguments + ", 0.0)"
		}
		return "SAMPLE_TEXTURE2D(" + arguments + ")"
	},
}

// folder is a Unity export under way.
type folder struct {
	*live.Set
	// Identifier is the item's name as C# takes it.
	Identifier string
	// err is the first failure, after which nothing more is written.
	err error
}

// material is what the templates need of one.
type material struct {
	*live.Material
	Folder *folder
	// Program is the shader of its style, and Values are that one's uniforms.
	Program  *live.Shader
	Values   map[string][]float32
	HasHoles bool
}

// Blends reports whether the material lets what is behind it show.
func (m material) Blends() bool { return m.Shader == materials.Glass || m.Shader == materials.Fire }

// ShaderName differs for each variant that needs a file of its own.
func (m material) ShaderName() string {
	name := string(m.Shader) + "_" + m.Style()
	if m.HasHoles {
		name += "_holes"
	}
	return name
}

// ShaderFile is the path of the material's shader.
func (m material) ShaderFile() string { return "Shaders/" + m.ShaderName() + ".shader" }

// File is the material's own path.
func (m material) File() string { return "Materials/" + m.Name + ".mat" }

func write(w *export.Writer) error {
	f := &folder{Set: live.New(w), Identifier: live.Identifier(w.Document.Name)}
	f.NoteSamplers(16 - 4) // reflections, two kinds of shadow, and screen occlusion
	if err := f.WritePNGs(); err != nil {
		return err
	}
	for _, p := range f.Pictures {
		f.addMeta(p.PNG(), "texture.meta", p)
	}
	shaders := f.Shaders(dialect)
	f.addIncludes(shaders)
	var list []material
	written := map[string]bool{}
	for _, m := range f.Materials {
		program := shaders[m.Style()]
		own := material{Material: m, Folder: f, Program: program, Values: program.Values(m), HasHoles: f.HasHoles(m)}
		list = append(list, own)
		if !written[own.ShaderFile()] {
			written[own.ShaderFile()] = true
			f.add(own.ShaderFile(), f.fill("item.shader", own), "ShaderImporter")
		}
		f.add(own.File(), f.fill("material.mat", own), "NativeFormatImporter")
		f.add("ShaderGraph/"+m.Name+".hlsl", f.fill("graph.hlsl", own), "ShaderIncludeImporter")
	}
	f.add("PatinaItem.cs", f.fill("PatinaItem.cs.tmpl", f), "MonoImporter")
	f.addMeta(export.FBXFile, "model.meta", list)
	if f.err != nil {
		return f.err
	}
	w.Note("Put the folder in Assets, drag %s into a scene, and add the Patina Item component to it. It has not been run in Unity.",
		export.FBXFile)
	return f.WriteModelAsFBX()
}

// addIncludes translates the shared functions, and the item's shader in each style.
func (f *folder) addIncludes(shaders map[string]*live.Shader) {
	const divider = "// ----\n"
	for i, style := range slices.Sorted(maps.Keys(shaders)) {
		// They are translated together, since the one calls the other's functions by their new names.
		library, item, _ := strings.Cut(translate.HLSL(live.Library()+divider+shaders[style].Code), divider)
		if i == 0 {
			library = "#ifndef PATINA_INCLUDED\n#define PATINA_INCLUDED\n\n" + library + "\n#endif\n"
			f.add("Shaders/Patina.hlsl", library, "ShaderIncludeImporter")
		}
		f.add("Shaders/item_"+style+".hlsl", "#include \"Patina.hlsl\"\n\n"+item+"\n"+f.fill("fragment.hlsl", nil), "ShaderIncludeImporter")
	}
	f.add("Shaders/Passes.hlsl", f.fill("Passes.hlsl", nil), "ShaderIncludeImporter")
}

func (f *folder) fill(name string, data any) string {
	var text strings.Builder
	f.err = cmp.Or(f.err, templates().ExecuteTemplate(&text, name, data))
	return text.String()
}

// add writes a text asset, and the .meta file that gives it its GUID.
func (f *folder) add(name, text, importer string) {
	f.err = cmp.Or(f.err, f.WriteText(name, text))
	f.addMeta(name, "plain.meta", importer)
}

func (f *folder) addMeta(name, template string, data any) {
	text := fmt.Sprintf("fileFormatVersion: 2\nguid: %s\n%s", f.GUID(name), f.fill(template, data))
	if path.Ext(name) == ".png" {
		f.err = cmp.Or(f.err, f.WriteImportSettings(name+".meta", text))
	} else {
		f.err = cmp.Or(f.err, f.WriteText(name+".meta", text)) // the model's lists its materials, which may have changed
	}
}

// GUID is the same in every export of an item, so that scenes keep their references.
func (f *folder) GUID(name string) string {
	sum := sha256.Sum256([]byte("patina\n" + f.Document.Name + "\n" + name))
	return fmt.Sprintf("%x", sum[:16])
}

func numbers(values []float32) string {
	var words []string
	for _, v := range values {
		words = append(words, strconv.FormatFloat(float64(v), 'f', -1, 32))
	}
	return strings.Join(words, ", ")
}

// padded gives four numbers as text, since every vector of a material has four.
func padded(values []float32) []string {
	return strings.Split(numbers(append(slices.Clone(values), 0, 0, 0)[:4]), ", ")
}

func hlslType(u live.Uniform) string { return strings.Replace(u.Type(), "vec", "float", 1) }
