package layers

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/textures/noise"
)

// Redrawn says how a picture was drawn from a tiling one, so that it can be again when that or the model changes.
type Redrawn struct {
	// Name is the tiling picture's, and Source is how it was read, less the picture itself.
	Name    string            `json:"name"`
	Source  Source            `json:"source"`
	Channel materials.Channel `json:"channel"`
	// Place takes the model's UVs to the tiling picture's.
	Place mgl32.Mat3 `json:"place"`
	Clamp [2]bool    `json:"clamp,omitzero"`
	// OnFormerUVs says that those are the UVs which the parts had before they were made unique.
	OnFormerUVs bool `json:"on_former_uvs,omitzero"`
}

// MarkRedrawn links a picture that is not shared yet to the source that it was drawn from.
func (p *Picture) MarkRedrawn(from Source, how Redrawn) {
	p.Name = from.Picture.Name + " (unique)"
	p.Path = from.Picture.Path
	how.Name = from.Picture.Name
	how.Source = from
	how.Source.Picture = nil
	p.Redrawn = &how
}

// WithRedrawn is a tiling source of some channel, once a picture has been drawn of it on the model's own texels.
func (s Source) WithRedrawn(picture *Picture, c materials.Channel) Source {
	if c.Info().Kind == materials.Direction {
		return Source{Picture: picture, Shift: s.Shift} // a plain normal map, whatever the source's encoding
	}
	s.Picture = picture
	s.Pattern = noise.Pattern{}
	s.Tiling = materials.Transform{}
	return s
}
