package layers

import (
	"bytes"
	"image"
	"image/color"
	"image/jpeg"
	"math/rand/v2"
	"testing"

	"patina/textures"
	"patina/textures/imagefile"
)

func TestCodesAreFoundThroughSoftEdgesAndJPEG(t *testing.T) {
	painted := image.NewRGBA(image.Rect(0, 0, 256, 256))
	for y := range 256 {
		for x := range 256 {
			red := textures.Saturate(float32(160+y/8-x) / 2)
			c := color.RGBA{uint8(255 * red), uint8(200 * (1 - red)), 0, 255}
			if x < 40 && y < 40 {
				c = color.RGBA{20, 40, 230, 255}
			}
			painted.SetRGBA(x, y, c)
		}
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, painted, &jpeg.Options{Quality: 90}); err != nil {
		t.Fatal(err)
	}
	img, err := imagefile.Decode("ids.jpg", file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	codes := FindCodes(img)
	want := [][3]uint8{{255, 0, 0}, {0, 200, 0}, {20, 40, 230}}
	if len(codes) != len(want) {
		t.Fatalf("found %v", codes)
	}
	for i := range want {
		if !alike(codes[i].SRGB(), want[i]) {
			t.Errorf("code %d is %v, want %v", i, codes[i].SRGB(), want[i])
		}
	}
}

func TestAPhotographHasNoCodes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	img := textures.New[uint8](64, 64)
	for i := range img.Pix {
		img.Pix[i] = uint8(100 + rng.IntN(30))
	}
	if codes := FindCodes(img); codes != nil {
		t.Errorf("found %v", codes)
	}
}
