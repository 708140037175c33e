package assets

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// ZUp turns a model that stands along +Z to stand along +Y.
var ZUp = mgl32.Mat4{1, 0, 0, 0, 0, 0, -1, 0, 0, 1, 0, 0, 0, 0, 0, 1}

// Transform moves the mesh in place. A mirroring matrix leaves it facing outward.
func (m *Mesh) Transform(matrix mgl32.Mat4) {
	if matrix == mgl32.Ident4() {
		return
	}
	move := NewMove(matrix)
	InChunks(len(m.Vertices), func(first, end int) {
		for i := first; i < end; i++ {
			move.Apply(&m.Vertices[i])
		}
	})
	if move.Mirrors() {
		m.Rewind()
	}
}

// Rewind reverses the order of each triangle's corners.
func (m *Mesh) Rewind() {
	for i := 0; i < len(m.Indices); i += 3 {
		slices.Reverse(m.Indices[i+1 : i+3])
		if m.Colors != nil {
			slices.Reverse(m.Colors[i+1 : i+3])
		}
	}
}

// Move is an affine matrix made ready to move vertices.
type Move struct {
	linear, normal mgl32.Mat3
	offset         mgl32.Vec3
	hand           float32
}

// NewMove prepares a matrix.
func NewMove(matrix mgl32.Mat4) Move {
	x, y, z := matrix.Mat3().Cols()
	move := Move{linear: matrix.Mat3(), offset: matrix.Col(3).Vec3(), hand: 1}
	if Unit(x).Cross(Unit(y)).Dot(Unit(z)) < 0 {
		move.hand = -1
	}
	// The cofactors turn normals as the inverse transpose does, and exist at any scale.
	move.normal = mgl32.Mat3FromCols(y.Cross(z), z.Cross(x), x.Cross(y)).Mul(move.hand)
	return move
}

// Mirrors reports whether the move turns left into right.
func (m *Move) Mirrors() bool { return m.hand < 0 }

// Apply moves a vertex with its normal and tangents.
func (m *Move) Apply(v *Vertex) {
	v.Position = m.linear.Mul3x1(v.Position).Add(m.offset)
	if normal := Unit(m.normal.Mul3x1(v.Normal)); normal != (mgl32.Vec3{}) {
		v.Normal = normal
	}
	for set, tangent := range v.Tangent {
		if tangent[3] != 0 {
			v.Tangent[set] = Unit(m.linear.Mul3x1(tangent.Vec3())).Vec4(tangent[3] * m.hand)
		}
	}
}
