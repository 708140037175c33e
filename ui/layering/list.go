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
	"patina/ui/shell"
	"patina/ui/views"
)

const layerHeight, maskHeight = 40, 30

func (l *layering) drawList(b kit.Box) {
	b = b.Inset(2*kit.Gap, 2*kit.Gap)
	if set := int(l.Selection.Set); b.Top(kit.Row).Segments([]string{"Material", "Object"}, &set) {
		l.SelectLayer(materials.UVSet(set), l.Selection.Layers[set], editor.NoMask)
	}
	b.Top(kit.Gap)
	l.drawTools(b.Top(kit.Row))
	sheet := l.Document().Sheet(l.sheetID())
	l.thumbnails.Want(thumbnailKey{l.Document(), l.sheetID()})
	b.Top(kit.Row).Inset(kit.Gap, 0).Text(kit.Overline, strings.ToUpper(sheet.Name))
	b.Scroll("layers", func(list *kit.Box) {
		for i, layer := range slices.Backward(sheet.Layers) {
			if layers.Within(sheet.Layers, i, l.isClosed) {
				continue
			}
			l.drawLayer(indented(list.Top(layerHeight), layer.Depth), i, layer)
			for m, mask := range slices.Backward(layer.Masks) {
				l.drawMask(indented(list.Top(maskHeight), layer.Depth).Scope([2]int{i, m}), i, m, mask)
			}
			list.Top(2)
		}
	})
}

// indented draws a line for each folder around a row, and returns what is left of it.
func indented(row kit.Box, depth int) kit.Box {
	const deepest = 6
	for range min(depth, deepest) {
		row.Left(5)
		row.Left(1).Fill(kit.Line)
		row.Left(4)
	}
	return row
}

func (l *layering) drawTools(bar kit.Box) {
	menu := func(button kit.Button, actions func() []editor.Action) {
		bar.Left(bar.ButtonWidth(button)).MenuButton(button, func() []kit.MenuItem { return l.MenuItems(actions()) })
		bar.Left(kit.Gap)
	}
	menu(kit.Button{Label: "Layer", Icon: icons.ContentAdd, Tip: "Add a layer above the selected one"}, func() []editor.Action {
		return slices.Concat(l.layerActions(), []editor.Action{{}}, l.decals.Actions(), []editor.Action{{}}, l.adjustmentActions())
	})
	menu(kit.Button{Label: "Mask", Icon: icons.ContentAdd, Tip: "Limit where the selected layer shows"}, l.maskActions)
	const shown = 4
	for _, a := range slices.Backward(l.rowActions()[:shown]) {
		if bar.Width() >= kit.Row-2 {
			l.ActionButton(bar.Right(kit.Row-2), a, kit.Button{Flat: true})
		}
	}
}

