package project

import (
	"os"
	"path/filepath"

	"patina/stack"
	"patina/textures/userfile"
)

// A project holds its sources' paths from its own folder, with slashes. So it can move with
// them, or to another system, and does not tell whoever gets it where its author keeps things.

func makeRelative(doc *stack.Document, dir string) {
	doc.RewritePaths(func(path string) string {
		relative, err := filepath.Rel(dir, path)
		if err != nil || userfile.OnOtherShare(path, dir) {
			return path // on another drive
		}
		return filepath.ToSlash(relative)
	})
}

func makeAbsolute(doc *stack.Document, dir string) {
	doc.RewritePaths(func(path string) string {
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(dir, filepath.FromSlash(path))
	})
}

// FindMovedSources points a project at the sources that have moved with it, as those of format 1 could not follow.
func FindMovedSources(doc *stack.Document, dir string) {
	oldDir := filepath.Dir(doc.Origin)
	doc.RewritePaths(func(path string) string {
		relative, err := filepath.Rel(oldDir, path)
		if beside := filepath.Join(dir, relative); err == nil && !exists(path) && exists(beside) {
			return beside
		}
		return path
	})
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
