package viewport

import (
	"patina/assets/sky"
	"patina/textures/cube"
	"patina/viewport/gpu"
)

// skyMaps are a sky's two cubemaps.
type skyMaps struct {
	light           *sky.Light
	levels, ambient *gpu.Texture
}

func (s *skyMaps) update(device *gpu.Device, light *sky.Light) {
	if light != s.light {
		s.levels.Free()
		s.ambient.Free()
		*s = skyMaps{light, uploadCube(device, light.Levels), uploadCube(device, light.Ambient)}
	}
}

func uploadCube(device *gpu.Device, chain cube.Chain) *gpu.Texture {
	t := device.NewCube(gpu.Halves, chain[0].Size, len(chain))
	for level, faces := range chain {
		for face, texels := range faces.Faces {
			gpu.Upload(t, face, level, texels.Pix)
		}
	}
	return t
}
