package importers

import (
	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
	"patina/textures"
	"patina/textures/imagefile"
	"patina/textures/photo"
)

// ReadPhotograph reads one the right way up. Nothing but its pixels goes any further.
func ReadPhotograph(path string) (*photo.Photo, error) {
	file, img, err := imagefile.Load(path)
	if err != nil {
		return nil, err
	}
	return photo.New(imagefile.Upright(file, img)), nil
}

// MaterialOfPhotograph makes a material of one layer from a photograph's maps.
func MaterialOfPhotograph(name string, maps *photo.Maps) *library.Material {
	source := func(role string, img textures.Image, encoding layers.Encoding) layers.Source {
		return layers.Source{Picture: &layers.Picture{Name: name + " " + role, Image: img}, Encoding: encoding}
	}
	m := &library.Material{
		Name: name, Category: "Photographs", Size: [2]int{maps.Colour.Width, maps.Colour.Height},
		Properties: materials.DefaultProperties(),
		Surface: layers.New(name, layers.Channels{
			materials.Albedo:       source("colour", maps.Colour, layers.Plain),
			materials.Smoothness:   source("roughness", maps.Roughness, layers.Roughness),
			materials.ReliefNormal: source("normal", maps.Normal, layers.Plain),
			materials.ReliefHeight: source("height", maps.Height, layers.Plain),
		}),
	}
	m.Properties.ParallaxDepth = maps.Depth
	if width, height := float32(m.Size[0]), float32(m.Size[1]); width != height {
		// This keeps its texels square on the model.
		m.Properties.Tiling.Repeat = [2]float32{max(height/width, 1), max(width/height, 1)}
		m.Properties.ReliefTiling = m.Properties.Tiling
	}
	return m
}
