package sky

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
	"patina/textures/cube"
)

// importedSize gives a mirror the Phong power 16,384. Twice the size would hold 130 MB.
const importedSize = 512

// File is one of the artist's images.
type File struct {
	Name string
	// Data is the file as it was read. Only a DDS cubemap needs it.
	Data  []byte
	Image textures.Image
}

// FromFiles makes a sky from one panorama, cross or DDS cubemap, or five or six
// faces. Float images are linear light, and all others sRGB.
func FromFiles(files []File) (*Light, error) {
	sharp, err := project(files)
	if err != nil {
		return nil, err
	}
	sun, found := extractSun(sharp)
	light := prefilter(sharp)
	if !found {
		_, unclipped := files[0].Image.(*textures.Floats)
		sun = light.guessSun(!unclipped)
	}
	light.Sun = sun
	light.Exposure = exposure(light.Overhead(), sun)
	return light, nil
}

func project(files []File) (*cube.Map, error) {
	if len(files) == 0 {
		return nil, errors.New("a sky needs a panorama, a cubemap, or five or six faces")
	}
	if len(files) > 1 {
		faces, err := arrange(files)
		if err != nil {
			return nil, err
		}
		return fromFaces(faces), nil
	}
	file := files[0]
	if faces, ok := cubemapFaces(file.Data); ok {
		return fromFaces(faces), nil
	}
	if faces, ok := crossFaces(file.Image); ok {
		return fromFaces(faces), nil
	}
	if width, height := file.Image.Size(); width < height*3/2 || width > height*5/2 {
		return nil, fmt.Errorf("%s is %d×%d, but a sky is a panorama twice as wide as it is high, "+
			"a 4:3 cross, a DDS cubemap, or a set of faces", file.Name, width, height)
	}
	return fromPanorama(file.Image), nil
}

// fromPanorama reads an equirectangular image, whose middle lies toward −Z.
func fromPanorama(img textures.Image) *cube.Map {
	width, _ := img.Size()
	// With no pixel smaller than a texel, a sun one pixel wide cannot slip between samples.
	panorama := linear(img, (width+2*importedSize-1)/(2*importedSize))
	return paint(importedSize, func(d mgl32.Vec3) color {
		azimuth, elevation := Angles(d)
		return rgb(panorama.Bilinear(-azimuth/360, 0.5-elevation/180, [2]bool{true, false}))
	})
}

// fromFaces reads faces in a cubemap's order. The bottom one is never seen, and may be nil.
func fromFaces(faces [6]textures.Image) *cube.Map {
	side, _ := faces[0].Size()
	shrink := (side + importedSize - 1) / importedSize
	source := &cube.Map{Size: side / shrink}
	for i, face := range faces {
		if i != bottom {
			source.Faces[i] = linear(face, shrink)
		}
	}
	source = stitched(source)
	return paint(importedSize, func(d mgl32.Vec3) color { return rgb(source.Sample(mirrored(d))) })
}

// mirrored turns our right-handed space into the left-handed one of cubemap files, and back.
func mirrored(d mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{d[0], d[1], -d[2]} }

// linear decodes an image and averages squares of pixels.
func linear(img textures.Image, shrink int) *textures.Floats {
	width, height := img.Size()
	out := textures.New[float32](width/shrink, height/shrink)
	decode := decoder(img)
	share := 1 / float32(shrink*shrink)
	textures.Bands(out.Height, func(top, bottom int) {
		row := make([]textures.Color, out.Width*shrink)
		for y := top * shrink; y < bottom*shrink; y++ {
			img.ReadRow(row, 0, y)
			decode(row)
			for x := range out.Width {
				sum := out.At(x, y/shrink)
				for _, c := range row[x*shrink:][:shrink] {
					sum[0] += share * c[0]
					sum[1] += share * c[1]
					sum[2] += share * c[2]
				}
			}
		}
	})
	return out
}

// decoder returns what turns a row of img into linear light.
func decoder(img textures.Image) func([]textures.Color) {
	decode := textures.ToLinear
	switch img.(type) {
	case *textures.Bytes:
		decode = func(v float32) float32 { return textures.LinearOfByte[uint8(v*255+0.5)] }
	case *textures.Floats:
		decode = finite
	}
	return func(row []textures.Color) {
		for i, c := range row {
			row[i] = textures.Color{decode(c[0]), decode(c[1]), decode(c[2])}
		}
	}
}

// finite keeps the NaNs, negatives and infinities of real HDR files out of the blur.
func finite(v float32) float32 {
	if v > 0 {
		return min(v, 1e7)
	}
	return 0
}

// exposure brings a white surface, lit from above, to a little over white.
func exposure(overhead color, sun Sun) float32 {
	lit := brightness(overhead) + 0.7*brightness(sun.Light)
	if lit < 1e-6 {
		return 0
	}
	return float32(math.Round(10*math.Log2(1.1/float64(lit))) / 10)
}
