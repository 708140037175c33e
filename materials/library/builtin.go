package library

import (
	"embed"
	"fmt"
	"io/fs"
	"sync"

	"patina/textures"
)

//go:embed builtin/*.toml
var builtinFiles embed.FS

// Builtin reads one of the built-in materials, or returns nil if none has that name.
func Builtin(name string) *Material { return readBuiltin(Key(name) + ".toml") }

// Builtins lists them by category and name. The first call reads them all.
var Builtins = sync.OnceValue(func() []*Material {
	files, _ := fs.ReadDir(builtinFiles, "builtin")
	list := make([]*Material, len(files))
	textures.Parallel(len(files), func(i int) { list[i] = readBuiltin(files[i].Name()) })
	return sorted(list)
})

func readBuiltin(file string) *Material {
	data, err := builtinFiles.ReadFile("builtin/" + file)
	if err != nil {
		return nil
	}
	m, err := Decode(data)
	if err != nil {
		panic(fmt.Sprintf("built-in material %s: %v", file, err))
	}
	return m
}
