package ui

import (
	"bytes"
	"image"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"gioui.org/io/key"

	"patina/materials"
	"patina/ui/cli"
	"patina/ui/editor"
	"patina/ui/shell/shelltest"
	"patina/viewport"
)

// inOwnProcess runs a test that changes what its whole process may do.
func inOwnProcess(t *testing.T, test func()) {
	const variable = "PATINA_TEST_ALONE"
	if os.Getenv(variable) != "" {
		test()
		return
	}
	cmd := exec.Command(os.Args[0], "-test.run", "^"+t.Name()+"$")
	cmd.Env = append(os.Environ(), variable+"=1")
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, out)
	}
}

func contents(t *testing.T, dir string) map[string]string {
	found := map[string]string{}
	must(t, filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path) // a folder has none
		found[path] = string(data)
		return err
	}))
	return found
}

func command(t *testing.T, args ...string) (status int, complaints string) {
	var out, complained strings.Builder
	return cli.Run(t.Context(), args, &cli.Terminal{Out: &out, Err: &complained}), complained.String()
}

func oneLineWith(text string, parts ...string) bool {
	return !strings.Contains(strings.TrimSuffix(text, "\n"), "\n") &&
		!slices.ContainsFunc(parts, func(part string) bool { return !strings.Contains(text, part) })
}

func told(w *shelltest.Window, parts ...string) bool {
	return slices.ContainsFunc(w.Shell.Messages.List, func(m editor.Message) bool {
		return m.Severity >= editor.Warning && oneLineWith(m.Text, parts...)
	})
}

// writingCommands all write into dir.
func writingCommands(source, dir string) [][]string {
	to := func(name string) string { return filepath.Join(dir, name) }
	return [][]string{
		{"new", source, "-o", to("work.patina")},
		{"export", source, "-o", to("stack"), "--target", "png"},
		{"convert", to("stack/albedo.png"), "-o", to("albedo.dds")},
		{"bake", source, "-o", to("ao.png"), "--size", "16"},
		{"render", source, "-o", to("picture.png"), "--size", "16x16", "--samples", "1", "--view", "gloss"},
	}
}

// losesNothing writes in every way, with a fault in the way and then without it.
func losesNothing(t *testing.T, cause string, fault func(dir string, on bool)) {
	dir := t.TempDir()
	cube := shelltest.PlainCube(t)
	for _, args := range writingCommands(cube, dir) {
		if status, complaints := command(t, args...); status != 0 {
			t.Fatal(complaints)
		}
	}
	saved := filepath.Join(dir, "work.patina")
	w := open(t, saved)
	before := contents(t, dir)
	slide(w, "Purity", -1)

	fault(dir, true)
	for _, args := range writingCommands(cube, dir) {
		if status, complaints := command(t, args...); status != 1 || !oneLineWith(complaints, dir, cause) {
			t.Errorf("%s: status %d, and %q", args[0], status, complaints)
		}
	}
	w.Key("Q", key.ModShortcut)
	w.Click("Save")
	w.Settle()
	if w.Shell.Leaving || !w.Shell.History.Unsaved() || !told(w, saved, cause) {
		t.Errorf("after a failed save, leaving is %v; messages: %v", w.Shell.Leaving, w.Shell.Messages.List)
	}
	w.Picked = filepath.Join(dir, "stack")
	w.Key("E", key.ModShortcut)
	w.Click("PNG stack")
	w.Key(key.NameReturn, 0)
	w.Settle()
	if !told(w, w.Picked, cause) {
		t.Errorf("after a failed export: %v", w.Shell.Messages.List)
	}
	w.Key(key.NameEscape, 0)
	if after := contents(t, dir); !maps.Equal(after, before) {
		t.Errorf("the folder changed, and holds %q", slices.Sorted(maps.Keys(after)))
	}

	fault(dir, false)
	w.Key("S", key.ModShortcut)
	w.Settle()
	if level(open(t, saved), materials.Purity, 0) != 0 {
		t.Errorf("the edit was not saved afterwards: %v", w.Shell.Messages.List)
	}
}

func TestAFullDiskLosesNothing(t *testing.T) {
	inOwnProcess(t, func() {
		var free syscall.Rlimit
		must(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &free))
		losesNothing(t, syscall.EFBIG.Error(), func(_ string, on bool) {
			limit := free
			if on {
				limit.Cur = 20
			}
			must(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
		})
	})
}

// withholding takes the write permission from every folder, or from every file.
func withholding(t *testing.T, folders bool) func(string, bool) {
	return func(dir string, on bool) {
		for path := range contents(t, dir) {
			if info, err := os.Stat(path); err == nil && info.IsDir() == folders {
				mode := fs.FileMode(0o755)
				if on {
					mode = 0o555
				}
				must(t, os.Chmod(path, mode))
			}
		}
	}
}

func TestAReadOnlyFolderLosesNothing(t *testing.T) {
	inOwnProcess(t, func() {
		const nobody = 65534
		if os.Geteuid() == 0 {
			t.Setenv("TMPDIR", "/tmp")
			must(t, syscall.Setuid(nobody))
			t.Setenv("HOME", t.TempDir())
			t.Setenv("XDG_CONFIG_HOME", "")
		}
		losesNothing(t, syscall.EACCES.Error(), withholding(t, true))
	})
}

