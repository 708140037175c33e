package importers

import (
	"context"
	"maps"
	"os"
	"slices"

	"patina/stack"
	"patina/stack/safefile"
	"patina/textures"
)

// stampSources records the files that an import has just read for a document, beside those that it had.
func (im *importer) stampSources(doc *stack.Document) {
	read := slices.Clone(im.alsoRead)
	for image := range im.pictures {
		read = append(read, image.Path)
	}
	direct := SourceFiles(doc)
	im.restamp(doc, read)
	for i, source := range doc.Sources {
		if slices.Contains(read, source.Path) && !slices.Contains(direct, source.Path) {
			doc.Sources[i].Indirect = true
		}
	}
}

// restamp records some files as they are now, and any source that has no record yet.
func (im *importer) restamp(doc *stack.Document, read []string) {
	sources := map[string]stack.SourceFile{}
	for _, path := range SourceFiles(doc) {
		sources[path] = stack.SourceFile{Path: path}
	}
	for _, known := range doc.Sources {
		sources[known.Path] = known
	}
	for _, path := range read {
		sources[path] = stack.SourceFile{Path: path, Indirect: sources[path].Indirect}
	}
	for _, path := range modelFiles(doc) {
		sources[path] = stack.SourceFile{Path: path, Digest: sources[path].Digest, OfModel: true}
	}
	delete(sources, "")
	doc.Sources = nil
	for _, path := range slices.Sorted(maps.Keys(sources)) {
		doc.Sources = append(doc.Sources, sources[path])
	}
	textures.Parallel(len(doc.Sources), func(i int) {
		if source := &doc.Sources[i]; source.Digest == "" && im.ctx.Err() == nil {
			source.Digest = safefile.Digest(source.Path)
		}
	})
}

// modelFiles lists the model's own file and those that it is known to refer to, pictures apart.
func modelFiles(doc *stack.Document) (paths []string) {
	if modelFile(doc) == "" {
		return nil
	}
	paths = append([]string{modelFile(doc)}, doc.Model.Files...)
	for _, source := range doc.Sources {
		if source.OfModel && doc.Model.Files == nil {
			paths = append(paths, source.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// Changed lists the sources of a project that no longer hold what it does. A file is read
// in full only if the project has no record of it, and it was written after the project was.
func Changed(ctx context.Context, doc *stack.Document, projectPath string) []string {
	digests := map[string]string{}
	for _, source := range doc.Sources {
		digests[source.Path] = source.Digest
	}
	saved, err := os.Stat(projectPath)
	return slices.DeleteFunc(SourceFiles(doc), func(path string) bool {
		info, missing := os.Stat(path)
		switch {
		case missing != nil || ctx.Err() != nil:
			return true
		case digests[path] != "":
			return safefile.Digest(path) == digests[path]
		case err != nil || !info.ModTime().After(saved.ModTime()):
			return true
		}
		reloaded, _, _ := Reload(ctx, doc, []string{path})
		return reloaded == nil
	})
}

// finish ends an import that has changed a document's textures.
func (im *importer) finish(doc *stack.Document, err error) (_ *stack.Document, notes []string, _ error) {
	if err != nil {
		return nil, nil, err
	}
	im.stampSources(doc)
	doc.LeftOut = slices.Concat(doc.LeftOut, im.leftOut)
	return doc, im.notes, nil
}
