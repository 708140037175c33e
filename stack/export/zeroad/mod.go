// Package zeroad writes a mod for 0 A.D.
package zeroad

import (
	"embed"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"io"
	"io/fs"
	"strconv"
	"strings"
	"sync"
	"text/template"

	"patina/stack/safefile"
)

const descriptionFile = "mod.json"

//go:embed shaders templates
var own embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{"xml": escape, "numbers": numbers}).ParseFS(own, "templates/*"))
})

func escape(text string) string {
	var escaped strings.Builder
	_ = xml.EscapeText(&escaped, []byte(text))
	return escaped.String()
}

func numbers(values []float32) string {
	var words []string
	for _, v := range values {
		words = append(words, strconv.FormatFloat(float64(v), 'f', -1, 32))
	}
	return strings.Join(words, " ")
}

// Files holds how to write each file of a mod, by its path.
type Files map[string]func(io.Writer) error

func (f Files) fill(name, template string, data any) {
	f[name] = func(w io.Writer) error { return templates().ExecuteTemplate(w, template, data) }
}

func (f Files) text(name, text string) { f[name] = safefile.Bytes([]byte(text)) }

func (f Files) copy(name string, from fs.FS, source string) {
	f[name] = func(w io.Writer) error {
		data, err := fs.ReadFile(from, source)
		if err == nil {
			_, err = w.Write(data)
		}
		return err
	}
}

// slug is a name as the game takes it in a path: plain lower-case letters, digits and underscores.
func slug(name, otherwise string) string {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return (r < 'a' || r > 'z') && (r < '0' || r > '9') })
	if joined := strings.Join(words, "_"); joined != "" {
		return joined[:min(len(joined), 40)]
	}
	return otherwise
}

// newFiles starts a mod with its description and the game's side of the shader.
func newFiles(name, label string) Files {
	f := Files{descriptionFile: func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "  ")
		return encoder.Encode(map[string]any{
			"name": name, "version": "1.0.0", "label": label, "dependencies": []string{"0ad>=0.0.26"},
			"description": fmt.Sprintf("%s in its four conditions, exported from Patina.", label),
		})
	}}
	for _, file := range []string{"patina.vs", "patina.fs", "patina.xml"} {
		f.copy("shaders/glsl/"+file, own, "shaders/"+file)
	}
	type effect struct{ SeeThrough bool }
	f.fill("shaders/effects/patina_solid.xml", "effect", effect{false})
	f.fill("shaders/effects/patina_see_through.xml", "effect", effect{true})
	return f
}

// Actor is one mesh with its textures. Paths start from their own kind's folder under art.
type Actor struct {
	Mesh, Material string
	// Textures are by sampler.
	Textures   map[string]string
	Shadowless bool
	Props      []string
}

// addItem adds the pieces as one actor, the rest as props of the first, and an
// entity of the same name that a player can own.
func (f Files) addItem(name string, pieces []Actor) {
	first := pieces[0]
	for i, piece := range pieces[1:] {
		prop := fmt.Sprintf("props/%s_%d.xml", name, i+2)
		first.Props = append(first.Props, prop)
		f.fill("art/actors/"+prop, "actor", piece)
	}
	f.fill("art/actors/"+name+".xml", "actor", first)
	f.fill("simulation/templates/"+name+".xml", "entity", name+".xml")
}
