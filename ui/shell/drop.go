package shell

import (
	"image"
	"slices"

	"gioui.org/f32"
	"gioui.org/layout"
)

// OnDrop lets a feature take files that are dropped on the window, by returning
// true. Later features are asked first, and a drop that none takes is opened.
func (s *Shell) OnDrop(take func(paths []string) bool) { s.onDrop = append(s.onDrop, take) }

// DropAt is Drop at a known point of the window.
func (s *Shell) DropAt(paths []string, at image.Point) {
	s.dropPoint = &at
	s.Drop(paths)
	s.dropPoint = nil
}

// DropPoint is where the files that are being handled were dropped.
func (s *Shell) DropPoint() (_ f32.Point, known bool) {
	if s.dropPoint == nil {
		return f32.Point{}, false
	}
	return layout.FPt(*s.dropPoint), true
}

// Drop handles files dropped on the window.
func (s *Shell) Drop(paths []string) {
	switch {
	case len(paths) == 0:
		s.Messages.Warn("Only files and folders can be dropped here.")
	case len(s.dialogs) > 0 || s.Files.Choosing():
		s.Messages.Warn("Close the dialog, then drop the files again.")
	default:
		for _, take := range slices.Backward(s.onDrop) {
			if s.Document() != nil && take(paths) {
				return
			}
		}
		s.OpenSource(paths[0])
	}
}
