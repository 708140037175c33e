package importers

import (
	"maps"
	"slices"

	"patina/stack"
	"patina/stack/safefile"
	"patina/textures"
)

// stampSources records the files that an import has just read for a document, beside those that it had.
func (im *importer) stampSources(doc *stack.Document) {
	ofModel := map[string]bool{}
	for image := range im.pictures {
		ofModel[image.Path] = false
	}
	for _, picture := range doc.Pictures() {
		ofModel[picture.Path] = false
	}
	for _, path := range modelFiles(doc) {
		ofModel[path] = true
	}
	delete(ofModel, "")
	for _, known := range doc.Sources {
		delete(ofModel, known.Path)
	}
	paths := slices.Sorted(maps.Keys(ofModel))
	added := make([]stack.SourceFile, len(paths))
	textures.Parallel(len(paths), func(i int) {
		added[i] = stack.SourceFile{Path: paths[i], Digest: safefile.Digest(paths[i]), OfModel: ofModel[paths[i]]}
	})
	doc.Sources = slices.Concat(doc.Sources, added)
}

// modelFiles lists the model's own file and those that it is known to refer to, pictures apart.
func modelFiles(doc *stack.Document) (paths []string) {
	if modelFile(doc) == "" {
		return nil
	}
	paths = append([]string{modelFile(doc)}, doc.Model.Files...)
	for _, source := range doc.Sources {
		if source.OfModel {
			paths = append(paths, source.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
