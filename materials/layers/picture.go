package layers

import (
	"path/filepath"
	"strings"

	"patina/textures"
	"patina/textures/imagefile"
)

// Picture is an image that a document holds its own copy of. It never changes.
type Picture struct {
	// Name is what the artist calls it, usually the file's base name.
	Name string `json:"name,omitempty"`
	// Path is the file that it reloads from, or empty.
	Path string `json:"path,omitempty"`
	// File is the image as it was read, so that saving need not encode it. It
	// is nil for a picture that Patina made.
	File  []byte         `json:"-"`
	Image textures.Image `json:"-"`
	// Stamp marks a baked map that Patina may replace by itself, and says what it was baked from.
	Stamp string `json:"stamp,omitempty"`
	// Digest tells apart the maps that the artist has baked, so that those made from them can follow.
	Digest string `json:"digest,omitempty"`
	// Redrawn is set in a picture that Make unique drew from a tiling one. Path is then that one's.
	Redrawn *Redrawn `json:"redrawn,omitempty"`
	// Entry says where the image is stored. It is set only while packed.
	Entry string `json:"entry"`
}

// MovedTo is the picture once its file has another path. A name that began with the file's does so still.
func (p *Picture) MovedTo(path string) *Picture {
	if path == p.Path {
		return p
	}
	rename := func(name string) string {
		if rest, found := strings.CutPrefix(name, filepath.Base(p.Path)); found {
			return filepath.Base(path) + rest
		}
		return name
	}
	moved := new(*p)
	moved.Path = path
	moved.Name = rename(p.Name)
	if p.Redrawn != nil {
		moved.Redrawn = new(*p.Redrawn)
		moved.Redrawn.Name = rename(p.Redrawn.Name)
	}
	return moved
}

// IsArtists reports whether a map was baked on request, and so is never replaced unasked. The picture may be nil.
func (p *Picture) IsArtists() bool { return p != nil && p.Stamp == "" }

// ReadPicture reads an image file into a picture that a document can hold and reload.
func ReadPicture(path string) (*Picture, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	file, img, err := imagefile.Load(path)
	if err != nil {
		return nil, err
	}
	return &Picture{Name: filepath.Base(path), Path: path, File: file, Image: img}, nil
}
