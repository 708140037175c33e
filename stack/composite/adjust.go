package composite

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/materials/layers"
	"patina/textures"
	"patina/textures/vector"
)

// adjust fills over with an adjustment of under.
func (w *workspace) adjust(p *pass, kind materials.Kind, over, under value) {
	if p.blurred != nil {
		p.blurred(w, over)
	} else {
		for component := range over {
			*over[component] = *under[component]
		}
	}
	if kind == materials.Direction {
		w.adjustNormals(over, p.adjust.Levels.Invert)
		return
	}
	for _, component := range over {
		p.levels.apply(w.of(component))
	}
	if kind == materials.Color && (p.adjust.Hue != 0 || p.adjust.Saturation != 0) {
		w.recolour(over, p.adjust.Hue, 1+p.adjust.Saturation)
	}
}

// levelsCurve applies levels to a colour as it is displayed, like any paint program.
func levelsCurve(levels layers.Levels, kind materials.Kind) curve {
	if kind != materials.Color || levels == (layers.Levels{}) {
		return newCurve(levels.Apply)
	}
	return newCurve(func(v float32) float32 { return textures.ToLinear(levels.Apply(textures.ToSRGB(v))) })
}

// adjustNormals restores their length after a blur. Inverting turns bumps into dents.
func (w *workspace) adjustNormals(v value, invert bool) {
	w.unpack(v)
	if invert {
		vector.Stretch(w.of(v[0]), -1, 0)
		vector.Stretch(w.of(v[1]), -1, 0)
	}
	w.pack(v)
}

// recolour turns colours about the grey axis and scales their distance from it, keeping their luminance.
func (w *workspace) recolour(v value, degrees, saturation float32) {
	turn := mgl32.QuatRotate(degrees*math.Pi/180, mgl32.Vec3{1, 1, 1}.Normalize()).Mat4().Mat3()
	for i := range w.count {
		before := materials.RGB{v[0][i], v[1][i], v[2][i]}
		turned := materials.RGB(turn.Mul3x1(mgl32.Vec3(before)))
		grey, turnedGrey := before.Luminance(), turned.Luminance()
		for component, p := range v {
			p[i] = textures.Saturate(grey + (turned[component]-turnedGrey)*saturation)
		}
	}
}
