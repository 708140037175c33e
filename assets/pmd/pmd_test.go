package pmd

import (
	"encoding/binary"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets/internal/scenetest"
)

// triangle lies at z = 2 and faces −Z in the game's left-handed space.
func triangle() []byte {
	data, _ := binary.Append([]byte("PSMD"), binary.LittleEndian, []uint32{4, 0, 3, 2})
	for _, at := range [][2]float32{{0, 0}, {2, 0}, {0, 1}} {
		data, _ = binary.Append(data, binary.LittleEndian, []float32{at[0], at[1], 2, 0, 0, -1, 0.25, 0.25, 0.5, 1, 0, 0, 0, 0, 0})
	}
	data, _ = binary.Append(data, binary.LittleEndian, []uint16{1, 0, 0, 1, 2})
	return data
}

func TestTheMeshBecomesRightHanded(t *testing.T) {
	mesh := scenetest.Must(t)(Read(triangle())).Meshes[0]
	scenetest.Near(t, "facing", scenetest.Facing(t, mesh), mgl32.Vec3{0, 0, 1})
	v := mesh.Vertices[1]
	if mesh.UVSets != 2 || v.Position != (mgl32.Vec3{2, 0, -2}) || v.UV != [2]mgl32.Vec2{{0.25, 0.75}, {0.5, 0}} {
		t.Errorf("got %+v", v)
	}
}

func FuzzRead(f *testing.F) { scenetest.Fuzz(f, triangle(), Read) }
