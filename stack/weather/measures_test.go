package weather_test

import (
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/raster"
	"patina/materials"
	"patina/stack/bake"
	"patina/stack/importers"
)

// These are the measures by which the design's prototype was judged, when dead. The limits are its values.

var corpusModels = map[string]string{
	"helmet": "files/meshes/gltf/DamagedHelmet.glb",
	"truck":  "files/meshes/gltf/CesiumMilkTruck.glb",
	"house":  "files/meshes/0ad-aristeia/art/actors/structures/egyptian/house.xml",
	"chair":  "files/meshes/gltf/plastic_monobloc_chair_01/plastic_monobloc_chair_01_1k.gltf",
	"wall":   "reference/weathering/wall.glb",
}

func TestThePrototypesMeasuresAreMet(t *testing.T) {
	corpus := os.Getenv("PATINA_CORPUS")
	if corpus == "" {
		t.Skip("PATINA_CORPUS is not set")
	}
	atLeast := func(name string, got, limit float32) {
		t.Logf("%s: %.3g (the prototype has %g)", name, got, limit)
		if !(got >= limit) {
			t.Errorf("%s is %.3g, under %g", name, got, limit)
		}
	}
	var means []mgl32.Vec3
	var correlation, commonest float32
	for name, path := range corpusModels {
		doc, _, err := importers.Open(t.Context(), filepath.Join(corpus, path))
		if err != nil {
			t.Fatal(err)
		}
		w := weatherOf(t, must(bake.Missing(t.Context(), doc, nil, nil)))
		mean, share := w.colorSpread()
		means = append(means, mean)
		commonest += share / float32(len(corpusModels))
		switch name {
		case "helmet", "truck", "house":
			correlation += w.detailKept() / 3
		case "wall":
			streaks, underSill, belowBolt := w.wallMeasures()
			atLeast("the wall's horizontal over its vertical gradient", streaks, 2.09)
			atLeast("the darkening under the sill over that beside it", underSill, 2.09)
			atLeast("a* below the bolt less that above it", belowBolt, 8.2)
		}
	}
	atLeast("the correlation of fine detail with peak", correlation, 0.52)
	atLeast("the share of texels outside the four commonest colours", 1-commonest, 1-0.26)
	var apart float32
	for i, a := range means {
		for _, b := range means[:i] {
			apart += a.Sub(b).Len() / float32(len(means)*(len(means)-1)/2)
		}
	}
	atLeast("the mean ΔE between models", apart, 12.7)
}

// colorSpread is the model's mean colour, and its share in the four commonest bins of 5 units of L*a*b*.
func (w *weatheredModel) colorSpread() (mean mgl32.Vec3, commonest float32) {
	points := raster.Scatter(w.Document.Model, w.Document.BakedParts(), 20_000)
	bins := map[[3]int]int{}
	for _, p := range points {
		color := lab(w.seenAt(p, w.Document.Conditions.Dead, 0))
		mean = mean.Add(color.Mul(1 / float32(len(points))))
		bins[[3]int{int(color[0]/5 + 100), int(color[1]/5 + 100), int(color[2]/5 + 100)}]++
	}
	counts := slices.Sorted(maps.Values(bins))
	for _, count := range counts[max(len(counts)-4, 0):] {
		commonest += float32(count) / float32(len(points))
	}
	return mean, commonest
}

// detailSide is the side of the pictures in which detail is measured.
const detailSide = 1024

