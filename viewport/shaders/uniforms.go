package shaders

import (
	"io/fs"
	"regexp"
	"strings"
	"sync"

	"patina/materials/glsl"
)

// Declares reports whether any shader has a uniform of this name, which may go into a struct or an array.
func Declares(uniform string) bool {
	path, _, _ := strings.Cut(uniform, "[")
	for name := range strings.SplitSeq(path, ".") {
		if !declared()[name] {
			return false
		}
	}
	return true
}

// declared holds every word of the uniform and struct declarations.
var declared = sync.OnceValue(func() map[string]bool {
	comment := regexp.MustCompile(`//.*`)
	declaration := regexp.MustCompile(`(?m)^(uniform [^;]*|struct [^}]*)`)
	word := regexp.MustCompile(`\w+`)
	words := map[string]bool{}
	for _, folder := range []fs.FS{files, glsl.Files} {
		names, _ := fs.Glob(folder, "*")
		for _, name := range names {
			source, _ := fs.ReadFile(folder, name)
			for _, text := range declaration.FindAllString(string(source), -1) {
				for _, w := range word.FindAllString(comment.ReplaceAllString(text, ""), -1) {
					words[w] = true
				}
			}
		}
	}
	return words
})
