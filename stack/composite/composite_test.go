package composite

import (
	"bytes"
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"patina/assets"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
	"patina/textures"
	"patina/textures/noise"
)

func document(side int, list ...layers.Layer) *stack.Document {
	doc := stack.New("test", &assets.Model{Parts: make([]assets.Part, 1)})
	for _, id := range doc.Sheets() {
		s := doc.Sheet(id)
		s.Width = side
		s.Height = side
		s.Layers = append(s.Layers, layers.Clone(list)...)
	}
	return doc.WithFlatDecay()
}

func texture(t testing.TB, doc *stack.Document, which materials.Texture) *textures.Bytes {
	t.Helper()
	made, err := Of(context.Background(), doc)
	if err != nil {
		t.Fatal(err)
	}
	return made.OfPart(0, which).Join()
}

func only(c materials.Channel, source layers.Source) layers.Layer {
	return layers.New(c.String(), layers.Channels{c: source})
}

func picture[T textures.Sample](width, height int, texel func(x, y int) [4]T) *layers.Picture {
	img := textures.New[T](width, height)
	for y := range height {
		for x := range width {
			*img.At(x, y) = texel(x, y)
		}
	}
	return &layers.Picture{Image: img}
}

func randomPicture(seed uint64, width, height int) *layers.Picture {
	rng := rand.New(rand.NewPCG(seed, 0))
	return picture(width, height, func(_, _ int) [4]uint8 {
		bits := rng.Uint32()
		return [4]uint8{uint8(bits), uint8(bits >> 8), uint8(bits >> 16), uint8(bits >> 24)}
	})
}

func near(t *testing.T, what string, got, want, within float64) {
	t.Helper()
	if !(math.Abs(got-want) <= within) {
		t.Errorf("%s is %v, want %v ± %v", what, got, want, within)
	}
}

func TestUntouchedTexturesAreOneNeutralTexel(t *testing.T) {
	made, err := Of(context.Background(), document(256))
	if err != nil {
		t.Fatal(err)
	}
	want := map[materials.Texture][4]uint8{
		materials.FormsMap: {128, 128, 255, 255}, materials.LightMap: {0, 0, 0, 255}, materials.ZonesMap: {0, 0, 128, 255},
		materials.ColorMap: {255, 0, 0, 255}, materials.ReliefMap: {128, 128, 255, 255},
	}
	for which, texel := range want {
		if got := made.OfPart(0, which).Join().Pix; !bytes.Equal(got, texel[:]) {
			t.Errorf("%v is %v, want %v", which, got, texel)
		}
	}
}

func TestStoredTexturesPassThroughUnchanged(t *testing.T) {
	pic := randomPicture(1, 100, 100)
	base := layers.New("files", layers.Channels{})
	for c := range materials.TeamMasks {
		source := layers.Source{Picture: pic}
		if c.Info().Stored == 1 {
			source.Component = layers.Components[1+c.Info().First]
		} else if c == materials.Albedo {
			source.Encoding = layers.Stored
		}
		base.Channels[c] = source
	}
	// Paint elsewhere makes the albedo go to the colour seen and back.
	unpainted := only(materials.Albedo, layers.Source{Paint: layers.NewCanvas(100, 100)})
	for _, doc := range []*stack.Document{document(100, base), document(100, base, unpainted)} {
		for which := range materials.ColorMap {
			if !bytes.Equal(texture(t, doc, which).Pix, pic.Image.(*textures.Bytes).Pix) {
				t.Errorf("%v changed on its way through %d layers", which, len(doc.Materials[0].Layers))
			}
		}
	}
}

func TestLookupTablesAgreeWithTheLongWay(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 3))
	pic := randomPicture(3, 70, 70)
	for range 150 {
		c := materials.Channel(rng.IntN(int(materials.ChannelCount)))
		layer := only(c, layers.Source{
			Picture: pic, Component: layers.Components[rng.IntN(len(layers.Components))],
			Levels: layers.Levels{Gamma: float32(rng.IntN(3))}, Shift: layers.Value{float32(rng.IntN(2)) / 2},
			Encoding: oneOf(rng, layers.Plain, layers.Stored, layers.Roughness, layers.GreenDown),
		})
		masked := layer
		masked.Masks = []layers.Mask{layers.NewMask("", layers.Flat(1))}
		quick := texture(t, document(70, layer), c.Info().Texture)
		long := texture(t, document(70, masked), c.Info().Texture)
		for i := 0; i < len(quick.Pix); i++ {
			if difference := int(quick.Pix[i]) - int(long.Pix[i]); difference*difference > 1 {
				t.Fatalf("%v from %+v: byte %d is %d, want %d", c, layer.Channels[c], i, quick.Pix[i], long.Pix[i])
			}
		}
	}
}

