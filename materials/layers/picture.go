package layers

import "patina/textures"

// Picture is an image that a document holds its own copy of. It never changes.
type Picture struct {
	// Name is what the artist calls it, usually the file's base name.
	Name string
	// Path is the file that it reloads from, or empty.
	Path string
	// File is the image as it was read, so that saving need not encode it. It
	// is nil for a picture that Patina made.
	File  []byte
	Image textures.Image
}
