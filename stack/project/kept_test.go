package project

import (
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"os"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/library"
	"patina/presets"
	"patina/stack"
	"patina/stack/composite"
	"patina/stack/safefile"
	"patina/textures"
	"patina/textures/imagefile"
	"patina/textures/mips"
)

// A kept file stands for users' own, so once its version is released it is never written again.
var keep = flag.Bool("keep", false, "write the kept files of the current format versions")

const keptSide = 32

// shown is one picture that a document gives.
type shown struct {
	name   string
	texels *textures.Bytes
}

func picturesOf(t *testing.T, doc *stack.Document) (list []shown) {
	add := func(name string, b *textures.Bytes) {
		list = append(list, shown{name, mips.Resize(b, keptSide, keptSide, mips.Rules{}, [2]bool{})})
	}
	made := must(composite.Of(t.Context(), doc.WithFlatDecay()))
	for _, id := range doc.Sheets() {
		for texture, texels := range made.Of(id) {
			// The simulation is not stored, and may improve. What steers it is among the settings.
			if texels != nil && !materials.Texture(texture).Simulated() {
				add(fmt.Sprint(doc.Sheet(id).Name, ": ", materials.Texture(texture)), texels.Join())
			}
		}
	}
	if made.PlaneNoise != nil {
		add("the plane's noise", made.PlaneNoise.Join())
	}
	for _, file := range doc.Stage.Sky.Files {
		add("the sky", textures.Convert[uint8](file.Image))
	}
	if look := doc.Styling.Active(); look != nil {
		for _, picture := range new(look.Palette()).Pictures() {
			add("the look", picture)
		}
	}
	return list
}

// settingsOf gives every setting of the stage, the conditions and the first material.
func settingsOf(doc *stack.Document) map[string]mgl32.Vec3 {
	values := map[string]mgl32.Vec3{}
	for _, s := range stack.Settings {
		for i := range indicesOf(s) {
			values[fmt.Sprint(s.Key, " ", i)] = mgl32.Vec3(s.Get(doc, i))
		}
	}
	return values
}

func indicesOf(s stack.Setting) int {
	if s.Scope == stack.OfCondition {
		return int(presets.StateCount)
	}
	return 1
}

// expect records what a document gives: its pictures one under another, and its settings.
func expect(t *testing.T, stem string, doc *stack.Document) {
	strip := &textures.Bytes{Width: keptSide}
	for _, picture := range picturesOf(t, doc) {
		strip.Pix = append(strip.Pix, picture.texels.Pix...)
		strip.Height += keptSide
	}
	must(0, safefile.Write(stem+".png", func(w io.Writer) error { return imagefile.EncodePNG(w, strip) }))
	must(0, safefile.Write(stem+".json", safefile.Bytes(must(json.Marshal(settingsOf(doc))))))
}

func checkExpected(t *testing.T, stem string, doc *stack.Document) {
	strip := textures.Convert[uint8](must(imagefile.Read(stem + ".png")))
	pictures := picturesOf(t, doc)
	if strip.Height != keptSide*len(pictures) {
		t.Fatalf("%s gives %d pictures, want %d", stem, len(pictures), strip.Height/keptSide)
	}
	for n, picture := range pictures {
		for i, got := range picture.texels.Pix {
			if want := strip.Pix[n*len(picture.texels.Pix)+i]; max(got, want)-min(got, want) > 1 {
				t.Errorf("%s, %s: component %d is %d, want %d", stem, picture.name, i, got, want)
				break
			}
		}
	}
	var wanted map[string]mgl32.Vec3
	must(0, json.Unmarshal(must(os.ReadFile(stem+".json")), &wanted))
	got := settingsOf(doc)
	for key, want := range wanted {
		if got[key].Sub(want).Len() > 1e-4*(1+want.Len()) {
			t.Errorf("%s: %s is %v, want %v", stem, key, got[key], want)
		}
	}
}

func TestAProjectOfEveryVersionGivesWhatItGave(t *testing.T) {
	for version := 1; version <= Version; version++ {
		stem := fmt.Sprint("testdata/project", version)
		if *keep && version == Version {
			must(0, Save(stem+Extension, everything()))
			expect(t, stem, everything())
		}
		checkExpected(t, stem, must(Load(stem+Extension)))
	}
}

func TestALibraryMaterialOfEveryVersionGivesWhatItGave(t *testing.T) {
	using := func(m *library.Material) *stack.Document {
		doc := stack.New("", shapes.Plane())
		doc.AssignEverywhere(m)
		doc.Objects[0].Resize(keptSide)
		return doc
	}
	for version := 1; version <= library.Format; version++ {
		stem := fmt.Sprint("testdata/material", version)
		if *keep && version == library.Format {
			m := everything().ForLibrary(0, "Kept", "Tests")
			must(0, safefile.Write(stem+".toml", safefile.Bytes(must(m.Encode()))))
			expect(t, stem, using(m))
		}
		checkExpected(t, stem, using(must(library.Decode(must(os.ReadFile(stem+".toml"))))))
	}
}
