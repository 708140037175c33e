package assets

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"patina/textures/imagefile"
	"patina/textures/userfile"
)

// Finder finds the files that one model names. It lists each folder once, since a game's
// folders hold thousands of files, and so it misses a file that comes later. The zero value is ready.
type Finder struct {
	// listings holds each folder's names by their folded forms.
	listings map[string]map[string]string
}

// Locate finds a file that a model in dir names. Models travel between machines, so it forgives
// backslashes and spelling, and then looks for the bare name in the usual folders, and then for a
// picture that ships in another format. If all fails it returns the path as written.
func (f *Finder) Locate(dir, reference string) string {
	reference = filepath.FromSlash(strings.ReplaceAll(reference, `\`, "/"))
	onOtherDrive := drive.MatchString(reference) && !filepath.IsAbs(reference)
	if onOtherDrive || userfile.OnOtherShare(reference, dir) {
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
		if found, ok := f.AnyCase(path); ok {
			return found
		}
	}
	if extension := filepath.Ext(name); imagefile.IsImage(name) || slices.Contains(workingFormats, strings.ToLower(extension)) {
		for _, path := range candidates {
			if found, ok := f.findPicture(strings.TrimSuffix(path, extension)); ok {
				return found
			}
		}
	}
	return written
}

// drive starts a path from Windows, which means nothing on another system.
var drive = regexp.MustCompile(`^[A-Za-z]:`)

// workingFormats are those of pictures that Patina does not read, and that a model often names all the same.
var workingFormats = []string{".psb", ".xcf", ".kra", ".tx", ".tex", ".iff", ".gif", ".vtf", ".ktx", ".ktx2"}

func (f *Finder) findPicture(stem string) (string, bool) {
	dir, ok := f.AnyCase(filepath.Dir(stem))
	if !ok {
		return "", false
	}
	for _, extension := range imagefile.Extensions {
		if found, ok := f.findIn(dir, filepath.Base(stem)+extension); ok {
			return found, true
		}
	}
	return "", false
}

// AnyCase returns the path that exists and differs from path in letter case at most,
// or in how its accents are composed, which macOS does its own way.
func (f *Finder) AnyCase(path string) (string, bool) {
	if _, err := os.Stat(path); err == nil {
		return path, true
	}
	if filepath.Dir(path) == path {
		return "", false
	}
	dir, ok := f.AnyCase(filepath.Dir(path))
	if !ok {
		return "", false
	}
	return f.findIn(dir, filepath.Base(path))
}

// FindAnyCase is AnyCase for a single file.
func FindAnyCase(path string) (string, bool) { return new(Finder).AnyCase(path) }

func (f *Finder) findIn(dir, name string) (string, bool) {
	found, ok := f.listing(dir)[foldName(name)]
	if !ok {
		return "", false
	}
	return filepath.Join(dir, found), true
}

func (f *Finder) listing(dir string) map[string]string {
	if names, ok := f.listings[dir]; ok {
		return names
	}
	entries, _ := os.ReadDir(dir)
	names := make(map[string]string, len(entries))
	// Of names that differ only in case, the first is kept.
	for _, entry := range slices.Backward(entries) {
		names[foldName(entry.Name())] = entry.Name()
	}
	if f.listings == nil {
		f.listings = map[string]map[string]string{}
	}
	f.listings[dir] = names
	return names
}

func foldName(name string) string { return strings.ToUpper(norm.NFC.String(name)) }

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