// detailKept is the correlation, between peak and dead, of log-luminance from 0.7 to 3 texels of 1024.
func (w *weatheredModel) detailKept() float32 {
	doc := w.Document
	logs := [2][]float32{make([]float32, detailSide*detailSide), make([]float32, detailSide*detailSide)}
	covered := make([]float32, detailSide*detailSide)
	raster.New(doc.Model, doc.BakedParts(), int(materials.ObjectUV), detailSide, detailSide).Each(func(x, y int, p assets.Point) {
		covered[y*detailSide+x] = 1
		for i, c := range []materials.Condition{doc.Conditions.Peak, doc.Conditions.Dead} {
			logs[i][y*detailSide+x] = float32(math.Log(float64(w.seenAt(p, c, 0).Luminance()) + 0.01))
		}
	})
	fineCover, broadCover := gaussian(covered, 0.7), gaussian(covered, 3)
	for i, picture := range logs {
		fine, broad := gaussian(picture, 0.7), gaussian(picture, 3)
		for k := range picture {
			logs[i][k] = covered[k] * (fine[k]/(fineCover[k]+1e-9) - broad[k]/(broadCover[k]+1e-9))
		}
	}
	var both, peak, dead float64
	for k, a := range logs[0] {
		b := logs[1][k]
		both += float64(a * b)
		peak += float64(a * a)
		dead += float64(b * b)
	}
	return float32(both / math.Sqrt(peak*dead))
}

func gaussian(picture []float32, deviation float64) []float32 {
	radius := int(2.5*deviation) + 1
	for _, stride := range []int{1, detailSide} {
		out := make([]float32, len(picture))
		for k := -radius; k <= radius; k++ {
			weight := float32(math.Exp(-float64(k*k) / (2 * deviation * deviation)))
			for i := radius * stride; i < len(picture)-radius*stride; i++ {
				out[i] += weight * picture[i+k*stride]
			}
		}
		picture = out
	}
	return picture
}

// wallMeasures looks at the wall's plaster from the front.
func (w *weatheredModel) wallMeasures() (streaks, underSill, belowBolt float32) {
	doc := w.Document
	boundsOf := func(material string) assets.Box {
		bounds := assets.EmptyBox
		for part := range doc.Parts {
			for _, v := range doc.Model.Parts[part].Vertices {
				if doc.MaterialOn(part).Name == material {
					bounds.Add(v.Position)
				}
			}
		}
		return bounds
	}
	wall, window, bolt := boundsOf("plaster"), boundsOf("wood"), boundsOf("iron")
	dead := func(p assets.Point) mgl32.Vec3 { return lab(w.seenAt(p, doc.Conditions.Dead, 0)) }

	const cell = 0.02
	lightness := func(x, y float32) (mean float32, isPlaster bool) {
		for i := range 9 {
			p, found := w.front(x+float32(i%3)*cell/3, y+float32(i/3)*cell/3)
			if !found || doc.MaterialOn(int(p.Part)).Name != "plaster" {
				return 0, false
			}
			mean += dead(p)[0] / 9
		}
		return mean, true
	}
	var across, down float32
	for y := wall.Low.Y(); y < wall.High.Y(); y += cell {
		for x := wall.Low.X(); x < wall.High.X(); x += cell {
			here, a := lightness(x, y)
			right, b := lightness(x+cell, y)
			above, c := lightness(x, y+cell)
			if a && b && c {
				across += mgl32.Abs(right - here)
				down += mgl32.Abs(above - here)
			}
		}
	}

	darkening := func(p assets.Point) float32 { return lab(w.seenAt(p, doc.Conditions.Peak, 0))[0] - dead(p)[0] }
	sill, width := boundsOf("stone").Low.Y(), window.Size().X()
	under := w.meanOver(window.Low.X(), sill-0.4, window.High.X(), sill, darkening)
	beside := w.meanOver(window.High.X()+0.2, sill-0.4, window.High.X()+0.2+width, sill, darkening)

	redness := func(bottom, top float32) float32 {
		return w.meanOver(bolt.Centre().X()-0.03, bottom, bolt.Centre().X()+0.03, top, func(p assets.Point) float32 { return dead(p)[1] })
	}
	return across / down, under / beside, redness(bolt.Low.Y()-0.3, bolt.Low.Y()) - redness(bolt.High.Y(), bolt.High.Y()+0.3)
}
