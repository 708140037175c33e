package lettering

import (
	"bytes"
	"fmt"
	"io"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"eliasnaur.com/font/roboto/robotocondensedbold"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
)

// BuiltinFont comes with Patina, so lettering in it can be edited on any machine.
const BuiltinFont = "Roboto Condensed Bold"

// Fonts lists the built-in font, and then those that are installed. The first call reads them all.
func Fonts() []string {
	names := slices.DeleteFunc(slices.Sorted(maps.Keys(installed())), func(name string) bool { return name == BuiltinFont })
	return slices.Insert(names, 0, BuiltinFont)
}

var installed = sync.OnceValue(func() map[string]fontscan.Footprint {
	cache, _ := os.UserCacheDir()
	// With no fonts to read there is still the built-in one.
	found, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), filepath.Join(cache, "patina"))
	byName := map[string]fontscan.Footprint{}
	for _, footprint := range found {
		_ = withLoader(footprint.Location, func(loader *opentype.Loader) error {
			description, _ := font.Describe(loader, nil)
			if name := nameOf(description); footprint.Location.Instance == 0 && !strings.HasPrefix(name, ".") {
				byName[name] = footprint
			}
			return nil
		})
	}
	return byName
})

var weightNames = []string{"Thin", "Extra Light", "Light", "", "Medium", "Semibold", "Bold", "Extra Bold", "Black"}

func nameOf(d font.Description) string {
	words := []string{d.Family}
	add := func(word string, applies bool) {
		if applies && word != "" && !strings.Contains(d.Family, word) {
			words = append(words, word)
		}
	}
	add("Condensed", d.Aspect.Stretch < font.StretchNormal)
	add("Expanded", d.Aspect.Stretch > font.StretchNormal)
	add(weightNames[min(max(int(d.Aspect.Weight+50)/100, 1), len(weightNames))-1], true)
	add("Italic", d.Aspect.Style == font.StyleItalic)
	return strings.Join(words, " ")
}

func withLoader(at fontscan.Location, use func(*opentype.Loader) error) error {
	file, err := os.Open(at.File)
	if err != nil {
		return err
	}
	defer file.Close()
	loaders, err := opentype.NewLoaders(file)
	if err != nil {
		return err
	}
	if int(at.Index) >= len(loaders) {
		return fmt.Errorf("%s has changed since it was installed", at.File)
	}
	return use(loaders[at.Index])
}

func load(at fontscan.Location) (face *font.Face, _ error) {
	err := withLoader(at, func(loader *opentype.Loader) error {
		parsed, err := font.NewFont(loader)
		if err == nil {
			face = font.NewFace(parsed)
		}
		return err
	})
	return face, err
}

// faces is the chosen font, and then others for the letters that it lacks.
type faces []*font.Face

func openFaces(name string) (*faces, error) {
	if name == BuiltinFont {
		face, err := font.ParseTTF(bytes.NewReader(robotocondensedbold.TTF))
		return &faces{face}, err
	}
	footprint, ok := installed()[name]
	if !ok {
		return nil, fmt.Errorf("the font %s is not installed here: choose another to change the words", name)
	}
	face, err := load(footprint.Location)
	return &faces{face}, err
}

// ResolveFace returns the first font that has a letter, or else the chosen one.
func (f *faces) ResolveFace(letter rune) *font.Face {
	for _, face := range *f {
		if _, has := face.NominalGlyph(letter); has {
			return face
		}
	}
	for _, name := range Fonts()[1:] {
		if footprint := installed()[name]; footprint.Runes.Contains(letter) {
			if face, err := load(footprint.Location); err == nil {
				*f = append(*f, face)
				return face
			}
		}
	}
	return (*f)[0]
}
