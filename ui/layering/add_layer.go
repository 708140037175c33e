package layering

import (
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials"
	"patina/materials/layers"
	"patina/materials/library"
	"patina/stack/paint"
	"patina/textures"
	"patina/textures/noise"
	"patina/ui/browser"
	"patina/ui/editor"
	"patina/ui/shell"
)

func (l *layering) onMaterial() bool { return l.Selection.Set == materials.MaterialUV }

// usual picks what a new layer starts with: one thing on a material, another on an object.
func usual[T any](l *layering, onMaterial, onObject T) T {
	if l.onMaterial() {
		return onMaterial
	}
	return onObject
}

func (l *layering) layerActions() []editor.Action {
	return []editor.Action{
		{Label: "New fill layer", Icon: icons.EditorFormatColorFill, Keys: []string{"Ctrl+Shift+N"}, Run: func() {
			l.add(layers.New("Fill", usual(l,
				// A plain paint, even over metal.
				layers.Channels{
					materials.Albedo: layers.FlatColor(materials.RGB{0.42, 0.07, 0.05}), materials.Smoothness: layers.Flat(0.6),
					materials.MSpec: layers.Flat(0), materials.Purity: layers.Flat(1),
				},
				layers.Channels{materials.Ageing: layers.Flat(1)})))
		}},
		{Label: "New image layer…", Icon: icons.ImagePhoto, Run: l.addImage},
		{Label: "New library layer…", Icon: icons.ImagePalette, Run: l.addLibraryMaterial},
		{Label: "New pattern layer", Icon: icons.ImageTexture, Run: func() {
			c := usual(l, materials.Albedo, materials.Ageing)
			source := l.patternOf("fractal")
			if c == materials.Albedo {
				source.Ramp = []layers.Value{{0.08, 0.05, 0.03}, {0.45, 0.33, 0.2}}
			}
			l.add(layers.New(kindOf(source.Pattern).Label, layers.Channels{c: source}))
		}},
		{Label: "New paint layer", Icon: icons.ImageBrush, Run: func() {
			l.add(layers.New("Paint", nil))
			l.selectBrush()
		}},
		{Label: "New folder", Icon: icons.FileFolder, Run: func() { l.insert("Add folder", []layers.Layer{layers.NewFolder("Folder")}) }},
		{Label: "Materials by colour ID…", Icon: icons.ImageColorLens, Run: l.assignByColour},
	}
}

// patternOf starts triplanar on an object, whose UVs are all seams.
func (l *layering) patternOf(kind string) layers.Source {
	return layers.Source{Pattern: noise.Pattern{Kind: kind}, Triplanar: !l.onMaterial()}
}

func (l *layering) adjustmentActions() []editor.Action {
	adjust := func(name string, icon []byte, by layers.Adjustment) editor.Action {
		return editor.Action{Label: "Adjust: " + name, Icon: icon, Run: func() {
			c := usual(l, materials.Albedo, materials.Ageing)
			if name == "Hue and saturation" {
				c = usual(l, c, materials.Emission)
			}
			layer := layers.New(name, layers.Channels{c: {}})
			layer.Adjust = &by
			l.add(layer)
		}}
	}
	return []editor.Action{
		adjust("Levels", icons.ImageTune, layers.Adjustment{}),
		adjust("Hue and saturation", icons.ImageTonality, layers.Adjustment{}),
		adjust("Blur", icons.ImageBlurOn, layers.Adjustment{Blur: 0.004}),
		adjust("Invert", icons.ActionInvertColors, layers.Adjustment{Levels: layers.Levels{Invert: true}}),
		{Label: "Add grain into Smoothness", Icon: icons.ImageGrain, Enabled: l.onMaterial,
			Run: func() { l.add(grainOf(l.layer(l.Document()))) }},
	}
}

// grainOf echoes a layer's colour map in Smoothness. With no such map it gives fingerprints, which only dull.
func grainOf(from *layers.Layer) layers.Layer {
	source := layers.Source{Pattern: noise.Pattern{Kind: "fingerprints"}, Ramp: []layers.Value{{0.5, 0.5, 0.5}, {}}}
	grain := layers.New("Grain in Smoothness", nil)
	grain.Blend, grain.Opacity = layers.Detail, 0.15
	if from != nil {
		if colour := from.Channels[materials.Albedo]; colour.IsTiled() {
			source = layers.Source{
				Picture: colour.Picture, Pattern: colour.Pattern,
				Tiling: colour.Tiling, Triplanar: colour.Triplanar, Levels: colour.Levels,
			}
			grain.Tiling, grain.Masks = from.Tiling, from.Masks
		}
	}
	grain.Set(materials.Smoothness, source)
	return grain
}

// add puts a layer above the selected one, and shows it.
func (l *layering) add(layer layers.Layer) {
	l.insert("Add "+strings.ToLower(layer.Name)+" layer", []layers.Layer{layer.Copy()})
}

func (l *layering) show(layer, mask int) {
	l.SelectLayer(l.Selection.Set, layer, mask)
	l.ShowPanel(shell.LayersPanel)
	l.showDetails()
}

// showDetails leaves the brush's panel in front while there is paint to go on with.
func (l *layering) showDetails() {
	layer := l.layer(l.Document())
	painted := paint.IsPaintLayer(*layer)
	if l.onMask() {
		painted = layer.Masks[l.Selection.Mask].Paint != nil
	}
	if !painted || !l.View.Tool().Paints {
		l.ShowPanel(shell.LayerPanel)
	}
}

func (l *layering) selectBrush() {
	if !l.View.Tool().Paints {
		l.RunAction(editor.BrushAction)
	}
}

func (l *layering) addImage() {
	l.Files.ChoosePicture("Choose the layer's image", func(p *layers.Picture) {
		name := strings.TrimSuffix(p.Name, filepath.Ext(p.Name))
		layer := layers.New(name, layers.Channels{usual(l, materials.Albedo, materials.Emission): {Picture: p}})
		if seeThrough(p.Image) {
			layer.Masks = []layers.Mask{layers.NewMask("Image's alpha", layers.Source{Picture: p, Component: layers.Alpha})}
		}
		l.add(layer)
	})
}

// seeThrough looks at some 128 rows, which is quick at any size.
func seeThrough(img textures.Image) bool {
	width, height := img.Size()
	row := make([]textures.Color, width)
	for y := 0; y < height; y += height/128 + 1 {
		img.ReadRow(row, 0, y)
		if slices.ContainsFunc(row, func(c textures.Color) bool { return c[3] < 0.99 }) {
			return true
		}
	}
	return false
}

func (l *layering) addLibraryMaterial() {
	browser.Choose(l.Shell, func(m *library.Material) {
		l.Selection.Set = materials.MaterialUV
		browser.AddLayer(l.Shell, m, func() { l.show(len(l.list())-1, editor.NoMask) })
	})
}
