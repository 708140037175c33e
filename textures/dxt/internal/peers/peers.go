//go:build peers

// Package peers calls stb_dxt and libsquish, for the benchmark that runs
// beside them. It needs Debian's libstb-dev and libsquish-dev.
package peers

/*
#cgo CXXFLAGS: -O3 -march=native
#cgo LDFLAGS: -lsquish
void stbColor(const unsigned char *pix, int width, int height, unsigned char *out);
void stbRed(const unsigned char *pix, int width, int height, unsigned char *out);
void squishColor(const unsigned char *pix, int width, int height, unsigned char *out);
*/
import "C"

import "patina/textures"

// Each encodes an image of whole blocks on one thread, into 8 bytes a block.

// STBColor is stb_dxt's DXT1 at its normal setting.
func STBColor(dst []byte, src *textures.Bytes) {
	C.stbColor((*C.uchar)(&src.Pix[0]), C.int(src.Width), C.int(src.Height), (*C.uchar)(&dst[0]))
}

// STBRed is stb_dxt's BC4.
func STBRed(dst []byte, src *textures.Bytes) {
	C.stbRed((*C.uchar)(&src.Pix[0]), C.int(src.Width), C.int(src.Height), (*C.uchar)(&dst[0]))
}

// SquishColor is libsquish's cluster fit, with equal weights and four colours.
func SquishColor(dst []byte, src *textures.Bytes) {
	C.squishColor((*C.uchar)(&src.Pix[0]), C.int(src.Width), C.int(src.Height), (*C.uchar)(&dst[0]))
}
