package safefile

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func TestAnOpenFileIsWaitedForButNotForEver(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "a")
	must(t, Write(path, text("old")))
	reader, err := os.Open(path)
	must(t, err)

	batch, err := Guard{}.Begin(dir)
	must(t, err)
	must(t, batch.Write("b", text("new")))
	must(t, batch.Write("a", text("new")))
	if _, err := batch.Commit(); err == nil || !strings.HasPrefix(err.Error(), path+": is open in another program") {
		t.Errorf("the error is %v", err)
	}
	batch.Close()
	expect(t, dir, map[string]string{"a": "old"})

	time.AfterFunc(100*time.Millisecond, func() { reader.Close() })
	must(t, Write(path, text("new")))
	expect(t, dir, map[string]string{"a": "new"})
}
