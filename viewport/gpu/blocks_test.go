package gpu

import (
	"image"
	"math/rand/v2"
	"runtime"
	"testing"

	"patina/textures"
	"patina/textures/dxt"
)

// fetched returns a level's texels as a shader reads them.
func fetched(d *Device, texture *Texture, level int) []float32 {
	size := texture.LevelSize(level)
	target := d.NewTarget(size, Floats)
	target.Use()
	State{}.Set()
	d.NewProgram("fetch", `#version 330 core
layout(location = 0) in vec2 corner;
void main() { gl_Position = vec4(corner, 0, 1); }`, `#version 330 core
uniform sampler2D blocks; uniform int level; out vec4 pixel;
void main() { pixel = texelFetch(blocks, ivec2(gl_FragCoord.xy), level); }`,
	).Use(Uniforms{"blocks": texture.Filtered(Trilinear), "level": level})
	NewMesh(d, [][2]float32{{-1, -1}, {3, -1}, {-1, 3}}, []uint32{0, 1, 2}, 2).Draw()
	texels := make([]float32, 4*size.X*size.Y)
	Read(target, texels)
	return texels
}

func TestOpenGLDecodesOurBlocksAsWeDo(t *testing.T) {
	runtime.LockOSThread()
	d, err := Open(DefaultOptions())
	if err != nil {
		t.Skip(err)
	}
	defer d.Close()
	if formats := d.BlockFormats(); !formats[dxt.DXT5] || !formats[dxt.BC7] {
		t.Skip(d.Name, "lacks DXT or BC7")
	}
	for _, c := range []struct {
		format     dxt.Format
		srgb       bool
		components int
	}{
		{dxt.DXT1, false, 4}, {dxt.DXT3, false, 4}, {dxt.DXT5, false, 4}, {dxt.DXT5, true, 4},
		{dxt.DXT5nm, false, 4}, {dxt.BC4, false, 1}, {dxt.BC5, false, 2}, {dxt.BC7, false, 4}, {dxt.BC7, true, 4},
	} {
		texture := d.NewBlockTexture(c.format, c.srgb, image.Pt(150, 70), 8)
		worst := float32(0)
		for level := range texture.Levels {
			want := uploadNoise(t, texture, level, c.format)
			for i, v := range fetched(d, texture, level) {
				if c.srgb && i%4 != 3 {
					v = textures.ToSRGB(v)
				}
				miss := 255*v - float32(want.Pix[i])
				if i%4 < c.components {
					worst = max(worst, miss, -miss)
				}
			}
		}
		t.Logf("%s, %v, sRGB %v: at most %.2f levels apart", d.Name, c.format, c.srgb, worst)
		allowed := float32(allowedRounding)
		if c.format == dxt.BC7 && !c.srgb {
			allowed = 0.01 // the format leaves a decoder no choice
		}
		if err := d.Check(); err != nil || worst > allowed {
			t.Errorf("%v: %.2f levels apart, error %v", c.format, worst, err)
		}
	}
}

// allowedRounding covers our truncation, and decoders that take a third as a
// few 256ths, over the up to 128 levels that a block of the noise spans.
const allowedRounding = 3

// uploadNoise fills a level a tile at a time, and returns what we decode it to.
func uploadNoise(t *testing.T, texture *Texture, level int, f dxt.Format) *textures.Bytes {
	size := texture.LevelSize(level)
	rng := rand.New(rand.NewPCG(1, uint64(level)))
	src := textures.New[uint8](size.X, size.Y)
	grid := textures.Grid{Width: size.X, Height: size.Y}
	for i := range src.Pix {
		src.Pix[i] = uint8(i/4%size.X*128/size.X + rng.IntN(1<<(i/4/size.X/8%8)))
	}
	for i := range grid.Count() {
		texture.UploadBlocks(level, grid.Bounds(i), dxt.EncodeTile(src, grid.Bounds(i), dxt.Options{Format: f, Quality: dxt.Best}))
	}
	blocks, err := dxt.Encode(t.Context(), src, dxt.Options{Format: f, Quality: dxt.Best}, nil)
	if err != nil {
		t.Fatal(err)
	}
	return dxt.Decode(blocks, size.X, size.Y, f)
}
