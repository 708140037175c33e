package sky

import (
	"errors"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/textures"
	"patina/textures/cube"
)

// An imported sky has faces of fullSize if its pictures are about that fine, and else of half that.
// The full size gives a mirror the format's highest Phong power, 65,536, and holds 130 MB.
const fullSize = 1024

func faceSize(source int) int {
	if source >= fullSize*3/4 {
		return fullSize
	}
	return fullSize / 2
}

// picture is the artist's sky, ready to read in any direction.
type picture struct {
	light func(mgl32.Vec3) color
	// size is that of the faces that it deserves.
	size int
	// lacksBottom marks a box of five faces.
	lacksBottom bool
}

// File is one of the artist's images.
type File struct {
	Name string
	// Data is the file as it was read. Only a DDS cubemap needs it.
	Data  []byte
	Image textures.Image
}

// FromFiles makes a sky from one panorama, cross or DDS cubemap, or five or six faces. Float images
// are linear light, and all others sRGB. With flatGround, what they show below the horizon is left out.
func FromFiles(files []File, flatGround bool) (*Light, error) {
	source, err := read(files)
	if err != nil {
		return nil, err
	}
	ownGround := !flatGround && !source.lacksBottom && showsGround(source.light)
	sharp := source.paint(ownGround)
	sun, found := extractSun(sharp)
	light := prefilter(sharp)
	if !found {
		_, unclipped := files[0].Image.(*textures.Floats)
		sun = light.guessSun(!unclipped)
	}
	light.OwnGround = ownGround
	light.Sharp = func() *cube.Map {
		again, _ := read(files) // they have been read once already
		sharp := again.paint(ownGround)
		extractSun(sharp)
		return sharp
	}
	light.Sun = sun
	light.Exposure = exposure(light.Overhead(), sun)
	return light, nil
}

func (p *picture) paint(ownGround bool) *cube.Map {
	if !ownGround {
		return cube.Paint(p.size, onFlatGround(p.light))
	}
	return cube.Paint(p.size, func(d mgl32.Vec3) textures.Color { return texelOf(p.light(d), 0) })
}

func read(files []File) (*picture, error) {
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
func fromPanorama(img textures.Image) *picture {
	width, _ := img.Size()
	size := faceSize(width / 4)
	panorama := linear(img, max(width/(4*size), 1))
	sample := func(d mgl32.Vec3) color {
		azimuth, elevation := Angles(d)
		return rgb(panorama.Bilinear(-azimuth/360, 0.5-elevation/180, [2]bool{true, false}))
	}
	// Pixels may be smaller than texels, so a sun one pixel wide could slip between samples.
	sun := brightestPixel(panorama)
	return &picture{size: size, light: func(d mgl32.Vec3) color {
		if d.Dot(sun) > cosFlare {
			return meanOverTexel(sample, d, size)
		}
		return sample(d)
	}}
}

func brightestPixel(panorama *textures.Floats) mgl32.Vec3 {
	brightest := 0
	for i := 0; i < len(panorama.Pix); i += 4 {
		if brightness(color(panorama.Pix[i:])) > brightness(color(panorama.Pix[brightest:])) {
			brightest = i
		}
	}
	x, y := brightest/4%panorama.Width, brightest/4/panorama.Width
	return Direction(-360*(float32(x)+0.5)/float32(panorama.Width), 90-180*(float32(y)+0.5)/float32(panorama.Height))
}

// meanOverTexel averages a grid of samples over the texel whose centre lies in a direction.
func meanOverTexel(sample func(mgl32.Vec3) color, d mgl32.Vec3, size int) (mean color) {
	const steps = 6
	major := 0
	for axis := range d {
		if mgl32.Abs(d[axis]) > mgl32.Abs(d[major]) {
			major = axis
		}
	}
	side := 2 * mgl32.Abs(d[major]) / float32(size)
	for i := range steps * steps {
		at := d
		at[(major+1)%3] += side * ((float32(i%steps)+0.5)/steps - 0.5)
		at[(major+2)%3] += side * ((float32(i/steps)+0.5)/steps - 0.5)
		mean = mean.Add(sample(at).Mul(1.0 / (steps * steps)))
	}
	return mean
}

// fromFaces reads faces in a cubemap's order. The bottom one may be nil, or a small stand-in.
func fromFaces(faces [6]textures.Image) *picture {
	side, _ := faces[0].Size()
	size := faceSize(side)
	shrink := (side + size - 1) / size
	source := &cube.Map{Size: side / shrink}
	for i, face := range faces {
		if face == nil {
			continue
		}
		if width, height := face.Size(); width == side && height == side {
			source.Faces[i] = linear(face, shrink)
		}
	}
	source = stitched(source)
	return &picture{
		size:        size,
		lacksBottom: source.Faces[bottom] == nil,
		light:       func(d mgl32.Vec3) color { return rgb(source.Sample(mirrored(d))) },
	}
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
