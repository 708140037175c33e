// Package mdl reads Quake's alias models.
package mdl

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/textures"
)

// metresPerUnit makes the 56 units of the player's box a person's height.
const metresPerUnit = 1.0 / 32

// Model is a file's skins, and its mesh in the first frame.
type Model struct {
	Mesh          assets.Mesh
	Width, Height int
	Skins         []Skin
}

// Skin is one picture, or a timed group of them.
type Skin struct {
	// Frames hold a palette index for each texel, by rows from the top.
	Frames [][]byte
	// Ends gives the second at which each frame of a group ends, and is nil for a single picture.
	Ends []float32
}

type header struct {
	Magic                       [4]byte
	Version                     uint32
	Scale, Origin               mgl32.Vec3
	_                           [4]float32
	Skins, Width, Height        uint32
	Vertices, Triangles, Frames uint32
	_                           [3]uint32
}

// Is reports whether a file begins as a Quake model does.
func Is(data []byte) bool { return bytes.HasPrefix(data, []byte("IDPO")) }

// cursor gives nothing once it has run past the end.
type cursor struct {
	rest  []byte
	short bool
}

func (c *cursor) take(size int) []byte {
	if c.short || size > len(c.rest) {
		c.short = true
		return nil
	}
	taken := c.rest[:size]
	c.rest = c.rest[size:]
	return taken
}

func (c *cursor) word() int {
	b := c.take(4)
	if c.short {
		return 0
	}
	return int(binary.LittleEndian.Uint32(b))
}

// list allocates only for what the file holds.
func list[T any](c *cursor, count int) []T {
	data := c.take(count * binary.Size(*new(T)))
	if c.short {
		return nil
	}
	values := make([]T, count)
	_, _ = binary.Decode(data, binary.LittleEndian, values)
	return values
}

// Parse reads a model. Its skins share data's bytes.
func Parse(data []byte) (*Model, error) {
	if !Is(data) {
		return nil, errors.New("it is not a Quake model")
	}
	c := &cursor{rest: data}
	headers := list[header](c, 1)
	if c.short {
		return nil, assets.ErrCutShort
	}
	h := &headers[0]
	m := &Model{Width: int(h.Width), Height: int(h.Height)}
	err := textures.CheckSize(m.Width, m.Height)
	switch {
	case h.Version != 6:
		return nil, fmt.Errorf("it is MDL version %d, and Patina reads version 6", h.Version)
	case err != nil:
		return nil, fmt.Errorf("its skin of %w", err)
	case h.Triangles > assets.MaxTriangles:
		return nil, assets.ErrTooManyTriangles
	case h.Frames == 0:
		return nil, errors.New("it has no frames")
	}
	for len(m.Skins) < int(h.Skins) && !c.short {
		m.Skins = append(m.Skins, c.skin(m.Width*m.Height))
	}
	if err := m.readMesh(c, h); err != nil {
		return nil, err
	}
	return m, nil
}

func (c *cursor) skin(size int) (skin Skin) {
	frames := 1
	if isGroup := c.word() != 0; isGroup {
		frames = c.word()
		skin.Ends = list[float32](c, frames)
		c.short = c.short || frames == 0
	}
	for len(skin.Frames) < frames && !c.short {
		skin.Frames = append(skin.Frames, c.take(size))
	}
	return skin
}

type skinVertex struct{ OnSeam, S, T int32 }

type triangle struct {
	FacesFront uint32
	Corners    [3]uint32
}

// firstFrame gives each vertex three bytes of position and one of normal.
func (c *cursor) firstFrame(vertices int) [][4]uint8 {
	const (
		boundsSize = 8
		nameSize   = 16
	)
	if isGroup := c.word() != 0; isGroup {
		c.take(boundsSize + 4*c.word())
	}
	c.take(boundsSize + nameSize)
	return list[[4]uint8](c, vertices)
}

func (m *Model) readMesh(c *cursor, h *header) error {
	onSkin := list[skinVertex](c, int(h.Vertices))
	triangles := list[triangle](c, int(h.Triangles))
	frame := c.firstFrame(int(h.Vertices))
	if c.short {
		return assets.ErrCutShort
	}
	var builder assets.Builder
	for _, t := range triangles {
		// Quake's front faces wind clockwise.
		for _, corner := range [...]uint32{t.Corners[0], t.Corners[2], t.Corners[1]} {
			if corner >= h.Vertices {
				return fmt.Errorf("a triangle uses vertex %d of %d", corner, h.Vertices)
			}
			at := onSkin[corner]
			if at.OnSeam != 0 && t.FacesFront == 0 {
				at.S += int32(m.Width / 2)
			}
			builder.Corner(assets.CornerKey{int32(corner), at.S}, func(v *assets.Vertex, _ *mgl32.Vec3) {
				// Quake's X is forward and Z is up.
				for ours, axis := range [...]int{1, 2, 0} {
					v.Position[ours] = (float32(frame[corner][axis])*h.Scale[axis] + h.Origin[axis]) * metresPerUnit
				}
				v.UV[0] = mgl32.Vec2{(float32(at.S) + 0.5) / float32(m.Width), (float32(at.T) + 0.5) / float32(m.Height)}
			})
		}
		if _, err := builder.EndFace(); err != nil {
			return err
		}
	}
	m.Mesh = builder.Mesh()
	m.Mesh.UVSets = 1
	m.Mesh.MakeNormals(180)
	return nil
}
