package safefile

import (
	"encoding/json"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

type files = map[string]string

var crate = Export{Target: "maps", Name: "Crate", Condition: "peak"}

func stageExport(t *testing.T, g Guard, dir string, e Export, list files) *Batch {
	t.Helper()
	b, err := g.BeginExport(dir, e)
	must(t, err)
	for _, name := range slices.Sorted(maps.Keys(list)) {
		must(t, b.Write(name, text(list[name])))
	}
	return b
}

func export(t *testing.T, g Guard, dir string, e Export, list files) error {
	t.Helper()
	b := stageExport(t, g, dir, e, list)
	defer b.Close()
	_, err := b.Commit()
	return err
}

func withoutRecords(t *testing.T, dir string) files {
	found := contents(t, dir)
	maps.DeleteFunc(found, func(name, _ string) bool { return strings.HasPrefix(name, RecordPrefix) })
	return found
}

func expectFiles(t *testing.T, dir string, want files) {
	t.Helper()
	if got := withoutRecords(t, dir); !maps.Equal(got, want) {
		t.Errorf("the folder holds %q, want %q", got, want)
	}
}

func expectRefusal(t *testing.T, err error, name, reason string) {
	t.Helper()
	refusal, ok := errors.AsType[*Refusal](err)
	if !ok || filepath.Base(refusal.Path) != name || !strings.Contains(refusal.Reason, reason) {
		t.Errorf("got %v, want a refusal of %s as it %s", err, name, reason)
	}
}

func TestAnExportReplacesItsOwnFilesAndClearsItsLeftovers(t *testing.T) {
	dir := t.TempDir()
	must(t, export(t, Guard{}, dir, Export{Target: "other"}, files{"shared": "s"}))
	must(t, export(t, Guard{}, dir, crate, files{"a": "1\n", "sub/gone": "1", "edited": "1", "shared": "s"}))
	must(t, Write(filepath.Join(dir, "edited"), text("mine")))
	must(t, Write(filepath.Join(dir, "a"), text("1\r\n"))) // as a checkout on Windows leaves it
	must(t, export(t, Guard{}, dir, crate, files{"a": "2"}))
	expectFiles(t, dir, files{"a": "2", "edited": "mine", "shared": "s"})
}

func TestOnlyForceReplacesAnyoneElsesFile(t *testing.T) {
	dir := t.TempDir()
	must(t, export(t, Guard{}, dir, crate, files{"a": "1"}))
	must(t, Write(filepath.Join(dir, "model.glb"), text("mine")))
	next := files{"a": "2", "model.glb": "2"}
	expectRefusal(t, export(t, Guard{}, dir, crate, next), "model.glb", "not written by Patina")
	expectFiles(t, dir, files{"a": "1", "model.glb": "mine"})

	must(t, export(t, Guard{Force: true}, dir, crate, next))
	must(t, Write(filepath.Join(dir, "a"), text("touched up")))
	expectRefusal(t, export(t, Guard{}, dir, crate, next), "a", "changed since")
}

func TestNotEvenForceReplacesAnInputUnderAnyName(t *testing.T) {
	dir := t.TempDir()
	input := filepath.Join(dir, "input")
	must(t, Write(input, text("mine")))
	must(t, os.Link(input, filepath.Join(dir, "alias")))
	g := Guard{Inputs: []string{input}, Force: true}
	b := stageExport(t, g, dir, crate, nil)
	defer b.Close()
	if b.Write("alias", text("new")) == nil || g.Write(filepath.Join(dir, "sub", "..", "input"), text("new")) == nil {
		t.Error("an input was replaced")
	}
}

func TestAnotherConditionIsRefusedOnlyWhenAsked(t *testing.T) {
	dir := t.TempDir()
	dead := crate
	dead.Condition = "dead"
	must(t, export(t, Guard{}, dir, crate, files{"a": "peak"}))
	expectRefusal(t, export(t, Guard{KeepOthers: true}, dir, dead, files{"a": "dead"}), "a", "peak")
	must(t, export(t, Guard{}, dir, dead, files{"a": "dead"}))
	must(t, export(t, Guard{KeepOthers: true}, dir, dead, files{"a": "more dead"}))
}

func TestAnotherItemIsRefusedOnlyWhenAsked(t *testing.T) {
	dir := t.TempDir()
	drum := crate
	drum.Name = "Drum"
	must(t, export(t, Guard{}, dir, crate, files{"a": "crate"}))
	expectRefusal(t, export(t, Guard{KeepOthers: true}, dir, drum, files{"a": "drum"}), "a", "Crate")
	must(t, export(t, Guard{}, dir, drum, files{"a": "drum"}))
}

func TestAnotherTargetIsRefusedOnlyIfItsFilesWouldChange(t *testing.T) {
	dir := t.TempDir()
	page := Export{Target: "page", Name: crate.Name}
	asking := Guard{KeepOthers: true}
	must(t, export(t, asking, dir, crate, files{"a": "maps", "shared": "s"}))
	expectRefusal(t, export(t, asking, dir, page, files{"a": "page", "shared": "s"}), "a", "maps export")
	must(t, export(t, asking, dir, page, files{"b": "page", "shared": "s"}))
	must(t, export(t, asking, dir, page, files{"b": "page", "shared": "edited in Patina"}))
}

func TestANameMayChangeItsLetterCaseOnADiskThatIgnoresThat(t *testing.T) {
	dir := t.TempDir()
	must(t, export(t, Guard{}, dir, crate, files{"wood/a": "1"}))
	if _, err := os.Stat(filepath.Join(dir, "Wood")); err != nil {
		must(t, os.Symlink("wood", filepath.Join(dir, "Wood"))) // which makes this disk act so
	}
	must(t, export(t, Guard{}, dir, crate, files{"Wood/a": "2"}))
	if got, _ := os.ReadFile(filepath.Join(dir, "wood", "a")); string(got) != "2" {
		t.Errorf("it holds %q", got)
	}
}

func TestOldFilesThatCannotMoveBackAreKeptUntilTheyCan(t *testing.T) {
	dir := t.TempDir()
	must(t, export(t, Guard{}, dir, crate, files{"sub/a": "old"}))
	b := stageExport(t, Guard{}, dir, crate, files{"sub/a": "new"})
	data, _ := json.Marshal(b.changes)
	must(t, os.WriteFile(filepath.Join(b.staging, clearingJournal), data, 0o600))
	aside := move{b.path("sub/a"), backupOf(b.staging, 0)}
	must(t, errors.Join(os.Rename(aside.from, aside.to), os.Remove(b.path("sub")), os.WriteFile(b.path("sub"), nil, 0o600)))
	if b.undo([]move{aside}) == nil {
		t.Fatal("it moved back through a file")
	}
	b.Close()
	enter(dir)()
	must(t, os.Remove(b.path("sub")))
	enter(dir)()
	if got, _ := os.ReadFile(aside.from); string(got) != "old" {
		t.Errorf("it holds %q", got)
	}
}

func TestTheNextWriterMendsAKillAtAnyRename(t *testing.T) {
	old := files{"a": "old", "b": "old", "gone": "old"}
	fresh := files{"a": "new", "b": "new", "sub/c": "new"}
	for renames := 0; ; renames++ {
		dir := t.TempDir()
		must(t, export(t, Guard{}, dir, crate, old))
		b := stageExport(t, Guard{}, dir, crate, fresh)
		_, err := b.settleOwnership()
		must(t, err)
		journal := move{filepath.Join(b.staging, clearingJournal), filepath.Join(b.staging, fillingJournal)}
		data, _ := json.Marshal(b.changes)
		must(t, os.WriteFile(journal.from, data, 0o600))
		moves := b.moves(journal)
		for _, m := range moves[:renames] {
			must(t, errors.Join(os.MkdirAll(filepath.Dir(m.to), 0o777), os.Rename(m.from, m.to)))
		}
		// As the death of its process would.
		b.release()
		must(t, b.lock.Close())

		enter(dir)()
		got := withoutRecords(t, dir)
		delete(got, "sub")
		if !maps.Equal(got, old) && !maps.Equal(got, fresh) {
			t.Fatalf("a kill after %d renames was mended to %q", renames, got)
		}
		must(t, export(t, Guard{}, dir, crate, files{"a": "newer"}))
		if renames == len(moves) {
			return
		}
	}
}

func TestStraysAreClearedButNotALiveBatch(t *testing.T) {
	dir := t.TempDir()
	stray := temporaryIn(dir)
	must(t, os.WriteFile(stray, nil, 0o600))
	ageStray(t, stray)
	b := stageExport(t, Guard{}, dir, crate, files{"a": "1"})
	must(t, Write(filepath.Join(dir, "b"), text("2")))
	_, err := b.Commit()
	must(t, err)
	b.Close()
	expectFiles(t, dir, files{"a": "1", "b": "2"})
}

func TestWithNoLockOnTheFolderAKilledBatchIsToldFromALiveOne(t *testing.T) {
	dir := t.TempDir()
	live := stageExport(t, Guard{}, dir, crate, files{"a": "1"})
	killed := stageExport(t, Guard{}, dir, crate, files{"b": "2"})
	killed.release()
	must(t, killed.lock.Close())
	must(t, os.Chtimes(live.staging, time.Time{}, time.Now().Add(-2*strayAge)))
	clearStrays(dir, false)
	_, err := live.Commit()
	must(t, err)
	live.Close()
	expectFiles(t, dir, files{"a": "1"})
}

// ageStray stands in for the lock where folders have none.
func ageStray(t *testing.T, path string) {
	if runtime.GOOS == "windows" {
		must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-2*strayAge)))
	}
}