func TestAlbedoShowsTheColourPickedUnderAnyCoat(t *testing.T) {
	for _, purity := range []float32{0, 0.5, 1} {
		grey := layers.FlatColor(materials.FromSRGB(118, 118, 118))
		doc := document(8, only(materials.Albedo, grey), only(materials.Purity, layers.Flat(purity)))
		stored := materials.Albedo.Info().Load(*texture(t, doc, materials.AlbedoMap).At(0, 0))
		swatch := materials.Swatch{Albedo: stored, Purity: purity, Gloss: 0.125}
		near(t, "the grey card", float64(swatch.Seen().SRGB()[0]), 118, 1)
	}
}

func TestBlendModes(t *testing.T) {
	want := map[layers.Blend]float64{
		layers.Cover: 0.8, layers.Multiply: 0.32, layers.Screen: 0.88, layers.Overlay: 0.64, layers.Add: 1,
		layers.Subtract: 0, layers.Darken: 0.4, layers.Lighten: 0.8, layers.Detail: 0.7,
	}
	for _, mode := range layers.Blends {
		over := only(materials.Faction, layers.Flat(0.8))
		over.Blend, over.Opacity = mode, 0.5
		over.Masks = []layers.Mask{layers.NewMask("", layers.Flat(0.8)), layers.NewMask("", layers.Flat(0.5))}
		got := texture(t, document(8, only(materials.Faction, layers.Flat(0.4)), over), materials.ZonesMap).Pix[0]
		near(t, "blend "+string(mode), float64(got), 255*(0.4+(want[mode]-0.4)*0.2), 0.51)
	}
}

func TestHiddenAndSoloedLayers(t *testing.T) {
	low, high := only(materials.Faction, layers.Flat(0.2)), only(materials.Faction, layers.Flat(1))
	hidden, soloed := high, low
	hidden.Hidden, soloed.Solo = true, true
	for name, doc := range map[string]*stack.Document{"hidden": document(8, low, hidden), "soloed": document(8, soloed, high)} {
		if got := texture(t, doc, materials.ZonesMap).Pix[0]; got != 51 {
			t.Errorf("%s: Faction is %d, want the lower layer's 51", name, got)
		}
	}
}

func TestShrinkingAveragesColourAsLight(t *testing.T) {
	checker := picture(64, 64, func(x, y int) [4]uint8 { v := uint8((x + y) % 2 * 255); return [4]uint8{v, v, v, 0} })
	layer := only(materials.Emission, layers.Source{Picture: checker})
	layer.Tiling = materials.Repeated(4)
	near(t, "a tiled checker", float64(texture(t, document(32, layer), materials.LightMap).At(5, 9)[0]), 188, 0)
}

func TestOxidesNeverMixIntoTheReservedCodes(t *testing.T) {
	film := only(materials.AgedColor, layers.Flat(1))
	film.Masks = []layers.Mask{layers.NewMask("", layers.Source{Picture: randomPicture(2, 32, 32)})}
	albedo := texture(t, document(32, only(materials.AgedColor, layers.Flat(0.5)), film), materials.AlbedoMap)
	seen := map[uint8]bool{}
	for i := 3; i < len(albedo.Pix); i += 4 {
		seen[albedo.Pix[i]] = true
	}
	if len(seen) != 2 || !seen[128] || !seen[255] {
		t.Errorf("AgedColor takes the values %v, want only 128 and 255", seen)
	}
}

func TestSliderMovesAMapsMeanAndKeepsItsDetail(t *testing.T) {
	for _, level := range []float32{0.15, 0.5, 0.9} {
		doc := document(64, only(materials.Smoothness, layers.Source{Pattern: noise.Pattern{Kind: "fractal"}}))
		sheet := &doc.Materials[0].Sheet
		layer := &sheet.Layers[1]
		layer.SetLevel(materials.Smoothness, materials.Grey(level), Mean(sheet, *layer, materials.Smoothness))
		optics := texture(t, doc, materials.OpticsMap)
		sum := 0.0
		distinct := map[uint8]bool{}
		for i := 3; i < len(optics.Pix); i += 4 {
			sum += float64(optics.Pix[i]) / 255 / (64 * 64)
			distinct[optics.Pix[i]] = true
		}
		near(t, "the mean", sum, float64(level), 0.005)
		mean := Mean(sheet, *layer, materials.Smoothness)
		near(t, "the slider", float64(layer.Level(materials.Smoothness, mean)[0]), float64(level), 1e-4)
		if len(distinct) < 20 {
			t.Errorf("at %v only %d levels of detail are left", level, len(distinct))
		}
	}
}

