package imagefile

import (
	"bytes"
	"image"
	"image/jpeg"
	"image/png"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"patina/textures"
)

func TestMetadataGoesAndTheTexelsStay(t *testing.T) {
	noise := image.NewNRGBA(image.Rect(0, 0, 40, 24))
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	var asPNG, asJPEG bytes.Buffer
	if png.Encode(&asPNG, noise) != nil || jpeg.Encode(&asJPEG, noise, nil) != nil {
		t.Fatal("the pictures cannot be made")
	}
	secret := []byte("SECRET")
	for name, file := range map[string][]byte{
		"png":  slices.Concat(asPNG.Bytes()[:33], pngChunk("tEXt", secret), asPNG.Bytes()[33:], secret),
		"jpeg": slices.Concat(asJPEG.Bytes()[:2], []byte("\xff\xe1\x00\x08SECRET\xff\xfe\x00\x08SECRET"), asJPEG.Bytes()[2:], secret),
		"hdr":  []byte("#?RADIANCE\n# SECRET\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x20\x81"),
	} {
		bare := WithoutMetadata(file)
		want, _ := Decode(name, file)
		got, err := Decode(name, bare)
		if err != nil || bytes.Contains(bare, secret) || !reflect.DeepEqual(got, want) {
			t.Errorf("%s: the secret is there: %v; the error: %v", name, bytes.Contains(bare, secret), err)
		}
		for cut := range file {
			WithoutMetadata(file[:cut])
		}
	}
	exr := []byte("v/1\x01\x02\x00\x00\x00owner\x00string\x00\x06\x00\x00\x00SECRET\x00rest")
	if bare := WithoutMetadata(exr); len(bare) != len(exr) || bytes.Contains(bare, secret) {
		t.Errorf("the EXR became %q", bare)
	}
}

func TestFloatsAreFinite(t *testing.T) {
	img := textures.Solid(1, 1, [4]float32{float32(math.NaN()), float32(math.Inf(1)), 1e9, 1})
	dropBadNumbers(img)
	if got := *img.At(0, 0); got != [4]float32{0, 65504, 1e9, 1} {
		t.Errorf("got %v", got)
	}
}
