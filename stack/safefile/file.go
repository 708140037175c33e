// Package safefile writes files so that a failure, a cancellation or a kill
// leaves what was there before.
package safefile

import (
	"bufio"
	"crypto/rand"
	"errors"
	"io"
	"os"
	"path/filepath"

	"patina/textures/userfile"
)

// Write replaces the file at path with what fill writes, in one step, making
// its folder if need be. A symbolic link is followed, not replaced.
func Write(path string, fill func(io.Writer) error) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	if err := os.MkdirAll(filepath.Dir(target), 0o777); err != nil {
		return userfile.Explain(path, err)
	}
	temporary := temporaryIn(filepath.Dir(target))
	defer os.Remove(temporary)
	if err := create(temporary, target, fill); err != nil {
		return userfile.Explain(path, err)
	}
	return userfile.Explain(path, rename(temporary, target))
}

// Bytes is a fill that writes data.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

func temporaryIn(dir string) string { return filepath.Join(dir, ".patina-"+rand.Text()[:10]) }

// create writes a new file that is to replace target, and so takes its permissions.
func create(path, target string, fill func(io.Writer) error) error {
	old, err := os.Stat(target)
	replaces := err == nil
	if replaces && !old.Mode().IsRegular() {
		return errors.New("is not an ordinary file, so it was left alone")
	}
	// A rename would replace it all the same, though version control marks so what someone else is editing.
	if replaces && old.Mode().Perm()&0o222 == 0 {
		return errors.New("is read-only, so it was left alone")
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer file.Close()
	if replaces {
		_ = file.Chmod(old.Mode().Perm()) // some shared drives have no permissions to keep
	}
	buffered := bufio.NewWriterSize(file, 1<<16)
	if err := fill(buffered); err != nil {
		return err
	}
	if err := buffered.Flush(); err != nil {
		return err
	}
	// Without this a power cut can leave the rename on disk but not the data.
	if replaces {
		if err := file.Sync(); err != nil {
			return err
		}
	}
	return file.Close()
}
