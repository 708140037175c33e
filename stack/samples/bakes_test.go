package samples

import (
	"flag"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math"
	"path/filepath"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/stack/bake"
	"patina/stack/safefile"
	"patina/textures"
)

var update = flag.Bool("update", false, "bake the shrine again")

var object = stack.SheetID{Set: materials.ObjectUV}

func bakeMap(t *testing.T, doc *stack.Document, name layers.Map, samples int) *textures.Bytes {
	options := bake.DefaultOptions()
	options.Samples, options.Distance = samples, 0.3 // further, and the roof would wear all that it shelters
	result, err := bake.Map(t.Context(), doc, object, name, options, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return textures.Convert[uint8](result.Image)
}

// flameOnPaper is the light of a point on the inside of the paper, which is 1 where it is nearest.
func flameOnPaper(model *assets.Model) *textures.Bytes {
	const side = 512
	layout := raster.New(model, []int{shapes.ShrinePaper}, int(materials.ObjectUV), side, side)
	img := textures.New[uint8](side, side)
	layout.Each(func(x, y int, p assets.Point) {
		cos := model.PositionAt(p).Sub(flame).Normalize().Dot(model.NormalAt(p))
		level := textures.Quantize[uint8](cos * cos * cos)
		*img.At(x, y) = [4]uint8{level, level, level, 255}
	})
	textures.Pad(img, layout.Coverage())
	return img
}

// encodeSmall writes a grey picture with one component, since the file is part of the program.
func encodeSmall(w io.Writer, img *textures.Bytes) error {
	colored := &image.NRGBA{Pix: img.Pix, Stride: 4 * img.Width, Rect: image.Rect(0, 0, img.Width, img.Height)}
	encoder := png.Encoder{CompressionLevel: png.BestCompression}
	for i := 0; i < len(img.Pix); i += 4 {
		if img.Pix[i] != img.Pix[i+1] {
			return encoder.Encode(w, colored)
		}
	}
	grey := image.NewGray(colored.Rect)
	draw.Draw(grey, grey.Rect, colored, image.Point{}, draw.Src)
	return encoder.Encode(w, grey)
}

func rebake(t *testing.T) {
	fresh := bakes{}
	keep := func(name string, img *textures.Bytes) {
		fresh[name] = &layers.Picture{Name: name, Image: img}
		if err := safefile.Write(filepath.Join("bakes", name), func(w io.Writer) error { return encodeSmall(w, img) }); err != nil {
			t.Fatal(err)
		}
	}
	bare := stack.New("", shapes.Shrine())
	keep(occlusionBake, bakeMap(t, bare, layers.OcclusionMap, 128))
	keep(partsBake, bakeMap(t, bare, layers.PartMap, 1))
	keep(flameBake, flameOnPaper(bare.Model))
	options := bake.DefaultOptions()
	options.Size = 512
	glow, err := bake.Glow(t.Context(), shrine(fresh), 0, options, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	keep(glowBake, textures.Convert[uint8](glow.Image))
}

func TestTheShrinesBakesAreCurrent(t *testing.T) {
	if *update {
		rebake(t)
		return
	}
	doc := Open("sample")
	if bake.Lacks(doc) {
		t.Error("the shrine would bake at start-up")
	}
	points := raster.Scatter(doc.Model, raster.AllParts(doc.Model), 2000)
	for name, limit := range map[layers.Map]float64{layers.OcclusionMap: 0.03, layers.PartMap: 0} {
		kept := textures.Convert[uint8](doc.Objects[0].Maps[name].Image)
		fresh := bakeMap(t, doc, name, 16)
		var difference float64
		for _, p := range points {
			uv := doc.Model.UVAt(p, int(materials.ObjectUV))
			difference += math.Abs(float64(kept.Bilinear(uv[0], uv[1], [2]bool{})[0] - fresh.Bilinear(uv[0], uv[1], [2]bool{})[0]))
		}
		difference /= float64(len(points))
		if difference > limit {
			t.Errorf("the kept %s map is off by %.4f: run go generate", name, difference)
		}
	}
}

// flame is where the shrine's light comes from.
var flame = mgl32.Vec3{0, 0.8, 0}
