//go:build peers

#include <cstring>
#include <squish.h>
#define STB_DXT_STATIC
#define STB_DXT_IMPLEMENTATION
#include <stb/stb_dxt.h>

typedef unsigned char byte;

template <typename Encode>
static void eachBlock(const byte *pix, int width, int height, byte *out, Encode encode) {
	for (int y = 0; y < height; y += 4) {
		for (int x = 0; x < width; x += 4, out += 8) {
			byte block[64];
			for (int row = 0; row < 4; row++) {
				std::memcpy(block + 16 * row, pix + 4 * ((y + row) * width + x), 16);
			}
			encode(block, out);
		}
	}
}

extern "C" void stbColor(const byte *pix, int width, int height, byte *out) {
	eachBlock(pix, width, height, out, [](const byte *block, byte *out) {
		stb_compress_dxt_block(out, block, 0, STB_DXT_NORMAL);
	});
}

extern "C" void stbRed(const byte *pix, int width, int height, byte *out) {
	eachBlock(pix, width, height, out, [](const byte *block, byte *out) {
		byte red[16];
		for (int i = 0; i < 16; i++) red[i] = block[4 * i];
		stb_compress_bc4_block(out, red);
	});
}

// The colour half of DXT3 is DXT1 without its three-colour mode.
extern "C" void squishColor(const byte *pix, int width, int height, byte *out) {
	eachBlock(pix, width, height, out, [](const byte *block, byte *out) {
		byte both[16];
		squish::Compress(block, both, squish::kDxt3 | squish::kColourClusterFit);
		std::memcpy(out, both + 8, 8);
	});
}
