package stack

import (
	"fmt"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/sky"
	"patina/materials"
)

// keptSkies lets the artist flip between two skies, or undo, with no wait.
const keptSkies = 2

type cachedSky struct {
	Sky
	light func() (*sky.Light, error)
}

var skyCache struct {
	sync.Mutex
	recent []cachedSky
}

// Light returns the stage's prefiltered sky. It is the same pointer until
// another sky is chosen: the sun, the turn and the ground are not part of it.
func (s Stage) Light() (*sky.Light, error) { return s.Sky.cached()() }

func (s Sky) cached() func() (*sky.Light, error) {
	skyCache.Lock()
	defer skyCache.Unlock()
	entry := cachedSky{s, sync.OnceValues(s.prefilter)}
	recent := skyCache.recent
	same := func(c cachedSky) bool {
		return c.Name == s.Name && slices.Equal(c.Files, s.Files) && (c.FlatGround == s.FlatGround || s.Files == nil)
	}
	if i := slices.IndexFunc(recent, same); i >= 0 {
		entry = recent[i]
		recent = slices.Delete(recent, i, i+1)
	}
	skyCache.recent = append([]cachedSky{entry}, recent[:min(len(recent), keptSkies-1)]...)
	return entry.light
}

func (s Sky) prefilter() (*sky.Light, error) {
	if len(s.Files) == 0 {
		made, ok := sky.ByName(s.Name)
		if !ok {
			return nil, fmt.Errorf("there is no sky called %q", s.Name)
		}
		return made.Light(), nil
	}
	files := make([]sky.File, len(s.Files))
	for i, picture := range s.Files {
		files[i] = sky.File{Name: picture.Name, Data: picture.File, Image: picture.Image}
	}
	return sky.FromFiles(files, s.FlatGround)
}

// SetSky chooses a sky, with the sun and the exposure that suit it, and a made
// sky's ground. It is quick for a made sky, and for one that OpenSky returned.
func (s *Stage) SetSky(chosen Sky) error {
	if made, ok := sky.ByName(chosen.Name); ok && len(chosen.Files) == 0 {
		s.Sky = chosen
		s.Sun = sunOf(made.Sun)
		s.Exposure = 0
		s.GroundColor = materials.RGB(made.Ground)
		return nil
	}
	light, err := chosen.cached()()
	if err == nil {
		s.Sky = chosen
		s.Sun = sunOf(light.Sun)
		s.Exposure = light.Exposure
	}
	return err
}

func sunOf(own sky.Sun) Sun {
	sun := Sun{Azimuth: own.Azimuth, Elevation: own.Elevation, Diameter: own.Diameter, Color: materials.Grey(1)}
	sun.Strength = slices.Max(own.Light[:])
	if sun.Strength > 0 {
		sun.Color = materials.RGB(own.Light).Scale(1 / sun.Strength)
	}
	return sun
}

// SunDirection points toward the sun.
func (s Stage) SunDirection() mgl32.Vec3 {
	return sky.Direction(s.Sun.Azimuth+s.Sky.Turn, s.Sun.Elevation)
}

// SkyRotation takes a direction in the world to its direction in the cubemap.
func (s Stage) SkyRotation() mgl32.Mat3 { return mgl32.Rotate3DY(mgl32.DegToRad(-s.Sky.Turn)) }

// GroundLight is what the ground shows under the sun and the sky.
func (s Stage) GroundLight(light *sky.Light) (ground materials.RGB) {
	if light.OwnGround {
		return materials.RGB(light.Underfoot())
	}
	sun := s.Sun.Color.Scale(s.Sun.Strength * max(s.SunDirection().Y(), 0))
	for i, overhead := range light.Overhead() {
		ground[i] = s.GroundColor[i] * (sun[i] + overhead)
	}
	return ground
}
