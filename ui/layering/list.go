package layering

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials"
	"patina/materials/layers"
	"patina/stack/paint"
	"patina/ui/editor"
	"patina/ui/kit"
)

const layerHeight = 40

func (l *layering) drawList(b kit.Box) {
	b = b.Inset(2*kit.Gap, 2*kit.Gap)
	if set := int(l.Selection.Set); b.Top(kit.Row).Segments([]string{"Material", "Object"}, &set) {
		l.SelectLayer(materials.UVSet(set), l.Selection.Layers[set], editor.NoMask)
	}
	b.Top(kit.Gap)
	l.drawTools(b.Top(kit.Row))
	sheet := l.Document().Sheet(l.sheetID())
	b.Top(kit.Row).Inset(kit.Gap, 0).Text(kit.Overline, strings.ToUpper(sheet.Name))
	b.Scroll("layers", func(list *kit.Box) {
		for i, layer := range slices.Backward(sheet.Layers) {
			l.drawLayer(list.Top(layerHeight), i, layer)
			for m, mask := range slices.Backward(layer.Masks) {
				l.drawMask(list.Top(kit.Row).Scope([2]int{i, m}), i, m, mask)
			}
			list.Top(2)
		}
	})
}

func (l *layering) drawTools(bar kit.Box) {
	menu := func(button kit.Button, actions []editor.Action) {
		if picked := bar.Left(bar.ButtonWidth(button)).MenuButton(button, l.MenuItems(actions)); picked >= 0 {
			actions[picked].Run()
		}
		bar.Left(kit.Gap)
	}
	menu(kit.Button{Label: "Layer", Icon: icons.ContentAdd, Tip: "Add a layer above the selected one"},
		slices.Concat(l.layerActions(), []editor.Action{{}}, l.adjustmentActions()))
	menu(kit.Button{Label: "Mask", Icon: icons.ContentAdd, Tip: "Limit where the selected layer shows"}, l.maskActions())
	const shown = 4
	for _, a := range slices.Backward(l.rowActions()[:shown]) {
		if bar.Width() >= kit.Row-2 {
			l.ActionButton(bar.Right(kit.Row-2), a, kit.Button{Flat: true})
		}
	}
}

// sense makes a row selectable, and gives it its menu, renaming and dragging.
func (l *layering) sense(b kit.Box, name string, layer, mask int) {
	in := b.Item(name, "", l.layerIndex() == layer && l.Selection.Mask == mask)
	if in.Pressed || in.Clicked && !in.Released || in.Context {
		l.SelectLayer(l.Selection.Set, layer, mask)
		l.ShowPanel(detailPanel)
	}
	if in.Double {
		l.rename()
	}
	// The row that was pressed keeps the pointer, while the selection travels.
	if in.Held && mask == editor.NoMask {
		travelled := kit.State[int](b, "dragged")
		if in.Pressed {
			*travelled = 0
		}
		rows := int(float32(b.Rect.Min.Y+b.Rect.Max.Y)/2-in.At.Y) / b.Px(layerHeight)
		if by := cmp.Compare(rows, *travelled); by != 0 && l.canMove(by) {
			l.move(by)
			*travelled += by
		}
	}
	actions := l.rowActions()
	if picked := b.ContextMenu(in, l.MenuItems(actions)); picked >= 0 {
		actions[picked].Run()
	}
}

func (l *layering) drawEye(b kit.Box, hidden bool, layer, mask int) {
	eye := kit.Button{Icon: icons.ActionVisibility, Tip: "Hide (H)", Flat: true}
	if hidden {
		eye.Icon, eye.Tip = icons.ActionVisibilityOff, "Show (H)"
	}
	if b.Centered(kit.Row, kit.Row).Button(eye) {
		l.SelectLayer(l.Selection.Set, layer, mask)
		l.toggleHidden()
	}
}

func (l *layering) drawLayer(b kit.Box, index int, layer layers.Layer) {
	b = b.Scope(index)
	l.sense(b, "layer row", index, editor.NoMask)
	b = b.Inset(2, kit.Gap)
	l.drawEye(b.Left(kit.Row), layer.Hidden, index, editor.NoMask)
	solo := kit.Button{Icon: icons.ImageFilterCenterFocus, Tip: "Solo: show only this layer (Shift+H)", Flat: true, On: layer.Solo}
	if b.Right(kit.Row).Centered(kit.Row, kit.Row).Button(solo) {
		l.SelectLayer(l.Selection.Set, index, editor.NoMask)
		l.toggleSolo()
	}
	b.Left(2)
	l.drawPreview(b.Left(b.Height()), layer)
	b.Left(2 * kit.Gap)
	title := b.Top(b.Height() / 2)
	if layer.Opacity < 1 {
		title.Right(32).Text(kit.Caption.End(), fmt.Sprintf("%.0f%%", 100*layer.Opacity))
	}
	title.Text(faded(kit.Body, layer.Hidden), layer.Name)
	b.Text(kit.Caption.In(kit.InkFaint), summary(layer))
}

// drawPreview shows a layer's kind, on its colour if it has one.
func (l *layering) drawPreview(b kit.Box, layer layers.Layer) {
	ground, ink := kit.Well, kit.InkDim
	if colour, ok := l.colourOf(b, layer); ok {
		if ground, ink = kit.Swatch(colour), kit.Ink; colour.Luminance() > 0.25 {
			ink = kit.Backdrop
		}
	}
	b.Round(ground)
	b.Icon(iconOf(layer), ink)
}

func (l *layering) drawMask(b kit.Box, layer, index int, mask layers.Mask) {
	b.Left(kit.Row + kit.Gap)
	l.sense(b, "mask row", layer, index)
	l.drawEye(b.Left(kit.Row), mask.Hidden, layer, index)
	b.Left(kit.Row).Icon(sourceIcon(mask.Source), kit.InkFaint)
	b.Right(kit.Gap)
	b.Right(52).Text(kit.Caption.In(kit.InkFaint).End(), "mask")
	b.Text(faded(kit.Dim, mask.Hidden), cmp.Or(mask.Name, "Mask"))
}

func faded(style kit.Style, hidden bool) kit.Style {
	if hidden {
		return style.In(kit.InkFaint)
	}
	return style
}

func channelsOf(layer layers.Layer) (list []materials.Channel) {
	for c := range materials.ChannelCount {
		if layer.Has(c) {
			list = append(list, c)
		}
	}
	return list
}

func summary(layer layers.Layer) string {
	var words []string
	if layer.Blend != layers.Cover {
		words = append(words, blendName(layer.Blend))
	}
	if list := channelsOf(layer); len(list) > 3 {
		words = append(words, fmt.Sprint(len(list), " channels"))
	} else {
		for _, c := range list {
			words = append(words, c.Info().Label)
		}
	}
	return cmp.Or(strings.Join(words, " · "), "Empty: paint on it with B")
}

func iconOf(layer layers.Layer) []byte {
	switch {
	case layer.Adjust != nil:
		return icons.ImageTune
	case layer.Library != "":
		return icons.ImagePalette
	case paint.IsPaintLayer(layer):
		return icons.ImageBrush
	}
	for _, c := range channelsOf(layer) {
		if source := layer.Channels[c]; !source.IsFlat() {
			return sourceIcon(source)
		}
	}
	return icons.EditorFormatColorFill
}

func sourceIcon(s layers.Source) []byte { return origins[originOf(s)].icon }
