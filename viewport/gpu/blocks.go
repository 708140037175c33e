package gpu

import (
	"image"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"

	"patina/textures/dxt"
)

// The sRGB formats of EXT_texture_sRGB, which the bindings leave out.
const srgbDXT1, srgbDXT3, srgbDXT5 = 0x8c4c, 0x8c4e, 0x8c4f

// blockFormats has each format for plain data, and then for sRGB colour.
var blockFormats = map[dxt.Format][2]int32{
	dxt.DXT1:   {gl.COMPRESSED_RGB_S3TC_DXT1_EXT, srgbDXT1},
	dxt.DXT3:   {gl.COMPRESSED_RGBA_S3TC_DXT3_EXT, srgbDXT3},
	dxt.DXT5:   {gl.COMPRESSED_RGBA_S3TC_DXT5_EXT, srgbDXT5},
	dxt.DXT5nm: {gl.COMPRESSED_RGBA_S3TC_DXT5_EXT},
	dxt.BC4:    {gl.COMPRESSED_RED_RGTC1},
	dxt.BC5:    {gl.COMPRESSED_RG_RGTC2},
	dxt.BC7:    {gl.COMPRESSED_RGBA_BPTC_UNORM_ARB, gl.COMPRESSED_SRGB_ALPHA_BPTC_UNORM_ARB},
}

// BlockFormats says which formats the device samples. OpenGL 3.3 promises neither DXT nor BC7.
func (d *Device) BlockFormats() map[dxt.Format]bool {
	hasDXT := hasExtension("GL_EXT_texture_compression_s3tc")
	return map[dxt.Format]bool{
		dxt.DXT1: hasDXT, dxt.DXT3: hasDXT, dxt.DXT5: hasDXT,
		dxt.BC7: hasExtension("GL_ARB_texture_compression_bptc"),
	}
}

// NewBlockTexture makes a compressed texture whose blocks are not yet set.
func (d *Device) NewBlockTexture(f dxt.Format, srgb bool, size image.Point, levels int) *Texture {
	format := Bytes
	format.internal = blockFormats[f][0]
	if srgb {
		format.internal = blockFormats[f][1]
	}
	return d.NewTexture(format, size, levels)
}

// UploadBlocks fills part of a level. The area is of whole blocks, except at the level's edge.
func (t *Texture) UploadBlocks(level int, area image.Rectangle, blocks []byte) {
	t.edit()
	gl.CompressedTexSubImage2D(t.kind, int32(level), int32(area.Min.X), int32(area.Min.Y), int32(area.Dx()), int32(area.Dy()),
		uint32(t.format.internal), int32(len(blocks)), unsafe.Pointer(&blocks[0]))
	t.device.Stats.TextureUploads++
	t.device.Stats.UploadedTexels += area.Dx() * area.Dy()
}
