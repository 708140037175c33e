package targets

import (
	"context"
	"encoding/json"
	"encoding/xml"
	"errors"
	"io"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/bake"
	"patina/stack/composite"
	"patina/stack/export"
	"patina/stack/manifest"
	"patina/textures"
)

// awkward has glass, a plane, paint, sheets that nothing uses, odd sizes, and names that look like code.
func awkward() *stack.Document {
	const name = "../<a b=\"'&\">*/\n#error ]]> \\ é:"
	doc := twoOfEach()
	doc.Materials, doc.Objects = append(doc.Materials, stack.NewMaterial("")), append(doc.Objects, stack.NewObject(""))
	doc.Name, doc.Model.Parts[0].Name, doc.Materials[1].Shader = name, name, materials.Glass
	widths, heights := []int{1, 37, 5}, []int{3, 10, 1, 22}
	for i, id := range doc.Sheets() {
		sheet := doc.Sheet(id)
		sheet.Name = name
		sheet.Width, sheet.Height = widths[i%len(widths)], heights[i%len(heights)]
	}
	doc.Materials[0].Decay = materials.WeatheredDecay
	assign(doc, materials.ReliefMap, rolling(9, materials.ReliefMap))
	paint := layers.NewCanvas(7, 3)
	paint.Tiles[0] = &layers.PaintTile{Cover: layers.PaintBuffer{65535}, Values: make([]layers.PaintBuffer, 1)}
	doc.Objects[1].Fill(materials.Faction, layers.Source{Paint: paint})
	doc.Objects[0].Fill(materials.Emission, layers.Source{Picture: &layers.Picture{Image: textures.Solid(2, 2, [4]uint8{200})}})
	return doc
}

func wellFormed(name, text string) error {
	switch path.Ext(name) {
	case ".json":
		return json.Unmarshal([]byte(text), new(any))
	case ".xml", ".dae":
		for decoder := xml.NewDecoder(strings.NewReader(text)); ; {
			if _, err := decoder.Token(); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
		}
	case ".dds", ".png", ".tga", ".glb":
		return nil
	}
	if strings.Contains(text, "\n#error") {
		return errors.New("a name became a line of it")
	}
	return nil
}

func TestEveryTargetTakesAnAwkwardDocument(t *testing.T) {
	withNoOwnPackings(t)
	for _, target := range All() {
		for _, o := range []export.Options{{}, {MaterialSide: 3, ObjectSide: 50, Flatten: true}} {
			o.Target = target.Name
			dir, report := exported(t, awkward(), o)
			files := contents(t, dir)
			if beside, _ := os.ReadDir(filepath.Dir(dir)); len(beside) != 1 || len(files) != len(report.Files) {
				t.Errorf("%+v wrote %d files, but reports %q", o, len(files), report.Files)
			}
			for name, text := range files {
				if err := wellFormed(name, text); err != nil || strings.ContainsAny(name, "<>\"*\n\\:") {
					t.Errorf("%+v, %q: %v", o, name, err)
				}
			}
		}
	}
}

func TestEveryTargetLeavesNothingWhenCancelled(t *testing.T) {
	withNoOwnPackings(t)
	for _, target := range All() {
		for _, at := range []float32{0, 0.5, 0.9} {
			ctx, cancel := context.WithCancel(t.Context())
			dir := filepath.Join(t.TempDir(), "out")
			_, err := Write(ctx, awkward(), dir, export.Options{Target: target.Name}, func(done float32) {
				if done >= at {
					cancel()
				}
			})
			if _, gone := os.Stat(dir); !errors.Is(err, context.Canceled) || gone == nil {
				t.Errorf("%s, cancelled at %v, gave %v or left its folder", target.Name, at, err)
			}
			cancel()
		}
	}
}

func TestNoTargetsProgressLeaps(t *testing.T) {
	withNoOwnPackings(t)
	for _, target := range All() {
		var mu sync.Mutex
		var reached, leap float32
		_, err := Write(t.Context(), awkward(), t.TempDir(), export.Options{Target: target.Name}, func(done float32) {
			mu.Lock()
			defer mu.Unlock()
			reached, leap = max(reached, done), max(leap, done-reached)
		})
		if err != nil || reached != 1 || leap > 0.3 {
			t.Errorf("%s reached %v, with a leap of %v: %v", target.Name, reached, leap, err)
		}
	}
}

func TestTheWindowsCompositeChangesNoByte(t *testing.T) {
	withNoOwnPackings(t)
	doc := awkward()
	doc.Stage.Plane.On = false
	doc, err := bake.Missing(t.Context(), doc, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	current, _ := composite.Of(t.Context(), doc)
	stale, _ := composite.Of(t.Context(), twoOfEach())
	for _, target := range All() {
		for _, o := range []export.Options{{Target: target.Name}, {Target: target.Name, MaterialSide: 50, Normals: manifest.BestFit}} {
			want, _ := exported(t, doc, o)
			for _, shown := range []*stack.Composite{current, stale} {
				dir := t.TempDir()
				_, err := target.Export(t.Context(), export.Request{Document: doc, Shown: shown, Dir: dir, Options: o}, nil)
				if err != nil || !maps.Equal(contents(t, dir), contents(t, want)) {
					t.Errorf("%+v wrote other bytes: %v", o, err)
				}
			}
		}
	}
}
