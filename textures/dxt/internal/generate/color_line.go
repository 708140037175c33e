package main

type lineFit struct {
	firstRow        pairs // Σvv and −Σuv
	perFirst, perVX floats
	slope           words
}

const stiffnessBits = 6

func newLineFit(uu, uv, vv words) lineFit {
	one := word(1)
	uu = uu.left(stiffnessBits).add(one)
	uv = uv.left(stiffnessBits).sub(one)
	vv = vv.left(stiffnessBits).add(one)
	const unit = 16 * 3 << stiffnessBits
	f := lineFit{firstRow: pair(vv, word(0).sub(uv))}
	f.perFirst = float(unit).div(pair(uu, uv).dot(f.firstRow).float())
	f.perVX = float(unit).div(vv.widenUnsigned().float())
	f.slope = uv.widen().float().mul(f.perVX).mul(float(4096.0 / unit)).round()
	return f
}

func (f lineFit) first(ux, vx words) words {
	return pair(ux, vx).dot(f.firstRow).float().mul(f.perFirst).round()
}

// second is in two parts, so that a loop over a does the first only once.
func (f lineFit) second(vx words) func(a words) words {
	atZero := vx.widenUnsigned().float().mul(f.perVX).round()
	return func(a words) words { return atZero.sub(a.left(7).scale(f.slope)) }
}

func nearestLevel(sixteenths words, c int) words {
	toLevels := [3]int{249, 506, 249} // 31, 63 and 31 over 16·255, with 15 bits of fraction
	return sixteenths.scale(word(toLevels[c]))
}
