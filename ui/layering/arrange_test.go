package layering

import (
	"bytes"
	"testing"

	"gioui.org/io/key"

	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/library"
	"patina/stack"
	"patina/ui/editor"
	"patina/ui/shell"
	"patina/ui/shell/shelltest"
)

func TestAFoldersMaskLimitsAllThatIsInIt(t *testing.T) {
	w := open(t)
	grey := texel(w, materials.AlbedoMap, 0, 0)
	run(t, w, "New fill layer")
	w.Key("G", key.ModCtrl)
	run(t, w, "New pattern layer")
	expectLayers(t, w, "Base", "Fill", "Fractal", "Folder")
	if texel(w, materials.AlbedoMap, 0, 0) == grey {
		t.Fatal("the folder's layers do not show")
	}
	w.Shell.SelectLayer(materials.MaterialUV, 3, editor.NoMask)
	run(t, w, "Add mask: Paint, starting hidden")
	if texel(w, materials.AlbedoMap, 0, 0) != grey {
		t.Error("they show through the folder's mask")
	}
	w.Shell.SelectLayer(materials.MaterialUV, 3, editor.NoMask)
	run(t, w, "Duplicate layer or mask")
	expectLayers(t, w, "Base", "Fill", "Fractal", "Folder", "Fill", "Fractal", "Folder copy")
	w.Shell.ShowPanel(shell.LayersPanel)
	run(t, w, "Delete layer or mask")
	expectLayers(t, w, "Base", "Fill", "Fractal", "Folder")
}

func TestAFolderIsCopiedIntoAnotherWindowsProject(t *testing.T) {
	settings := t.TempDir()
	from := shelltest.OpenIn(t, settings, shelltest.PlainCube(t), Install)
	run(t, from, "New pattern layer")
	run(t, from, "Group in a folder")
	from.Key("C", key.ModCtrl)
	from.Settle()

	into := shelltest.OpenIn(t, settings, shelltest.PlainCube(t), Install)
	into.Key("V", key.ModCtrl)
	into.Settle()
	expectLayers(t, into, "Base", "Fractal", "Folder")
	if texel(into, materials.AlbedoMap, 0.3, 0.6) != texel(from, materials.AlbedoMap, 0.3, 0.6) {
		t.Error("the pasted layers look different")
	}

	into.Click("Layer name")
	into.Key("V", key.ModCtrl)
	into.Settle()
	expectLayers(t, into, "Base", "Fractal", "Folder")
}

func TestAnUnpackedLibraryLayerLooksAsItDid(t *testing.T) {
	w := open(t)
	doc := stack.New("Cube", shapes.Cube())
	doc.AddLibraryLayer(library.Builtin("Red brick"), 0)
	doc.Materials[0].Layers[1].Tiling = materials.Repeated(2)
	doc.Resize(64)
	w.Shell.Replace(doc, "")
	w.Shell.SelectLayer(materials.MaterialUV, 1, editor.NoMask)
	w.Settle()
	before := w.Shell.Composite().Materials[0]
	run(t, w, "Unpack into a folder")
	if count := len(w.Shell.Document().Materials[0].Layers); count < 5 {
		t.Fatalf("there are %d layers", count)
	}
	for _, texture := range []materials.Texture{materials.AlbedoMap, materials.OpticsMap, materials.ReliefMap} {
		if !bytes.Equal(w.Shell.Composite().Materials[0][texture].Join().Pix, before[texture].Join().Pix) {
			t.Errorf("%v changed", texture)
		}
	}
}

func TestAFifthChannelLeavesTheOthersOpen(t *testing.T) {
	w := open(t)
	run(t, w, "New fill layer")
	w.Await("Value")
	w.Click("Gloss")
	if layer := w.Shell.Selection.Layer(w.Shell.Document(), materials.MaterialUV); len(layer.Channels) != 5 {
		t.Fatalf("the layer has %d channels", len(layer.Channels))
	}
	w.Settle()
	if _, open := w.Lookup("Value"); !open {
		t.Error("every channel was folded")
	}
}
