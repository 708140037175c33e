package safefile

import (
	"errors"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	err := fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && name != "." {
			data, _ := os.ReadFile(filepath.Join(dir, name))
			found[name] = string(data)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func expect(t *testing.T, dir string, want map[string]string) {
	t.Helper()
	if got := contents(t, dir); !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func text(s string) func(io.Writer) error { return Bytes([]byte(s)) }

func diskFull(w io.Writer) error {
	_, _ = w.Write(make([]byte, 1<<17))
	return &fs.PathError{Op: "write", Path: "temporary", Err: syscall.ENOSPC}
}

func TestAFailedWriteLeavesTheOldFileAndNamesIt(t *testing.T) {
	dir := t.TempDir()
	name := strings.Repeat("é", 120) + ".patina"
	path := filepath.Join(dir, name)
	must(t, Write(path, text("old")))
	if err := Write(path, diskFull); !errors.Is(err, syscall.ENOSPC) || err.Error() != path+": "+syscall.ENOSPC.Error() {
		t.Errorf("the error is %v", err)
	}
	expect(t, dir, map[string]string{name: "old"})
}

func TestWriteFollowsALink(t *testing.T) {
	dir := t.TempDir()
	must(t, Write(filepath.Join(dir, "real"), text("old")))
	if err := os.Symlink("real", filepath.Join(dir, "link")); err != nil {
		t.Skip(err)
	}
	must(t, Write(filepath.Join(dir, "link"), text("new")))
	expect(t, dir, map[string]string{"real": "new", "link": "new"})
}

func TestABatchChangesAllOrNothing(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"a", "stale", "other"} {
		must(t, Write(filepath.Join(dir, name), text("old")))
	}
	run := func(beforeCommit func()) error {
		b, err := Guard{}.Begin(dir)
		must(t, err)
		defer b.Close()
		must(t, errors.Join(b.Write("a", text("new")), b.Remove("stale"), b.Write("sub/b", text("new")), b.Write("c", text("new"))))
		beforeCommit()
		_, err = b.Commit()
		return err
	}
	if run(func() { must(t, os.Mkdir(filepath.Join(dir, "c"), 0o777)) }) == nil {
		t.Error("a file replaced a folder")
	}
	expect(t, dir, map[string]string{"a": "old", "stale": "old", "other": "old", "c": ""})

	must(t, os.Remove(filepath.Join(dir, "c")))
	must(t, run(func() {}))
	expect(t, dir, map[string]string{"a": "new", "other": "old", "sub": "", "sub/b": "new", "c": "new"})
}

func TestAnAbandonedBatchLeavesNoTrace(t *testing.T) {
	dir := t.TempDir()
	b, err := Guard{}.Begin(filepath.Join(dir, "new", "folder"))
	must(t, err)
	must(t, b.Write("a", text("new")))
	for _, name := range []string{"../escape", filepath.Join(dir, "escape")} {
		if b.Write(name, text("new")) == nil {
			t.Errorf("%s was accepted", name)
		}
	}
	b.Close()
	expect(t, dir, map[string]string{})
}
