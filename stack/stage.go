package stack

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/materials"
	"patina/materials/layers"
	"patina/textures"
	"patina/textures/noise"
)

// Stage is the world around the model and how it is photographed.
type Stage struct {
	Sky Sky `json:"sky"`
	Sun Sun `json:"sun"`
	// GroundColor tints the ground of a sky that has none of its own. It is an albedo, lit by the sun and sky.
	GroundColor materials.RGB `json:"ground_color"`
	// Ground shows a floor that catches the model's shadow.
	Ground bool `json:"ground"`
	// Buried is how much of the model lies under that floor, such as a building's foundations. It is a share of the height.
	Buried  float32 `json:"buried,omitzero"`
	Shadows bool    `json:"shadows"`
	Canopy  Canopy  `json:"canopy,omitzero"`
	// Obscurance turns on Scalable Ambient Obscurance.
	Obscurance bool `json:"obscurance"`

	Backdrop Backdrop `json:"backdrop,omitzero"`
	// FocalLength is in millimetres, on a frame 24 mm high.
	FocalLength float32 `json:"focal_length"`
	// DepthOfField blurs what is nearer or further than the camera's target, from 0 to 1.
	DepthOfField float32 `json:"depth_of_field,omitzero"`
	// Exposure is in stops.
	Exposure float32 `json:"exposure"`
	Bloom    float32 `json:"bloom"`
	// Flare is the size of the star around a bright glint, from 0 to 1.
	Flare float32 `json:"flare"`
	// ToneMap rolls highlights off, in place of clipping them.
	ToneMap bool `json:"tone_map"`

	TeamPrimary   materials.RGB `json:"team_primary"`
	TeamSecondary materials.RGB `json:"team_secondary"`
	// Flicker is how deeply a torch's track modulates baked light, 0 to 1.
	Flicker float32    `json:"flicker"`
	Plane   BlendPlane `json:"plane"`
	// Detail is a stack's own detail texture, or nil for Patina's.
	Detail *layers.Picture `json:"detail,omitempty"`
}

// Backdrop is what lies behind the model. The zero value is the sky, blurred.
type Backdrop string

// The other backdrops.
const (
	SharpSky Backdrop = "sharp"
	// StudioPaper is a clean grey, whichever sky gives the light.
	StudioPaper Backdrop = "studio"
)

func (b Backdrop) String() string { return cmp.Or(string(b), "blurred") }

// Canopy is what stands between the sun and the model. The zero value is nothing.
type Canopy string

// The canopies.
const (
	Trees     Canopy = "trees"
	Buildings Canopy = "buildings"
)

func (c Canopy) String() string { return cmp.Or(string(c), "none") }

// DetailTexture has the fine grain in RGB, and the blotches of wear in alpha. Callers must not change it.
func (s *Stage) DetailTexture() *textures.Bytes {
	if s.Detail == nil {
		return noise.Detail()
	}
	return textures.Convert[uint8](s.Detail.Image)
}

// FieldOfView is the lens's, from top to bottom, in degrees.
func (s *Stage) FieldOfView() float32 {
	const halfFrame = 12
	degrees := mgl32.RadToDeg(2 * float32(math.Atan(halfFrame/float64(cmp.Or(s.FocalLength, DefaultFocalLength)))))
	return mgl32.Round(degrees, 3)
}

// FloorUnder is the height of the floor, for a model with some bounds.
func (s *Stage) FloorUnder(bounds assets.Box) float32 {
	return bounds.Low.Y() + s.Buried*bounds.Size().Y()
}

// Sky is a made sky or the artist's own.
type Sky struct {
	// Name is a made sky's, or the base name of the artist's file.
	Name string `json:"name"`
	// Files are the artist's: one panorama or cubemap, or five or six faces.
	// The slice is replaced, never edited in place.
	Files []*layers.Picture `json:"files,omitempty"`
	// Turn rotates the sky and its sun together about the vertical, in degrees.
	Turn float32 `json:"turn"`
	// FlatGround puts the stage's ground colour in place of the ground in the artist's files.
	FlatGround bool `json:"flat_ground,omitzero"`
}

// Sun is the one light. Choosing a sky sets it to that sky's own.
type Sun struct {
	// Azimuth runs from +Z toward +X, before the sky's Turn. Angles are in degrees.
	Azimuth   float32       `json:"azimuth"`
	Elevation float32       `json:"elevation"`
	Diameter  float32       `json:"diameter"`
	Color     materials.RGB `json:"color"`
	// Strength multiplies Color. At 1 a white surface that faces the sun shows Color.
	Strength float32 `json:"strength"`
}

// BlendPlane blends a second material in below a plane: rust, mud, wet or snow.
type BlendPlane struct {
	On bool `json:"on"`
	materials.Plane
	// Wet darkens and polishes whatever is below the plane, in place of showing a second material.
	Wet bool `json:"wet,omitzero"`
	// Material indexes the document's materials.
	Material int `json:"material"`
	// Noise roughens the edge. A flat source stands for the wear noise.
	Noise layers.Source `json:"noise,omitzero"`
	// Glow is a picture of the second material's emission, on its own UVs, if it has any.
	Glow layers.Source `json:"glow,omitzero"`
}

// Covers reports whether a second material shows below the plane.
func (p BlendPlane) Covers() bool { return p.On && !p.Wet }

// Glows reports whether that material gives off light.
func (p BlendPlane) Glows() bool {
	return p.Covers() && p.Glow.Picture != nil && p.Glow.Picture.Image != nil
}

// GlowTexels returns the glow of the material below the plane, or nil. The caller must not change it.
func (p BlendPlane) GlowTexels() *textures.Bytes {
	if !p.Glows() {
		return nil
	}
	return textures.Convert[uint8](p.Glow.Picture.Image)
}

// DefaultFocalLength sees 30° from top to bottom.
const DefaultFocalLength = 44.784611

// DefaultStage is a clear day.
func DefaultStage() Stage {
	return Stage{
		Sky:         Sky{Name: "noon"},
		Sun:         Sun{Azimuth: -35, Elevation: 42, Diameter: 0.53, Color: materials.RGB{1, 0.95, 0.86}, Strength: 1},
		GroundColor: materials.RGB{0.16, 0.15, 0.13},
		Ground:      true, Shadows: true, Bloom: 0.04, Flare: 0.5, ToneMap: true,
		FocalLength:   DefaultFocalLength,
		TeamPrimary:   materials.RGB{0.02, 0.11, 0.48},
		TeamSecondary: materials.RGB{0.75, 0.52, 0.06},
		Plane:         BlendPlane{Plane: materials.Plane{Normal: mgl32.Vec3{0, 1, 0}, Size: 4}},
	}
}
