package quake

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"testing"

	"patina/materials"
	"patina/stack"
	"patina/ui/shell/shelltest"
)

func TestAClickDressesThePlayer(t *testing.T) {
	dir := t.TempDir()
	palette := make([]byte, 768)
	for i := range 256 {
		binary.LittleEndian.PutUint16(palette[3*i:], uint16(i%16*16+i/16<<12))
	}
	if err := os.WriteFile(filepath.Join(dir, "palette.lmp"), palette, 0o644); err != nil {
		t.Fatal(err)
	}
	w := shelltest.Open(t, "plane", Install)
	doc := w.Shell.Document().Clone()
	doc.Origin = filepath.Join(dir, "player.mdl")
	doc.Materials = []stack.Material{stack.NewMaterial("Skin 0"), stack.NewMaterial("Skin 1_0")}
	doc.MarkSkins()
	w.Shell.Replace(doc, "")
	w.Until("the colours", func() bool {
		_, ok := w.Lookup("Pants colour 13")
		return ok
	})
	w.Click("Shirt colour 0")
	w.Click("Pants colour 4")
	stage := w.Shell.Document().Stage
	if stage.TeamPrimary[1] != 0 || stage.TeamPrimary == (materials.RGB{}) || stage.TeamSecondary[1] == 0 {
		t.Errorf("the team colours are %v and %v", stage.TeamPrimary, stage.TeamSecondary)
	}
	w.Click("Skin")
	w.Click("Skin 1_0")
	if used := w.Shell.Document().Parts[0].Material; used != 1 {
		t.Errorf("the model uses material %d", used)
	}
}
