package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// mayImport gives what each folder may import besides itself, of our own folders and the two toolkits.
var mayImport = map[string][]string{
	"textures":  {},
	"materials": {"textures"},
	"presets":   {"textures", "materials"},
	"assets":    {"textures"},
	"stack":     {"textures", "materials", "presets", "assets"},
	"viewport":  {"textures", "materials", "presets", "assets", "stack", "OpenGL"},
	"ui":        {"textures", "materials", "presets", "assets", "stack", "viewport", "Gio"},
}

// folderOf is empty for a library that anything may use.
func folderOf(path string) string {
	switch ours, isOurs := strings.CutPrefix(path, "patina/"); {
	case isOurs:
		return strings.Split(ours, "/")[0]
	case strings.HasPrefix(path, "github.com/go-gl/gl/"):
		return "OpenGL"
	case strings.HasPrefix(path, "gioui.org/"), path == "github.com/sqweek/dialog":
		return "Gio"
	}
	return ""
}

func TestImportsRunOneWay(t *testing.T) {
	listing, err := exec.Command("go", "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...").Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		from := folderOf(paths[0])
		allowed, ruled := mayImport[from]
		for _, path := range paths[1:] {
			if to := folderOf(path); ruled && to != "" && to != from && !slices.Contains(allowed, to) {
				t.Errorf("%s imports %s", paths[0], path)
			}
		}
	}
}
