package viewport

import (
	"patina/stack"
	"patina/stack/palette"
	"patina/stack/shipped"
	"patina/textures"
)

// Surface is what the model is drawn from in place of its composite's textures: a Look or Shipped.
type Surface interface{ isSurface() }

// Look draws the shaded model from a palette, as a game would.
type Look struct{ *palette.Baked }

// Shipped draws the textures as an engine decodes them from an export.
type Shipped struct {
	*shipped.Result
	// Wipe is the share of each pane, from the left, that shows the composite's own textures.
	Wipe float32
}

func (Look) isSurface()    {}
func (Shipped) isSurface() {}

// Overlay holds a texture that tells something about each sheet. The view's mode says what:
//
//   - Validation: a colour to tint with, and its cover in alpha.
//   - LayerMask: how far the layer shows, in red.
//   - CompressionError: a colour.
//
// A sheet that has none is clear, or black.
type Overlay map[stack.SheetID]*textures.Tiled

var emptyOverlay = textures.Cut(textures.New[uint8](1, 1))

// Of is never nil.
func (o Overlay) Of(sheet stack.SheetID) *textures.Tiled {
	if o[sheet] == nil {
		return emptyOverlay
	}
	return o[sheet]
}

// Look returns the baked look that the scene is drawn from, or nil.
func (s Scene) Look() *palette.Baked {
	look, _ := s.Surface.(Look)
	return look.Baked
}

// Shipped returns the zero value unless the scene is drawn as it ships.
func (s Scene) Shipped() Shipped {
	surface, _ := s.Surface.(Shipped)
	return surface
}
