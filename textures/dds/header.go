package dds

import "patina/textures/dxt"

// Magic starts every DDS file.
const Magic = "DDS "

// header is Microsoft's DDS_HEADER, with the magic before it.
type header struct {
	Magic                                            [4]byte
	Size, Flags, Height, Width, Pitch, Depth, Levels uint32
	_                                                [11]uint32
	Pixels                                           pixelFormat
	Caps, Caps2                                      uint32
	_                                                [3]uint32
}

type pixelFormat struct {
	Size, Flags uint32
	FourCC      [4]byte
	Bits        uint32
	Masks       [4]uint32
}

// extension follows the header when the FourCC is DX10.
type extension struct{ Format, Dimension, Flags, ArraySize, Flags2 uint32 }

const (
	flagsRequired  = 0x1007 // caps, height, width and pixel format
	flagPitch      = 0x8
	flagLevels     = 0x20000
	flagLinearSize = 0x80000

	pixelsHaveAlpha = 0x1
	pixelsOnlyAlpha = 0x2
	pixelsFourCC    = 0x4
	pixelsRGB       = 0x40
	pixelsLuminance = 0x20000

	capsComplex = 0x8
	capsTexture = 0x1000
	capsMipmap  = 0x400000

	caps2Cubemap  = 0x200
	caps2AllFaces = 0xfc00
	caps2Volume   = 0x200000

	extensionCubemap = 0x4
	dimensionFlat    = 3
	dimensionVolume  = 4

	dxgiFirstBC6H = 94
	dxgiLastBC6H  = 96
	dxgiBC7       = 98
	dxgiBC7SRGB   = 99
)

// fourCCs names formats in the legacy header. The writer takes the first match.
// Those of one byte are Direct3D 9 format numbers.
var fourCCs = []struct {
	code   string
	format Format
}{
	{"DXT1", dxt.DXT1}, {"DXT3", dxt.DXT3}, {"DXT2", dxt.DXT3},
	{"DXT5", dxt.DXT5}, {"DXT5", dxt.DXT5nm}, {"DXT4", dxt.DXT5},
	{"ATI1", dxt.BC4}, {"BC4U", dxt.BC4}, {"BC4S", dxt.BC4Signed},
	{"ATI2", dxt.BC5}, {"BC5U", dxt.BC5}, {"BC5S", dxt.BC5Signed},
	{"\x24", rgba16},
	{"\x6f", floats(1, 16)}, {"\x70", floats(2, 16)}, {"\x71", rgba16f},
	{"\x72", floats(1, 32)}, {"\x73", floats(2, 32)}, {"\x74", floats(4, 32)},
}

// dxgiFormats is by DXGI_FORMAT. Typeless and sRGB variants store the same values.
var dxgiFormats = map[uint32]Format{
	2: floats(4, 32), 6: floats(3, 32), 16: floats(2, 32), 41: floats(1, 32),
	10: rgba16f, 34: floats(2, 16), 54: floats(1, 16),
	26: layout{bytes: 4, float: true, fields: [4]field{{0, 11}, {11, 11}, {22, 10}}},
	11: rgba16, 35: masked(4, 0xffff, 0xffff0000, 0, 0), 56: masked(2, 0xffff, 0, 0, 0),
	24: masked(4, 0x3ff, 0x3ff<<10, 0x3ff<<20, 3<<30),
	27: rgba8, 28: rgba8, 29: rgba8, 87: bgra8, 90: bgra8, 91: bgra8, 88: bgrx8, 92: bgrx8, 93: bgrx8,
	49: masked(2, 0xff, 0xff00, 0, 0), 61: masked(1, 0xff, 0, 0, 0), 65: masked(1, 0, 0, 0, 0xff),
	85: masked(2, 0xf800, 0x7e0, 0x1f, 0), 86: masked(2, 0x7c00, 0x3e0, 0x1f, 0x8000), 115: masked(2, 0xf00, 0xf0, 0xf, 0xf000),
	70: dxt.DXT1, 71: dxt.DXT1, 72: dxt.DXT1, 73: dxt.DXT3, 74: dxt.DXT3, 75: dxt.DXT3,
	76: dxt.DXT5, 77: dxt.DXT5, 78: dxt.DXT5, 79: dxt.BC4, 80: dxt.BC4, 81: dxt.BC4Signed,
	82: dxt.BC5, 83: dxt.BC5, 84: dxt.BC5Signed, 97: dxt.BC7, dxgiBC7: dxt.BC7, dxgiBC7SRGB: dxt.BC7,
}