func TestReadOnlyFilesAreLeftAlone(t *testing.T) { losesNothing(t, "read-only", withholding(t, false)) }

func TestLongAndForeignPathsWork(t *testing.T) {
	dir := filepath.Join(t.TempDir(), strings.Repeat("Пути #1 [é] 100% "+strings.Repeat("石", 70)+"/", 12))
	for _, args := range writingCommands(shelltest.PlainCube(t), dir) {
		if status, complaints := command(t, args...); status != 0 {
			t.Errorf("%s: %s", args[0], complaints)
		}
	}
	w := open(t, filepath.Join(dir, "stack"))
	slide(w, "Purity", -1)
	w.Picked = filepath.Join(dir, strings.Repeat("é", 125))
	w.Key("S", key.ModShortcut)
	w.Settle()
	if !told(w, w.Picked, syscall.ENAMETOOLONG.Error()) || !w.Shell.History.Unsaved() {
		t.Errorf("a name of 257 bytes gives %v", w.Shell.Messages.List)
	}
	w.Picked = filepath.Join(dir, strings.Repeat("é", 124))
	w.Key("S", key.ModShortcut)
	w.Settle()
	if level(open(t, w.Picked+".patina"), materials.Purity, 0) != 0 {
		t.Errorf("a name of 255 bytes gives %v", w.Shell.Messages.List)
	}
}

// program is the test binary as Patina.
func program(t *testing.T, args ...string) (*exec.Cmd, *bytes.Buffer) {
	cmd := exec.Command(os.Args[0], args...)
	complaints := new(bytes.Buffer)
	cmd.Stderr = complaints
	cmd.Env = append(os.Environ(), pickedVariable+"=none", "DISPLAY=", "WAYLAND_DISPLAY=none",
		"XDG_RUNTIME_DIR="+t.TempDir(), "XDG_CONFIG_HOME="+t.TempDir())
	return cmd, complaints
}

func TestAnInterruptLeavesNoPartialFile(t *testing.T) {
	cube := shelltest.PlainCube(t)
	for _, args := range [][]string{
		{"export", cube, "--resolution", "4096", "--material", "red brick", "-o", "."},
		{"bake", cube, "--size", "4096", "--samples", "1024", "-o", "ao.png"},
	} {
		cmd, complaints := program(t, args...)
		cmd.Dir = t.TempDir()
		must(t, cmd.Start())
		for end := time.Now().Add(time.Minute); time.Now().Before(end); time.Sleep(time.Millisecond) {
			if begun, _ := os.ReadDir(cmd.Dir); len(begun) > 0 {
				break
			}
		}
		must(t, cmd.Process.Signal(os.Interrupt))
		_ = cmd.Wait()
		left, _ := os.ReadDir(cmd.Dir)
		if len(left) > 0 || cmd.ProcessState.ExitCode() != 1 || !oneLineWith(complaints.String(), "stopped") {
			t.Errorf("%s: %v, left %v, and said %q", args[0], cmd.ProcessState, left, complaints)
		}
	}
}

func TestNoDisplayAndOldOpenGLAreOneLine(t *testing.T) {
	cube := shelltest.PlainCube(t)
	for cause, args := range map[string][]string{
		"needs a display": {cube},
		"OpenGL 3.3":      {"render", cube, "-o", filepath.Join(t.TempDir(), "picture.png")},
	} {
		cmd, complaints := program(t, args...)
		cmd.Env = append(cmd.Env, "__EGL_VENDOR_LIBRARY_FILENAMES=none")
		_ = cmd.Run()
		if cmd.ProcessState.ExitCode() != 1 || !oneLineWith(complaints.String(), cause) {
			t.Errorf("%v, and %q", cmd.ProcessState, complaints)
		}
	}
}

func TestWithNoViewportTheWindowSaysWhyAndStillSaves(t *testing.T) {
	inOwnProcess(t, func() {
		t.Setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "none")
		cube := shelltest.PlainCube(t)
		w := open(t, cube)
		live := viewport.Start(w.Shell.View.Deliver)
		defer live.Close()
		w.Shell.View.Renderer = live
		w.Until("word of the driver", func() bool { return told(w, "OpenGL 3.3") })
		slide(w, "Purity", -1)
		w.Key("S", key.ModShortcut)
		w.Settle()
		if level(open(t, cube), materials.Purity, 0) != 0 {
			t.Error("the edit was not saved")
		}
	})
}

func TestADriverResetIsToldOnce(t *testing.T) {
	w := openCube(t)
	for i, resets := range []int{0, 1, 1} {
		w.Shell.Messages.List = nil
		w.Shell.View.Deliver(viewport.Frame{Image: image.NewRGBA(image.Rect(0, 0, 4, 4)), Resets: resets})
		w.Send()
		if told(w, "driver was reset") != (i == 1) {
			t.Errorf("frame %d gave %v", i, w.Shell.Messages.List)
		}
	}
}