// handleRow makes a row selectable, and gives it its menu, renaming and dragging.
func (l *layering) handleRow(b kit.Box, name string, layer, mask int) (selected bool) {
	selected = l.layerIndex() == layer && l.Selection.Mask == mask
	in := b.Item(name, "", selected)
	if selected && l.revealed != l.Selection && !l.UI.Held() {
		l.revealed = l.Selection
		b.Reveal()
	}
	if in.Pressed || in.Clicked && !in.Released || in.Context {
		l.SelectLayer(l.Selection.Set, layer, mask)
		// The Surface panel edits the selected layer too, so it stays for the first click.
		if selected || mask != editor.NoMask || !l.PanelInFront(shell.SurfacePanel) {
			l.showDetails()
		}
	}
	if in.Double {
		l.rename()
	}
	// The row that was pressed keeps the pointer, while the selection travels.
	if in.Held {
		travelled := kit.State[int](b, "dragged")
		if in.Pressed {
			*travelled = 0
		}
		rows := int(float32(b.Rect.Min.Y+b.Rect.Max.Y)/2-in.At.Y) / b.Rect.Dy()
		if by := cmp.Compare(rows, *travelled); by != 0 && l.canMove(by) {
			l.move(by)
			*travelled += by
		}
	}
	b.ContextMenu(in, func() []kit.MenuItem {
		return l.MenuItems(slices.Concat(l.rowActions(), []editor.Action{{}}, l.folderActions()))
	})
	return selected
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
	selected := l.handleRow(b, "layer row", index, editor.NoMask)
	b = b.Inset(2, kit.Gap)
	l.drawEye(b.Left(kit.Row), layer.Hidden, index, editor.NoMask)
	solo := kit.Button{Label: "S", Tip: "Solo: show only this layer (Shift+H)", Flat: true, On: layer.Solo}
	if b.Right(kit.Row).Centered(kit.Row, kit.Row).Button(solo) {
		l.SelectLayer(l.Selection.Set, index, editor.NoMask)
		l.toggleSolo()
	}
	b.Left(2)
	if layer.Folder {
		l.drawFolderButton(b.Left(b.Height()), layer)
	} else {
		l.drawLayerThumbnail(b.Left(b.Height()), layer)
	}
	b.Left(2 * kit.Gap)
	title := b.Top(b.Height() / 2)
	if layer.Opacity < 1 {
		title.Right(32).Text(kit.Caption.End(), fmt.Sprintf("%.0f%%", 100*layer.Opacity))
	}
	title.Text(faded(kit.Body, layer.Hidden), layer.Name)
	if layer.Folder {
		b.Text(captionStyle(selected), countOf(index-layers.First(l.list(), index), "layer"))
	} else {
		b.Text(captionStyle(selected), summary(layer))
	}
}

func (l *layering) drawFolderButton(b kit.Box, folder layers.Layer) {
	button := kit.Button{Icon: icons.FileFolderOpen, Tip: "Close the folder", Flat: true}
	if l.isClosed(folder) {
		button.Icon, button.Tip = icons.FileFolder, "Open the folder"
	}
	if b.Button(button) {
		l.closed[folder.UID] = !l.isClosed(folder)
	}
}

func countOf(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}

func (l *layering) drawMask(b kit.Box, layer, index int, mask layers.Mask) {
	b.Left(kit.Row + kit.Gap)
	selected := l.handleRow(b, "mask row", layer, index)
	b = b.Inset(2, 3)
	l.drawEye(b.Left(kit.Row), mask.Hidden, layer, index)
	b.Left(2)
	l.drawThumbnail(b.Left(b.Height()), mask.UID)
	b.Left(2 * kit.Gap)
	shown := l.View.State.View == views.MaskView && layer == l.layerIndex()
	see := kit.Button{Icon: icons.ImageTonality, Tip: "See this layer's mask on the model (Shift+M)", Flat: true, On: shown}
	if b.Right(kit.Row).Button(see) {
		l.SelectLayer(l.Selection.Set, layer, index)
		if shown || l.View.State.View != views.MaskView {
			views.ToggleMask(l.Shell)
		}
	}
	if mask.Paint == nil && (index > 0 || mask.Blend != layers.Multiply) {
		words := blendName(mask.Blend)
		b.Right(b.Measure(kit.Caption, words)+2*kit.Gap).Text(captionStyle(selected).Middle(), words)
	}
	b.Text(faded(kit.Body, mask.Hidden), cmp.Or(mask.Name, "Mask"))
}

// captionStyle is for a row's lesser words, which need more light on a selected row's ground.
func captionStyle(selected bool) kit.Style {
	if selected {
		return kit.Caption
	}
	return kit.Caption.In(kit.InkFaint)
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
	if len(layer.Channels) > 0 && paint.IsPaintLayer(layer) && layer.Name != "Paint" {
		words = append(words, "Paint")
	}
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
	if layer.Adjust != nil {
		return icons.ImageTune
	}
	return icons.ImageBrush
}
