package live

import (
	"encoding/json"
	"io"
	"io/fs"
	"path"
	"regexp"
	"strings"

	"patina/materials"
)

// Described is a material as an engine's script reads it.
type Described struct {
	Name     string               `json:"name"`
	Style    string               `json:"style"`
	Shader   materials.Shader     `json:"shader"`
	OneSided bool                 `json:"one_sided"`
	HasHoles bool                 `json:"has_holes"`
	Uniforms map[string][]float32 `json:"uniforms"`
	// Textures gives each sampler's file.
	Textures map[string]string `json:"textures"`
}

// Description is what every script needs of an export.
type Description struct {
	Name      string      `json:"name"`
	Materials []Described `json:"materials"`
	// Pictures says how each file is sampled.
	Pictures map[string]Sampler `json:"pictures"`
	Hidden   []string           `json:"hidden"`
}

// DescriptionFile is where a target writes its Description, with whatever else it adds.
const DescriptionFile = "item.json"

// Describe lists the materials, each with the uniforms that its shader reads.
func (s *Set) Describe(shaders map[string]*Shader) Description {
	d := Description{Name: s.Document.Name, Pictures: map[string]Sampler{}, Hidden: s.HiddenNodes()}
	for _, p := range s.Pictures {
		d.Pictures[p.PNG()] = p.Sampler
	}
	for _, m := range s.Materials {
		described := Described{
			Name: m.Name, Style: m.Style(), Shader: m.Shader, OneSided: m.OneSided, HasHoles: s.HasHoles(m),
			Uniforms: shaders[m.Style()].Values(m), Textures: map[string]string{},
		}
		for sampler, p := range m.Pictures {
			described.Textures[sampler] = p.PNG()
		}
		d.Materials = append(d.Materials, described)
	}
	return d
}

// HasHoles reports whether a material is cut out anywhere.
func (s *Set) HasHoles(m *Material) bool {
	return s.uses(m, materials.Alpha) || s.uses(m, materials.ReliefAlpha)
}

// WriteDescription writes DescriptionFile.
func (s *Set) WriteDescription(description any) error {
	return s.WriteFile(DescriptionFile, func(to io.Writer) error { return json.NewEncoder(to).Encode(description) })
}

// CopyFiles writes a target's own files, which are the same in every export.
func (s *Set) CopyFiles(from fs.FS, names ...string) error {
	for _, name := range names {
		text, err := fs.ReadFile(from, name)
		if err != nil {
			return err
		}
		if err := s.WriteText(path.Base(name), string(text)); err != nil {
			return err
		}
	}
	return nil
}

// Identifier is a name as a programming language takes it: words of plain letters and digits, each capitalised, and then "Item".
func Identifier(name string) string {
	var words []string
	for _, word := range regexp.MustCompile(`[A-Za-z][A-Za-z0-9]*|\d+`).FindAllString(name, 6) {
		words = append(words, strings.ToUpper(word[:1])+word[1:])
	}
	identifier := strings.Join(words, "") + "Item"
	if identifier[0] <= '9' {
		return "No" + identifier
	}
	return identifier
}
