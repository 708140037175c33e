// Package godot writes a folder for a Godot 4 project: textures, shaders, resources,
// scenes and import settings. Paths within them are relative, so the folder
// works wherever it is put in a project.
package godot

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// file builds a .tres or a .tscn.
type file struct {
	external []string
	body     strings.Builder
}

// load returns a reference to another file. Its path must need no escaping.
func (f *file) load(kind, path string) string {
	line := fmt.Sprintf(`type="%s" path="%s"`, kind, path)
	if !slices.Contains(f.external, line) {
		f.external = append(f.external, line)
	}
	return fmt.Sprintf(`ExtResource("%d")`, slices.Index(f.external, line)+1)
}

func (f *file) section(format string, values ...any) {
	fmt.Fprintf(&f.body, "\n["+format+"]\n", values...)
}

func (f *file) set(key string, value any) { fmt.Fprintf(&f.body, "%s = %v\n", key, value) }

func (f *file) text(header string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "[%s format=3]\n", header)
	for i, line := range f.external {
		fmt.Fprintf(&text, "\n[ext_resource %s id=\"%d\"]\n", line, i+1)
	}
	return text.String() + f.body.String()
}

// number always has a point, without which Godot would read an integer.
func number(v float32) string {
	text := strconv.FormatFloat(float64(v), 'f', -1, 32)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

func numbers(values ...float32) string {
	var each []string
	for _, v := range values {
		each = append(each, number(v))
	}
	return strings.Join(each, ", ")
}

// vector is also how colours reach shaders, since Godot would take a Color as sRGB.
func vector(values ...float32) string {
	if len(values) == 1 {
		return number(values[0])
	}
	return fmt.Sprintf("Vector%d(%s)", len(values), numbers(values...))
}
