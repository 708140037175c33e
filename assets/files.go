package assets

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"

	"patina/textures/userfile"
)

// Locate finds a file that a model in dir names. Models travel between
// machines, so it forgives backslashes and letter case, and then looks for the
// bare name in the usual folders. If all fails it returns the path as written.
func Locate(dir, reference string) string {
	reference = filepath.FromSlash(strings.ReplaceAll(reference, `\`, "/"))
	if userfile.OnOtherShare(reference, dir) {
		reference = filepath.Base(reference)
	}
	written := reference
	if !filepath.IsAbs(reference) {
		written = filepath.Join(dir, reference)
	}
	name := filepath.Base(reference)
	candidates := []string{
		written,
		filepath.Join(dir, name),
		filepath.Join(dir, "textures", name),
		filepath.Join(dir, "..", "textures", name),
	}
	for _, path := range candidates {
		if found, ok := FindAnyCase(path); ok {
			return found
		}
	}
	return written
}

// FindAnyCase returns the path that exists and differs from path in letter case at most.
func FindAnyCase(path string) (string, bool) {
	if _, err := os.Stat(path); err == nil {
		return path, true
	}
	if filepath.Dir(path) == path {
		return "", false
	}
	dir, ok := FindAnyCase(filepath.Dir(path))
	if !ok {
		return "", false
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), filepath.Base(path)) {
			return filepath.Join(dir, entry.Name()), true
		}
	}
	return "", false
}

// LiesUnder reports whether a path, with its links followed, is in a folder or in one below it.
func LiesUnder(path, dir string) bool {
	resolve := func(path string) string {
		path, _ = filepath.Abs(path)
		if resolved, err := filepath.EvalSymlinks(path); err == nil {
			return resolved
		}
		parent, _ := filepath.EvalSymlinks(filepath.Dir(path)) // the file is missing
		return filepath.Join(cmp.Or(parent, filepath.Dir(path)), filepath.Base(path))
	}
	relative, err := filepath.Rel(resolve(dir), resolve(path))
	return err == nil && filepath.IsLocal(relative)
}

// ImageAt is the image in a file.
func ImageAt(path string) *Image { return &Image{Name: filepath.Base(path), Path: path} }
