package importers

import (
	"fmt"
	"iter"
	"path/filepath"
	"slices"
	"strings"

	"patina/assets"
	"patina/materials/layers"
	"patina/textures"
	"patina/textures/imagefile"
)

func decode(image *assets.Image) (_ *layers.Picture, err error) {
	picture := &layers.Picture{Name: image.Name, Path: image.Path, File: image.Data, Image: image.Pixels}
	if image.Fault != nil {
		return nil, fmt.Errorf("%s: %w", image.Name, image.Fault)
	}
	if image.Pixels != nil {
		return picture, nil
	}
	if image.Data != nil {
		picture.Image, err = imagefile.Decode(image.Name, image.Data)
	} else {
		picture.File, picture.Image, err = imagefile.Load(image.Path)
	}
	return picture, err
}

// loadPictures decodes the materials' images on all cores. An input whose image
// cannot be read keeps only its factor, and its error is returned.
func (im *importer) loadPictures(list []assets.SourceMaterial) (failures []error) {
	var images []*assets.Image
	for i := range list {
		for _, in := range list[i].Inputs() {
			if in.Image != nil && im.pictures[in.Image] == nil && !slices.ContainsFunc(images, sameImage(in.Image)) {
				images = append(images, in.Image)
			}
		}
	}
	pictures := make([]*layers.Picture, len(images))
	errs := make([]error, len(images))
	textures.Parallel(len(images), func(i int) {
		errs[i] = im.ctx.Err()
		if errs[i] == nil {
			pictures[i], errs[i] = decode(images[i])
		}
	})
	for i := range list {
		s := &list[i]
		for _, in := range s.Inputs() {
			at := slices.IndexFunc(images, sameImage(in.Image))
			if at < 0 {
				continue
			}
			if errs[at] != nil {
				s.DropImage(in)
				continue
			}
			in.Image = images[at]
			im.pictures[in.Image] = pictures[at]
		}
		im.completeNormals(&s.Normal)
		im.fitHeights(&s.Height)
	}
	return slices.DeleteFunc(errs, func(err error) bool { return err == nil })
}

// sameImage also matches two mentions of one file.
func sameImage(a *assets.Image) func(*assets.Image) bool {
	return func(b *assets.Image) bool {
		return a == b || a != nil && a.Path != "" && a.Path == b.Path && a.Name == b.Name
	}
}

func (im *importer) bytes(in assets.Input) *textures.Bytes {
	return textures.Convert[uint8](im.pictures[in.Image].Image)
}

// values yields every texel of an input of one number, times its factor.
func (im *importer) values(in assets.Input) iter.Seq[float32] {
	return func(yield func(float32) bool) {
		for v := range componentOf(im.pictures[in.Image].Image, strings.Index("rgba", in.Component)) {
			if !yield(v * in.Factor[0]) {
				return
			}
		}
	}
}

func componentOf(img textures.Image, component int) iter.Seq[float32] {
	return func(yield func(float32) bool) {
		width, height := img.Size()
		row := make([]textures.Color, width)
		for y := range height {
			img.ReadRow(row, 0, y)
			for x := range row {
				if !yield(row[x][component]) {
					return
				}
			}
		}
	}
}

// derive registers texels worked out from an image. They keep its path under
// another name, which is how reloading knows to work them out again.
func (im *importer) derive(from *assets.Image, what string, pixels textures.Image) *assets.Image {
	image := &assets.Image{Name: fmt.Sprintf("%s (%s)", from.Name, what), Path: from.Path, Pixels: pixels}
	im.pictures[image], _ = decode(image)
	return image
}

// derivation is what a derived picture's name adds to its file's, or else empty.
func derivation(p *layers.Picture) string {
	if suffix, ok := strings.CutPrefix(p.Name, filepath.Base(p.Path)); ok && p.Path != "" {
		return suffix
	}
	return ""
}
