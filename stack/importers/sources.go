package importers

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"patina/assets"
	"patina/stack"
	"patina/stack/project"
	"patina/textures/imagefile"
	"patina/textures/userfile"
)

// openProject points sources on other network shares at the project's own folder, where they can be relinked.
func (im *importer) openProject(path string) (*stack.Document, error) {
	doc, err := project.Load(path)
	if err != nil {
		return nil, err
	}
	near := func(source string) string {
		if !userfile.OnOtherShare(source, path) {
			return source
		}
		im.note("Source files on another network share are not followed. Keep the project on that share, or give it a drive letter.")
		return filepath.Join(filepath.Dir(path), filepath.Base(source))
	}
	doc.RewritePaths(near)
	if doc.Sources == nil {
		project.FindMovedSources(doc, filepath.Dir(path))
	}
	return doc, nil
}

// modelFile is the file that a document's model came from, or empty.
func modelFile(doc *stack.Document) string {
	path, _ := splitChoice(doc.Origin)
	if path == "" || imagefile.IsImage(path) || isFolder(path) {
		return ""
	}
	// What is gone may have been a folder, so only its name can tell.
	if !exists(path) && !isModel(path) && extension(path) != ".xml" {
		return ""
	}
	return path
}

// SourceFiles lists the model and the images that a document was made from.
func SourceFiles(doc *stack.Document) []string {
	paths := modelFiles(doc)
	for _, picture := range doc.Pictures() {
		paths = append(paths, picture.Path)
	}
	for _, source := range doc.Sources {
		if source.Indirect {
			paths = append(paths, source.Path)
		}
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return path == "" })
}

// FilesOf lists the files that a scene refers to, its pictures included. The scene may be nil.
func FilesOf(scene *assets.Scene) (paths []string) {
	if scene == nil {
		return nil
	}
	for i := range scene.Materials {
		for _, in := range scene.Materials[i].Inputs() {
			if in.Image != nil {
				paths = append(paths, in.Image.Path)
			}
		}
	}
	return append(paths, scene.Files...)
}

// Missing lists the source files that have been moved or deleted. The document
// holds its own copies, so all that they cost is reloading.
func Missing(doc *stack.Document) []string { return slices.DeleteFunc(SourceFiles(doc), exists) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// Relink points a document at the file that a source has become, or at the
// folder that it is now in. Other missing files that moved with it are found too.
func Relink(ctx context.Context, doc *stack.Document, source, found string) (_ *stack.Document, notes []string, _ error) {
	found, err := filepath.Abs(found)
	if err != nil {
		return nil, nil, err
	}
	var finder assets.Finder
	if isFolder(found) {
		found = finder.Locate(found, filepath.Base(source))
	}
	moves := map[string]string{}
	for _, path := range Missing(doc) {
		relative, _ := filepath.Rel(filepath.Dir(source), path)
		if guess := finder.Locate(filepath.Dir(found), relative); exists(guess) {
			moves[path] = guess
		}
	}
	moves[source] = found

	linked := doc.Clone()
	linked.RewritePaths(func(path string) string {
		file, choice := splitChoice(path)
		return joinChoice(cmp.Or(moves[file], file), choice)
	})
	linked.Model = new(*doc.Model)
	linked.Model.Files = nil // Sources has their new paths
	reloaded, notes, err := Reload(ctx, linked, slices.Sorted(maps.Values(moves)))
	return cmp.Or(reloaded, linked), notes, err
}
