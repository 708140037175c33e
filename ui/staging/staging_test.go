package staging

import (
	"io"
	"os"
	"path/filepath"
	"testing"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/safefile"
	"patina/textures"
	"patina/textures/dds"
	"patina/textures/imagefile"
	"patina/ui/shell/shelltest"
)

func TestYourOwnSkyLightsTheSceneAndExports(t *testing.T) {
	w := shelltest.Open(t, shelltest.PlainCube(t), Install)
	w.Picked = filepath.Join(t.TempDir(), "green.png")
	if err := safefile.Write(w.Picked, func(to io.Writer) error {
		return imagefile.EncodePNG(to, textures.Solid(64, 32, [4]uint8{0, 188, 0, 255}))
	}); err != nil {
		t.Fatal(err)
	}
	w.Click("Your own…")
	w.Settle()
	if w.Shell.View.Shown.Composite.Document.Stage.Sky.Name != "green.png" {
		t.Fatalf("the viewport has another sky; messages: %v", w.Shell.Messages.List)
	}

	w.Picked = filepath.Join(t.TempDir(), "sky.dds")
	w.Click("Export DDS…")
	w.Settle()
	data, _ := os.ReadFile(w.Picked)
	cube, err := dds.Parse(data)
	if err != nil || len(cube.Faces) != 6 || cube.Levels() < 4 {
		t.Fatalf("no cubemap with levels: %v; messages: %v", err, w.Shell.Messages.List)
	}
	const up = 2
	top := make([]textures.Color, 1)
	cube.Image(up, 0).ReadRow(top, cube.Width/2, cube.Height/2)
	if top[0][0] > 0.01 || top[0][1] < 0.45 || top[0][1] > 0.55 {
		t.Errorf("the top of the exported sky is %v", top[0])
	}
}

func TestFixingThePlanePaintsHalfOfTheCubeAndUndoes(t *testing.T) {
	w := shelltest.Open(t, shelltest.PlainCube(t), Install)
	w.Shell.Edit("Plane", func(d *stack.Document) {
		metal := stack.NewMaterial("Metal")
		metal.Fill(materials.MSpec, layers.Flat(1))
		d.PutBelowPlane(metal)
		d.Stage.Plane.Height = d.Model.Bounds().Centre().Y()
	})
	metallic := func() (share float32) {
		w.Settle()
		optics := w.Shell.TexturesOf(stack.SheetID{})[materials.OpticsMap].Join()
		for i := 0; i < len(optics.Pix); i += 4 {
			share += float32(optics.Pix[i]) / 255 / float32(optics.Width*optics.Height)
		}
		return share
	}
	w.Command("Fix the blend plane into the textures")
	if share := metallic(); share < 0.35 || share > 0.65 || w.Shell.Document().Stage.Plane.On {
		t.Fatalf("a share of %v is metal; messages: %v", share, w.Shell.Messages.List)
	}
	w.Shell.Go(1)
	if share := metallic(); share != 0 || !w.Shell.Document().Stage.Plane.On {
		t.Errorf("undo left a share of %v as metal, or the plane off", share)
	}
}
