package materials

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
)

// SlopeTurn takes the X and Y of a green-up normal from a texture that lies under the transform to the surface.
// Its transpose takes them back. It is the identity unless the texture is turned or mirrored.
func (t Transform) SlopeTurn() mgl32.Mat2 {
	m := t.Matrix()
	across, down := m.Col(0).Vec2().Normalize(), m.Col(1).Vec2().Normalize()
	// Green points up the picture and V points down it, hence the signs.
	turn := mgl32.Mat2{across[0], -down[0], -across[1], down[1]}
	if !(turn.Trace() < 2-1e-6) {
		return mgl32.Ident2()
	}
	return turn
}

// TurnSlopes changes a normal map in place.
func TurnSlopes(normals *textures.Bytes, turn mgl32.Mat2) {
	if turn == mgl32.Ident2() {
		return
	}
	textures.Parallel(normals.Height, func(y int) {
		for texel := normals.Row(y); len(texel) >= 4; texel = texel[4:] {
			n := textures.NormalAt(texel)
			n.X, n.Y = turn.Mul2x1(mgl32.Vec2{n.X, n.Y}).Elem()
			textures.SetNormal(texel, n)
		}
	})
}
