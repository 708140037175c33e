// Package safefile writes files so that a failure, a cancellation or a kill
// leaves what was there before, and so that none lands on a file of the user's own.
package safefile

import (
	"bufio"
	"errors"
	"io"
	"os"
	"path/filepath"

	"patina/textures/userfile"
)

// Write replaces the file at path with what fill writes, in one step, making
// its folder if need be. A symbolic link is followed, not replaced.
// A file for the user goes through a Guard instead.
func Write(path string, fill func(io.Writer) error) error { return write(path, fill, false) }

// Save is Write for work that cannot be made again. It is on the disk itself when Save returns.
func Save(path string, fill func(io.Writer) error) error { return write(path, fill, true) }

func write(path string, fill func(io.Writer) error, durable bool) error {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	dir := filepath.Dir(target)
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return userfile.Explain(path, err)
	}
	leave := enter(dir)
	defer leave()
	temporary := temporaryIn(dir)
	defer os.Remove(temporary)
	if err := create(temporary, target, fill, durable); err != nil {
		return userfile.Explain(path, err)
	}
	if err := rename(temporary, target); err != nil {
		return userfile.Explain(path, err)
	}
	if durable {
		syncFolder(dir)
	}
	return nil
}

// syncFolder puts a rename on the disk. Windows and some shared drives cannot be asked to.
func syncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_ = folder.Sync()
		_ = folder.Close()
	}
}

// Bytes is a fill that writes data.
func Bytes(data []byte) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	}
}

// create writes a new file that is to replace target, and so takes its permissions.
func create(path, target string, fill func(io.Writer) error, durable bool) error {
	old, err := os.Stat(target)
	replaces := err == nil
	if replaces && !userfile.IsOrdinary(old) {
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
	if replaces || durable {
		if err := file.Sync(); err != nil {
			return err
		}
	}
	return file.Close()
}
