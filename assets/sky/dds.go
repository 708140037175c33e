package sky

import (
	"io"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
	"patina/textures/cube"
	"patina/textures/dds"
)

// WriteDDS writes the prefiltered levels as a half-float cubemap, with the
// ground's light filled in. Like every cubemap file it is left-handed.
func (l *Light) WriteDDS(w io.Writer, ground mgl32.Vec3) error {
	const largestHalf = 65504
	chains := make([][]*textures.Floats, 6)
	for _, level := range l.Levels {
		whole := cube.Paint(level.Size, func(d mgl32.Vec3) textures.Color {
			c := level.Sample(mirrored(d))
			for i := range ground {
				c[i] = min(c[i]+c[3]*ground[i], largestHalf)
			}
			return textures.Color{c[0], c[1], c[2], 1}
		})
		for face, img := range whole.Faces {
			chains[face] = append(chains[face], img)
		}
	}
	return dds.HalfFloat(chains...).Write(w)
}

// cubemapFaces decodes the top level of a file, if it is a DDS cubemap.
func cubemapFaces(data []byte) (faces [6]textures.Image, ok bool) {
	texture, err := dds.Parse(data)
	if err != nil || len(texture.Faces) != len(faces) || texture.Width != texture.Height {
		return faces, false
	}
	for face := range faces {
		faces[face] = texture.Image(face, 0)
	}
	return faces, true
}
