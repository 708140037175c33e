package viewport

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	primitives "patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
	"patina/presets"
	"patina/stack"
	"patina/stack/composite"
	"patina/stack/export"
	"patina/textures"
	"patina/textures/dxt"
	"patina/textures/noise"
)

var weighed = []materials.Texture{materials.OpticsMap, materials.ZonesMap}

// BenchmarkSensitivity is where export's weights for optics and zones come
// from: the mean squared change in the picture, in thousandths, for a squared
// level of noise in each channel.
func BenchmarkSensitivity(b *testing.B) {
	const strength = 8
	changeInPictures(b, 1, func(t materials.Texture) (trials []trial) {
		for c, channel := range t.Channels()[:3] {
			trials = append(trials, trial{channel.String(), func(img *textures.Bytes) *textures.Bytes {
				rng := rand.New(rand.NewPCG(1, 1))
				for i := c; i < len(img.Pix); i += 4 {
					if v := img.Pix[i]; v < strength || v <= 255-strength && rng.IntN(2) == 0 {
						img.Pix[i] += strength
					} else {
						img.Pix[i] -= strength
					}
				}
				return img
			}})
		}
		return trials
	}, func(name string, squares []float64) {
		b.ReportMetric(1000*meanOf(squares)/(strength*strength), name)
	})
}

// BenchmarkWeights is the mean PSNR of the picture with one texture compressed,
// on other surfaces than the weights were taken from.
func BenchmarkWeights(b *testing.B) {
	changeInPictures(b, 2, func(t materials.Texture) []trial {
		weighted, _ := export.NewPlan(&stack.Composite{}, export.Options{}).Compression(stack.SheetID{}, t)
		through := func(o dxt.Options) func(*textures.Bytes) *textures.Bytes {
			return func(img *textures.Bytes) *textures.Bytes {
				blocks, err := dxt.Encode(b.Context(), img, o, nil)
				if err != nil {
					b.Fatal(err)
				}
				return dxt.Decode(blocks, img.Width, img.Height, o.Format)
			}
		}
		return []trial{
			{t.String() + "-uniform-dB", through(dxt.Options{Format: weighted.Format})}, {t.String() + "-weighted-dB", through(weighted)},
		}
	}, func(name string, squares []float64) {
		for i, square := range squares {
			squares[i] = 10 * math.Log10(255*255/square)
		}
		b.ReportMetric(meanOf(squares), name)
	})
}

func meanOf(values []float64) (mean float64) {
	for _, v := range values {
		mean += v / float64(len(values))
	}
	return mean
}

type trial struct {
	name  string
	spoil func(*textures.Bytes) *textures.Bytes
}

// changeInPictures reports each trial's mean squared error on each of some surfaces.
func changeInPictures(b *testing.B, seed uint64, trialsOn func(materials.Texture) []trial, report func(name string, squares []float64)) {
	const surfaces = 24
	_, draw := shippedRenderer(b)
	for b.Loop() {
		rng := rand.New(rand.NewPCG(seed, 0))
		squares := map[string][]float64{}
		for range surfaces {
			scene := patchwork(b, rng)
			want := draw(scene)
			for _, t := range weighed {
				for _, trial := range trialsOn(t) {
					squares[trial.name] = append(squares[trial.name], meanSquare(want, draw(spoiled(scene, t, trial))))
				}
			}
		}
		for name, list := range squares {
			report(name, list)
		}
	}
}

// patchwork is a ball in patches of three library materials, with every zone painted.
func patchwork(b *testing.B, rng *rand.Rand) Scene {
	solids := slices.DeleteFunc(
		slices.Clone(library.Builtins()), func(m *library.Material) bool { return m.Properties.Shader != materials.Solid },
	)
	patches := func() layers.Source {
		const suitMasks = 8
		return layers.Source{Pattern: noise.Pattern{Kind: noise.Kinds[rng.IntN(suitMasks)].Name, Seed: rng.IntN(100)}}
	}
	doc := stack.New("Patchwork", primitives.Sphere())
	doc.AssignEverywhere(solids[rng.IntN(len(solids))])
	for range 2 {
		doc.AddLibraryLayer(solids[rng.IntN(len(solids))], 0, layers.NewMask("Patches", patches()))
	}
	for _, c := range []materials.Channel{materials.Faction, materials.Ageing, materials.DetailMod} {
		doc.Objects[0].Fill(c, patches())
	}
	for _, id := range doc.Sheets() {
		doc.Sheet(id).Resize(256)
	}
	c, err := composite.Of(b.Context(), doc)
	if err != nil {
		b.Fatal(err)
	}
	scene := NewScene(c, image.Pt(192, 192), *doc.Conditions.Of(presets.State(rng.IntN(int(presets.StateCount)))))
	scene.Camera = scene.Camera.Zoom(1.4)
	return scene
}

func spoiled(scene Scene, t materials.Texture, by trial) Scene {
	c := *scene.Composite
	c.Materials, c.Objects = slices.Clone(c.Materials), slices.Clone(c.Objects)
	sheet := c.Of(stack.SheetID{Set: t.UVSet()})
	sheet[t] = textures.Cut(by.spoil(sheet[t].Join()))
	scene.Composite = &c
	return scene
}

func meanSquare(a, b *image.RGBA) (mean float64) {
	for i, v := range a.Pix {
		miss := float64(v) - float64(b.Pix[i])
		mean += miss * miss / float64(len(a.Pix)/4*3)
	}
	return mean
}
