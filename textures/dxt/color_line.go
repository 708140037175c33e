package dxt

// lineFit solves for the endpoints a and b that, by least squares, best give
// texels whose ranks are known. With u = 3 − rank and v = rank, the equations
// for one channel x are
//
//	Σuu·a + Σuv·b = 3·Σux
//	Σuv·a + Σvv·b = 3·Σvx
//
// Results are in sixteenths of an 8-bit step.
type lineFit struct {
	uv, vv          int32
	perFirst, perVX float32
	slope           int32 // how far b moves back as a moves, in 4096ths
}

// stiffness scales the equations against a unit pull of a towards b, which
// keeps them solvable when all texels have one rank.
const stiffness = 64

func newLineFit(uu, uv, vv int32) lineFit {
	uu, uv, vv = stiffness*uu+1, stiffness*uv-1, stiffness*vv+1
	const unit = 16 * 3 * stiffness
	perVX := unit / float32(vv)
	return lineFit{uv, vv, unit / float32(uu*vv-uv*uv), perVX, round(float32(uv) * perVX * (4096.0 / unit))}
}

// first is the best a.
func (f *lineFit) first(ux, vx int32) int32 { return round(float32(ux*f.vv-vx*f.uv) * f.perFirst) }

// second is the best b once a has been rounded, which makes up for part of that rounding.
func (f *lineFit) second(vx, a int32) int32 {
	return round(float32(vx)*f.perVX) - scale(a<<7, f.slope)
}

// nearestLevel rounds sixteenths of an 8-bit step to a level of channel c.
func nearestLevel(sixteenths int32, c int) int32 {
	return scale(sixteenths, levelsPerSixteenth[c])
}

var levelsPerSixteenth = rgb{249, 506, 249} // 31/255 or 63/255, over 16, in 2¹⁵ths
