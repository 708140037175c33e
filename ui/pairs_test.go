package ui

import (
	"bytes"
	"flag"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gioui.org/io/key"

	"patina/stack"
	"patina/stack/composite"
	"patina/stack/export"
	"patina/stack/export/targets"
	"patina/stack/importers"
	"patina/stack/project"
	"patina/ui/editor"
	"patina/ui/shell/shelltest"
)

var everyPair = flag.Bool("pairs.all", false, "try every edit and every target, in place of a few of each")

// writeTent writes a model of two textured parts whose UVs overlap, at some distance along X.
func writeTent(t *testing.T, dir string, x int) (path string) {
	writeTiles(t, dir)
	save(t, filepath.Join(dir, "tent.mtl"), "newmtl cloth\nKd 1 1 1\nmap_Kd tiles_color.png\n")
	path = filepath.Join(dir, "tent.obj")
	save(t, path, fmt.Sprintf(`mtllib tent.mtl
v %[1]d 0 1
v %[2]d 0 1
v %[2]d 1 0
v %[1]d 1 0
v %[2]d 0 -1
v %[1]d 0 -1
vt 0 0
vt 2 0
vt 2 1
vt 0 1
usemtl cloth
o Front
f 1/1 2/2 3/3 4/4
o Back
f 5/1 6/2 4/3 3/4
`, x-1, x+1))
	return path
}

func allTexels(c *stack.Composite) (texels []byte) {
	for _, id := range c.Document.Sheets() {
		for _, texture := range c.Of(id) {
			if texture != nil {
				texels = append(texels, texture.Join().Pix...)
			}
		}
	}
	return texels
}

// editWith runs an action, gives any dialog its first answer, and reports whether that edited the document.
func editWith(w *shelltest.Window, a editor.Action) (edited bool) {
	if !w.Shell.Can(a) {
		return false
	}
	a.Run()
	w.Settle()
	if _, asked := w.Lookup("Make unique"); asked {
		w.Click("Make unique")
		w.Settle()
	}
	for range 3 {
		w.Key(key.NameEscape, 0)
	}
	w.Settle()
	return w.Shell.History.Unsaved()
}

// TestEachEditSurvivesTheOtherFeatures goes by the list of actions, so a new feature joins it unasked.
func TestEachEditSurvivesTheOtherFeatures(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("XDG_CONFIG_HOME", dir)
	model := writeTent(t, dir, 0)
	w := open(t, projectOf(t, model))
	start := w.Shell.Document()
	before := allTexels(w.Shell.Composite())
	all := targets.BuiltIn()
	edits := 0
	editingMenus := []editor.Menu{editor.EditMenu, editor.LayerMenu, editor.ToolsMenu}
	for i, a := range w.Shell.Actions.All() {
		isEdit := slices.Contains(editingMenus, a.Menu) || strings.HasPrefix(a.Label, "Add ")
		if !isEdit || !*everyPair && i%8 != 0 {
			continue
		}
		w.Shell.Replace(start, "")
		w.Settle()
		if !editWith(w, a) {
			continue
		}
		edits++
		doc := w.Shell.Document()
		after := allTexels(w.Shell.Composite())
		fail := func(what string, err error) { t.Errorf("after %q, %s (%v)", a.Label, what, err) }

		w.Shell.Go(0)
		w.Settle()
		if !bytes.Equal(allTexels(w.Shell.Composite()), before) {
			fail("undo leaves other texels", nil)
		}
		reopened, err := saveAndOpen(t, doc, filepath.Join(dir, "saved.patina"))
		if err != nil {
			fail("it does not reopen", err)
			continue
		}
		if again, err := composite.Of(t.Context(), reopened); err != nil || !bytes.Equal(allTexels(again), after) {
			fail("it reopens with other texels", err)
		}
		if next, _, err := importers.Reload(t.Context(), reopened, importers.SourceFiles(reopened)); next != nil || err != nil {
			fail("reloading the same files changes it", err)
		}
		moved, _, err := importers.Relink(t.Context(), reopened, model, writeTent(t, filepath.Join(dir, "moved"), 3))
		if err != nil || moved.Validate() != nil || len(moved.Sheets()) != len(doc.Sheets()) || !slices.Equal(moved.Parts, doc.Parts) {
			fail("it does not follow a moved model", err)
		}
		for n, target := range all {
			if *everyPair || n == edits%len(all) {
				options := export.Options{Target: target.Name}
				if _, err := targets.Write(t.Context(), reopened, filepath.Join(dir, target.Name), options, nil); err != nil {
					fail("the "+target.Name+" export fails", err)
				}
			}
		}
	}
	t.Logf("%d edits", edits)
	isFault := func(m editor.Message) bool { return strings.Contains(m.Text, "a fault in Patina") }
	if edits == 0 || slices.ContainsFunc(w.Shell.Messages.List, isFault) {
		t.Errorf("%d edits; messages: %v", edits, w.Shell.Messages.List)
	}
}

func saveAndOpen(t *testing.T, doc *stack.Document, path string) (*stack.Document, error) {
	if err := project.Save(path, doc); err != nil {
		return nil, err
	}
	reopened, _, err := importers.Open(t.Context(), path)
	return reopened, err
}
