package editor

import (
	"context"
	"errors"
	"path/filepath"

	"patina/materials/layers"
	"patina/stack"
	"patina/textures/imagefile"
)

// Want says what a file dialog is for.
type Want int

// The kinds of file dialog.
const (
	ExistingFile Want = iota
	NewFile
	Folder
)

// Request describes a file dialog.
type Request struct {
	Want  Want
	Title string
	// Kind describes the files shown, and Extensions lists theirs.
	Kind       string
	Extensions []string
	// Start is a file or folder to suggest. If it is not absolute, it lies in the folder last used.
	Start string
}

// Picker shows a file dialog and blocks. It returns an absolute path, or "" if the user cancels.
type Picker func(Request) (string, error)

// Choose asks for a file, and calls chosen in a frame unless the user cancels.
func (s *Session) Choose(request Request, chosen func(path string)) {
	if s.picking {
		s.Fail(errors.New("another file dialog is still open"))
		return
	}
	s.picking = true
	if !filepath.IsAbs(request.Start) {
		request.Start = filepath.Join(s.lastFolder, request.Start)
	}
	go func() {
		path, err := s.Pick(request)
		s.Post(func() {
			s.picking = false
			if s.Fail(err); path != "" {
				s.lastFolder = filepath.Dir(path)
				chosen(path)
			}
		})
	}()
}

// Picking reports whether a file dialog is open.
func (s *Session) Picking() bool { return s.picking }

// ChoosePicture asks for an image and reads it in the background.
func (s *Session) ChoosePicture(title string, chosen func(*layers.Picture)) {
	s.Choose(Request{Title: title, Kind: "Images", Extensions: imagefile.Extensions}, func(path string) {
		s.Start("Reading "+filepath.Base(path), func(context.Context, stack.Progress) (func(), error) {
			picture, err := layers.ReadPicture(path)
			return func() { chosen(picture) }, err
		})
	})
}
