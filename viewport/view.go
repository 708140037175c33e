package viewport

import (
	"image"
	"slices"

	"patina/materials"
	"patina/materials/layers"
	"patina/viewport/gpu"
)

// Mode is what the model's surface shows.
type Mode int

// The modes.
const (
	Shaded Mode = iota
	OneChannel
	WearThreshold
	UVChecker
	Validation
	// These show the scene's overlay and nothing else.
	LayerMask
	CompressionError
	Substances
	Cause
)

// View is a mode with its subject. The zero value is the shaded picture.
type View struct {
	Mode Mode
	// Channel is the one that OneChannel shows, as its stored values, or whose CompressionError is shown.
	Channel materials.Channel
	// Component is 1, 2 or 3 for one of a three-number channel's as a grey, and 0 for all.
	Component int
	// Set is the one that UVChecker shows, or that a LayerMask lies on.
	Set materials.UVSet
	// Cause is the one of weathering's that the mode Cause shows.
	Cause layers.Map
}

// IsOverlay reports whether the scene's overlay takes the place of its textures, in both panes.
func (v View) IsOverlay() bool {
	return slices.Contains([]Mode{LayerMask, CompressionError, Substances, Cause}, v.Mode)
}

// subject says how the texture that a view shows lies on the model, and which of its components count.
type subject struct {
	// placedAs is the texture whose UV set and tiling it has.
	placedAs     materials.Texture
	first, count int
	isSRGB       bool
}

func (v View) subject() subject {
	info := v.Channel.Info()
	switch v.Mode {
	case OneChannel:
		if v.Component > 0 && v.Component <= info.Stored {
			return subject{info.Texture, info.First + v.Component - 1, 1, info.Kind == materials.Color}
		}
		return subject{info.Texture, info.First, info.Stored, info.Kind == materials.Color}
	case CompressionError:
		return subject{placedAs: info.Texture, count: 3, isSRGB: true}
	case Substances:
		return subject{placedAs: materials.AlbedoMap, count: 3, isSRGB: true}
	case Cause:
		return subject{placedAs: materials.WeatherMap, count: 1}
	}
	if v.Set == materials.ObjectUV {
		return subject{placedAs: materials.LightMap, count: 1}
	}
	return subject{placedAs: materials.AlbedoMap, count: 1}
}

func (s subject) uniforms() gpu.Uniforms {
	return gpu.Uniforms{
		"first":         s.first,
		"count":         s.count,
		"is_srgb":       s.isSRGB,
		"on_object_uvs": s.placedAs.UVSet() == materials.ObjectUV,
	}
}

// Layout shares the picture between the model and the 2D view of a texture.
type Layout int

// The layouts. Split has the model on the left.
const (
	ModelOnly Layout = iota
	Split
	SheetOnly
)

// Panes returns where the model and the 2D view lie in the picture. Either may be empty.
func (s Scene) Panes() (model, sheet image.Rectangle) {
	edge := 0
	switch s.Layout {
	case ModelOnly:
		edge = s.Size.X
	case Split:
		edge = s.Size.X / 2
	}
	return image.Rect(0, 0, edge, s.Size.Y), image.Rect(edge, 0, s.Size.X, s.Size.Y)
}