func TestAdjustments(t *testing.T) {
	adjusted := func(c materials.Channel, source layers.Source, by layers.Adjustment) *textures.Bytes {
		layer := only(c, layers.Source{})
		layer.Adjust = &by
		return texture(t, document(128, only(c, source), layer), c.Info().Texture)
	}
	inverted := adjusted(materials.Faction, layers.Flat(0.2), layers.Adjustment{Levels: layers.Levels{Invert: true}})
	near(t, "inverted", float64(inverted.Pix[0]), 204, 0)
	levelled := adjusted(materials.Faction, layers.Flat(0.3), layers.Adjustment{Levels: layers.Levels{Black: 0.2, White: 0.7}})
	near(t, "levelled", float64(levelled.Pix[0]), 51, 0)

	red := layers.FlatColor(materials.RGB{0.5, 0.1, 0.1})
	if grey := adjusted(materials.Emission, red, layers.Adjustment{Saturation: -1}).Pix; grey[0] != grey[1] || grey[1] != grey[2] {
		t.Errorf("desaturated red is %v", grey)
	}
	if green := adjusted(materials.Emission, red, layers.Adjustment{Hue: 120}).Pix; green[1] <= green[0] || green[0] != green[2] {
		t.Errorf("red turned by 120° is %v", green)
	}

	halves := picture(128, 128, func(x, _ int) [4]uint8 { return [4]uint8{uint8(x / 64 * 255)} })
	edge := layers.Source{Picture: halves, Component: layers.Red}
	for _, deviation := range []int{2, 16} {
		blurred := adjusted(materials.Faction, edge, layers.Adjustment{Blur: float32(deviation) / 128})
		within := 0.5 + 0.5*math.Erf((float64(deviation)+0.5)/float64(deviation)/math.Sqrt2)
		near(t, "one deviation past the edge", float64(blurred.At(64+deviation, 70)[0]), 255*within, 4)
	}
}

func TestColourIDEdgesNeverShowAThirdCode(t *testing.T) {
	codes := [][4]uint8{{255, 0, 0, 255}, {0, 255, 0, 255}, {128, 128, 0, 255}}
	ids := picture(16, 16, func(x, _ int) [4]uint8 {
		if x == 8 {
			return codes[2] // what a paint program leaves between red and green
		}
		return codes[x/8]
	})
	source := layers.Source{Picture: ids}
	for _, c := range codes {
		source.Codes = append(source.Codes, materials.FromSRGB(c[0], c[1], c[2]))
	}
	// The edge is only as wide as a texel, so it is told from the code by what is beside it.
	for code, want := range [][3]float64{{255, 128, 0}, {0, 128, 255}, {0, 0, 0}} {
		source.Code = code
		zones := texture(t, document(16, only(materials.Faction, source)), materials.ZonesMap)
		for i, x := range []int{7, 8, 9} {
			near(t, "the share of a code", float64(zones.At(x, 4)[0]), want[i], 1)
		}
	}
}

func TestLayersThatMeetAtAColourIDEdgeHideWhatIsUnderThem(t *testing.T) {
	ids := layers.Source{
		Picture: picture(16, 16, func(x, _ int) [4]uint8 { red := uint8(min(max(x-7, 0)*128, 255)); return [4]uint8{red, 255 - red} }),
		Codes:   []materials.RGB{{1, 0, 0}, {0, 1, 0}},
	}
	list := []layers.Layer{
		only(materials.Faction, layers.Flat(1)), only(materials.Faction, layers.Flat(0)), only(materials.Faction, layers.Flat(0)),
	}
	lower, upper := ids, ids
	lower.Beneath = []int{1}
	upper.Code = 1
	list[1].Masks, list[2].Masks = []layers.Mask{layers.NewMask("", lower)}, []layers.Mask{layers.NewMask("", upper)}
	near(t, "the layer under both", float64(texture(t, document(16, list...), materials.ZonesMap).At(8, 4)[0]), 0, 0)
}

func TestALayerWaitsForItsBakedMap(t *testing.T) {
	layer := only(materials.Faction, layers.Flat(1))
	layer.Masks = []layers.Mask{layers.NewMask("", layers.Source{Parts: []int{257}})}
	doc := document(2, layer)
	if got := texture(t, doc, materials.ZonesMap).Pix[0]; got != 0 {
		t.Errorf("with no part map Faction is %d", got)
	}
	ids := picture(2, 2, func(x, _ int) [4]uint8 { return [4]uint8{1, uint8(x)} })
	doc.Objects[0].Maps = map[layers.Map]*layers.Picture{layers.PartMap: ids}
	if zones := texture(t, doc, materials.ZonesMap); zones.At(0, 0)[0] != 0 || zones.At(1, 0)[0] != 255 {
		t.Errorf("parts 1 and 257 have Faction %d and %d", zones.At(0, 0)[0], zones.At(1, 0)[0])
	}
}
