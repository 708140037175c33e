package importing

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"

	"patina/ui/shell/shelltest"
)

// writeActor makes a 0 A.D. actor whose variants have one triangle and two.
func writeActor(t *testing.T) (path string) {
	mesh := func(triangles uint32) []byte {
		data := []byte("PSMD")
		for _, v := range []any{[]uint32{4, 0, 1, 2, 18: 0, 19: triangles}, make([]uint16, 3*triangles), []uint32{0, 0}} {
			data, _ = binary.Append(data, binary.LittleEndian, v)
		}
		return data
	}
	art := filepath.Join(t.TempDir(), "mod", "art")
	for name, data := range map[string][]byte{
		"meshes/small.pmd": mesh(1), "meshes/large.pmd": mesh(2),
		"actors/hut.xml": []byte(`<actor version="1"><group><variant name="Small"><mesh>small.pmd</mesh></variant>
			<variant name="Large"><mesh>large.pmd</mesh></variant></group></actor>`),
	} {
		file := filepath.Join(art, name)
		if os.MkdirAll(filepath.Dir(file), 0o700) != nil || os.WriteFile(file, data, 0o600) != nil {
			t.Fatal("cannot write", file)
		}
	}
	return filepath.Join(art, "actors", "hut.xml")
}

func TestTheVariantDialogOpensEachInTurn(t *testing.T) {
	w := shelltest.Open(t, writeActor(t), Install)
	for i, variant := range []string{"Large", "Small"} {
		w.Command("Choose a variant or skin…")
		w.Settle()
		w.Click(variant)
		w.Settle()
		if w.Shell.Document().Model.Triangles() != 2-i {
			t.Fatalf("%s has %d triangles; messages: %v", variant, w.Shell.Document().Model.Triangles(), w.Shell.Messages.List)
		}
	}
}
