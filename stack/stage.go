package stack

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/materials/layers"
)

// Stage is the world around the model and how it is photographed.
type Stage struct {
	Sky Sky `json:"sky"`
	Sun Sun `json:"sun"`
	// GroundColor fills the sky below the horizon. It is an albedo, lit by the sun and sky.
	GroundColor materials.RGB `json:"ground_color"`
	// Ground shows a floor that catches the model's shadow.
	Ground  bool `json:"ground"`
	Shadows bool `json:"shadows"`
	// Obscurance turns on Scalable Ambient Obscurance.
	Obscurance bool `json:"obscurance"`

	// Exposure is in stops.
	Exposure float32 `json:"exposure"`
	Bloom    float32 `json:"bloom"`
	// ToneMap rolls highlights off, in place of clipping them.
	ToneMap bool `json:"tone_map"`

	TeamPrimary   materials.RGB `json:"team_primary"`
	TeamSecondary materials.RGB `json:"team_secondary"`
	// Flicker is how deeply a torch's track modulates baked light, 0 to 1.
	Flicker float32    `json:"flicker"`
	Plane   BlendPlane `json:"plane"`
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
	// Material indexes the document's materials.
	Material int `json:"material"`
	// Noise roughens the edge. A flat source stands for the wear noise.
	Noise layers.Source `json:"noise,omitzero"`
}

// DefaultStage is a clear day.
func DefaultStage() Stage {
	return Stage{
		Sky:         Sky{Name: "noon"},
		Sun:         Sun{Azimuth: -35, Elevation: 42, Diameter: 0.53, Color: materials.RGB{1, 0.95, 0.86}, Strength: 1},
		GroundColor: materials.RGB{0.16, 0.15, 0.13},
		Ground:      true, Shadows: true, Bloom: 0.04, ToneMap: true,
		TeamPrimary:   materials.RGB{0.02, 0.11, 0.48},
		TeamSecondary: materials.RGB{0.75, 0.52, 0.06},
		Plane:         BlendPlane{Plane: materials.Plane{Normal: mgl32.Vec3{0, 1, 0}, Size: 4}},
	}
}
