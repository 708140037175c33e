package palette

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"patina/assets"
	"patina/presets"
	"patina/stack/safefile"
	"patina/textures"
	"patina/textures/imagefile"
	"patina/textures/userfile"
)

// Extension ends the name of a look's own file.
const Extension = ".look"

// PictureEndings follow a look's name in the names of its base colour, ORM and emission pictures.
var PictureEndings = [3]string{"_base.png", "_orm.png", "_emission.png"}

func endings() []string { return append([]string{Extension}, PictureEndings[:]...) }

// stem is the path that a look's four files start with, given any of them.
func stem(path string) string {
	for _, ending := range endings() {
		if cut := len(path) - len(ending); cut >= 0 && strings.EqualFold(path[cut:], ending) {
			return path[:cut]
		}
	}
	return path
}

// Save writes a look's file and, beside it, its three pictures: all four or none.
func Save(path string, look *presets.Look) error {
	for _, ending := range PictureEndings {
		// The artist chose only the look's name, and a texture may have a picture's.
		if img, err := imagefile.Read(stem(path) + ending); err == nil {
			old := textures.Convert[uint8](img)
			asPalette := presets.Palette{Base: old, ORM: old, Emission: old}
			if asPalette.Check() != nil {
				return fmt.Errorf("%s: is not a palette, so it was left alone; choose another name", stem(path)+ending)
			}
		}
	}
	batch, err := safefile.Guard{}.Begin(filepath.Dir(path))
	if err != nil {
		return err
	}
	defer batch.Close()
	if err := Write(batch, stem(filepath.Base(path)), look); err != nil {
		return err
	}
	_, err = batch.Commit()
	return err
}

// Write adds a look's four files to a batch, under names that start with name.
func Write(batch *safefile.Batch, name string, look *presets.Look) error {
	if err := look.Check(); err != nil {
		return userfile.Explain(name+Extension, err)
	}
	for i, picture := range look.Palette().Pictures() {
		if err := batch.Write(name+PictureEndings[i], func(w io.Writer) error { return imagefile.EncodePNG(w, picture) }); err != nil {
			return err
		}
	}
	return batch.Write(name+Extension, func(w io.Writer) error {
		encoder := json.NewEncoder(w)
		encoder.SetIndent("", "\t")
		return encoder.Encode(look)
	})
}

// open reads a look from its own file or from any of its three pictures.
// Pictures that were painted over after the file was written win over it.
func open(path string) (*presets.Look, error) {
	opened, err := os.Stat(path)
	if err != nil {
		return nil, userfile.Explain(path, err)
	}
	name := stem(path)
	if !strings.EqualFold(filepath.Ext(path), Extension) {
		look, err := readLook(sibling(name + Extension))
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		return readPictures(name, look)
	}
	look, err := readLook(path)
	if err != nil {
		return nil, err
	}
	repainted := false
	for _, ending := range PictureEndings {
		picture, err := os.Stat(sibling(name + ending))
		if err != nil {
			return look, nil //nolint:nilerr // the look's own file is complete without its pictures
		}
		repainted = repainted || picture.ModTime().After(opened.ModTime())
	}
	if repainted {
		return readPictures(name, look)
	}
	return look, nil
}

// sibling finds a file whatever the letter case of its name.
func sibling(path string) string {
	found, _ := assets.FindAnyCase(path)
	return cmp.Or(found, path)
}

func readLook(path string) (*presets.Look, error) {
	data, err := userfile.Read(path)
	if err != nil {
		return nil, userfile.Explain(path, err)
	}
	look, err := presets.DecodeLook(data)
	if err != nil {
		return nil, userfile.Explain(path, err)
	}
	return look, nil
}

func readPictures(name string, drawn *presets.Look) (*presets.Look, error) {
	var pictures [3]*textures.Bytes
	for i, ending := range PictureEndings {
		img, err := imagefile.Read(sibling(name + ending))
		if err != nil {
			return nil, err
		}
		pictures[i] = textures.Convert[uint8](img)
	}
	look, err := presets.Palette{Base: pictures[0], ORM: pictures[1], Emission: pictures[2]}.Look(drawn)
	if err != nil {
		return nil, userfile.Explain(name+PictureEndings[0], err)
	}
	if drawn == nil {
		look.Name = filepath.Base(name)
	}
	return look, nil
}
