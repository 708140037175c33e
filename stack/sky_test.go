package stack

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"patina/assets/sky"
	"patina/materials"
)

func TestTheDefaultStageIsItsSkysOwn(t *testing.T) {
	stage, want := DefaultStage(), DefaultStage()
	if err := stage.SetSky(want.Sky); err != nil || stage.Sun != want.Sun || stage.GroundColor != want.GroundColor {
		t.Errorf("choosing the default sky gives %+v, %v", stage, err)
	}
}

func TestOnlyANewSkyIsPrefilteredAgain(t *testing.T) {
	stage := DefaultStage()
	first, _ := stage.Light()
	stage.Sky.Turn = 70
	stage.Sun.Elevation = 10
	stage.GroundColor = materials.Grey(0.5)
	if again, _ := stage.Light(); again != first {
		t.Error("turning the sky made it again")
	}
	if want := sky.Direction(stage.Sun.Azimuth, 10); stage.SkyRotation().Mul3x1(stage.SunDirection()).Sub(want).Len() > 1e-5 {
		t.Error("the sun did not turn with its sky")
	}
	stage.Sky.Name = "night"
	if night, _ := stage.Light(); night.Overhead().Len() > first.Overhead().Len()/4 {
		t.Error("night is not dark")
	}
}

func TestAnExportedSkyOpensAgain(t *testing.T) {
	stage := DefaultStage()
	path := filepath.Join(t.TempDir(), "noon.dds")
	made, _ := stage.Light()
	if err := stage.ExportSky(path); err != nil {
		t.Fatal(err)
	}
	own, err := OpenSky(path)
	if err != nil || stage.SetSky(own) != nil {
		t.Fatal(err)
	}
	if read, _ := stage.Light(); read == made || read.Overhead().Sub(made.Overhead()).Len() > 0.01 {
		t.Errorf("a floor gets %v, and got %v", read.Overhead(), made.Overhead())
	}
	if _, err := OpenSky(path + "x"); err == nil || !strings.HasPrefix(err.Error(), path+"x: ") {
		t.Errorf("a missing sky: %v", err)
	}
}

func BenchmarkOpenSky(b *testing.B) {
	corpus := os.Getenv("PATINA_CORPUS")
	if corpus == "" {
		b.Skip("PATINA_CORPUS is not set")
	}
	for _, name := range []string{"venice_sunset_1k.hdr", "humus_cube"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := OpenSky(filepath.Join(corpus, "files", "skies", name)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
