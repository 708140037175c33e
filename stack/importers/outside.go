package importers

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"patina/assets"
	"patina/stack"
	"patina/textures/imagefile"
	"patina/textures/userfile"
)

// noteOutsidePictures names those that a model takes from beyond its own folder. A model from
// a stranger can name any picture on the machine, which then goes into projects and exports.
func (im *importer) noteOutsidePictures(dir string) {
	var outside []string
	for image := range im.pictures {
		if image.Path != "" && !assets.LiesUnder(image.Path, dir) {
			outside = append(outside, image.Path)
		}
	}
	if outside != nil {
		slices.Sort(outside)
		im.note("It takes pictures from outside its own folder: %s.", strings.Join(slices.Compact(outside), ", "))
	}
}

// CheckPictures adds to a scene's notes each texture that an import could not read. It reads only their headers.
func CheckPictures(scene *assets.Scene) {
	checked := map[*assets.Image]bool{nil: true}
	for i := range scene.Materials {
		for _, in := range scene.Materials[i].Inputs() {
			if !checked[in.Image] {
				checked[in.Image] = true
				if err := checkImage(in.Image); err != nil {
					scene.LeaveOut("A texture was left out. %v.", err)
				}
			}
		}
	}
}

func checkImage(image *assets.Image) (err error) {
	if image.Fault != nil || image.Pixels != nil {
		return image.Fault
	}
	data := image.Data
	if data == nil {
		if data, err = userfile.Read(image.Path); err != nil {
			return userfile.Explain(image.Path, err)
		}
	}
	_, err = imagefile.Describe(image.Name, data)
	return err
}

// CheckSources says which of a project's source files are gone, or hold something newer than it does.
func CheckSources(ctx context.Context, doc *stack.Document, projectPath string) (problems []string) {
	for _, path := range Missing(doc) {
		problems = append(problems, path+" is missing, so the project's own copy is used.")
	}
	for _, path := range Changed(ctx, doc, projectPath) {
		problems = append(problems, fmt.Sprintf("%s has changed since %s last read it. Reload it in the window, or give --reload.",
			path, filepath.Base(projectPath)))
	}
	return problems
}
