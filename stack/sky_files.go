package stack

import (
	"cmp"
	"io"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/sky"
	"patina/materials/layers"
	"patina/stack/safefile"
	"patina/textures"
	"patina/textures/userfile"
)

// OpenSky finds a made sky by its name, or reads and prefilters the artist's
// own: a panorama, a DDS cubemap, one face of a set, or a folder of faces.
func OpenSky(nameOrPath string) (Sky, error) {
	if made, ok := sky.ByName(nameOrPath); ok {
		return Sky{Name: made.Name}, nil
	}
	paths, err := sky.Paths(nameOrPath)
	if err != nil {
		return Sky{}, userfile.Explain(nameOrPath, err)
	}
	own := Sky{Name: filepath.Base(paths[0]), Files: make([]*layers.Picture, len(paths))}
	if len(paths) > 1 {
		own.Name = filepath.Base(filepath.Dir(paths[0]))
	}
	failures := make([]error, len(paths))
	textures.Parallel(len(paths), func(i int) { own.Files[i], failures[i] = layers.ReadPicture(paths[i]) })
	if err := cmp.Or(failures...); err != nil {
		return Sky{}, err
	}
	_, err = own.cached()()
	return own, err
}

// ExportSky writes the prefiltered cubemap, unturned, as a DDS with all its levels.
func (s Stage) ExportSky(path string) error {
	light, err := s.Light()
	if err != nil {
		return err
	}
	return safefile.Write(path, func(w io.Writer) error { return light.WriteDDS(w, mgl32.Vec3(s.GroundLight(light))) })
}
