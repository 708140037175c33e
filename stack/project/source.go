package project

import (
	"errors"
	"io"
	"io/fs"

	"patina/assets"
	"patina/materials/layers"
	"patina/stack/safefile"
)

// A model that can be written back has two more entries: the artist's file, and
// for each part in turn the numbers that its corners have in that file.
const (
	sourceEntry  = "model.source"
	cornersEntry = "model.corners"
)

func sourceEntries(model *assets.Model) []layers.Entry {
	if model.Source == nil {
		return nil
	}
	writeCorners := func(w io.Writer) error {
		for _, part := range model.Parts {
			if _, err := w.Write(memoryOf(part.Origin.Corners)); err != nil {
				return err
			}
		}
		return nil
	}
	return []layers.Entry{
		{Name: sourceEntry, Write: safefile.Bytes(model.Source.Data)},
		{Name: cornersEntry, Write: writeCorners},
	}
}

func readSource(archive fs.FS, model *assets.Model, format assets.SourceFormat) error {
	data, err := fs.ReadFile(archive, sourceEntry)
	if err != nil {
		return err
	}
	model.Source = &assets.SourceFile{Format: format, Data: data}
	corners, err := fs.ReadFile(archive, cornersEntry)
	if err != nil {
		return err
	}
	if len(corners) != 4*3*model.Triangles() {
		return errors.New("it does not match " + cornersEntry)
	}
	for i := range model.Parts {
		part := &model.Parts[i]
		part.Origin.Corners = make([]uint32, len(part.Indices))
		corners = corners[copy(memoryOf(part.Origin.Corners), corners):]
	}
	return nil
}
