// Package shaders holds the viewport's GLSL 3.30. The shading model itself is
// included from package glsl.
package shaders

import (
	"embed"
	"io/fs"
	"regexp"
	"strings"

	"patina/materials/glsl"
)

//go:embed *.glsl *.vert *.frag
var files embed.FS

// Names lists the shaders, without their includes.
func Names() []string {
	names, _ := fs.Glob(files, "*.[fv]*") // the pattern is good
	return names
}

// Source returns a shader ready to compile, with some switches defined.
func Source(name string, switches ...string) string {
	var text strings.Builder
	text.WriteString("#version 330 core\n")
	for _, s := range switches {
		text.WriteString("#define " + s + "\n")
	}
	return text.String() + expand(name, regexp.MustCompile(`#include "(.+)"`))
}

func expand(name string, include *regexp.Regexp) string {
	var from fs.FS = files
	if shared, ok := strings.CutPrefix(name, "materials/"); ok {
		from, name = glsl.Files, shared
	}
	text, err := fs.ReadFile(from, name)
	if err != nil {
		panic(err) // the names are all in this source
	}
	return include.ReplaceAllStringFunc(string(text), func(line string) string {
		return expand(include.FindStringSubmatch(line)[1], include)
	})
}
