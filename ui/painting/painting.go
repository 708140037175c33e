// Package painting is the brush, the eraser, the fill and the eyedropper, on the model and in the 2D view.
package painting

import (
	"slices"

	"gioui.org/io/pointer"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials"
	"patina/stack/paint"
	"patina/ui/editor"
	"patina/ui/shell"
	"patina/viewport"
)

const (
	panelTitle = "Brush"
	// The brush's limits, in device-independent pixels.
	smallest, largest = 2, 600
)

type painting struct {
	*shell.Shell
	brush  paint.Brush
	mirror paint.Mirror
	// values holds what each channel is painted with, and chosen which of them are.
	values    [materials.ChannelCount]materials.RGB
	chosen    [materials.ChannelCount]bool
	maskValue float32
	// wholePart makes a fill take a part and not an island.
	wholePart bool
	presets   presets
	// followed is the selection that the chosen channels last suited.
	followed editor.Selection

	brushTool, eraser, fill, dropper *shell.Tool
	stroking
	// idle is closed when the last stroke has been laid.
	idle   <-chan struct{}
	unwrap *unwrapCache
}

// Install adds the tools, their keys and the Brush panel.
func Install(s *shell.Shell) {
	p := &painting{Shell: s, brush: paint.DefaultBrush(), maskValue: 1, unwrap: new(unwrapCache)}
	for c := range p.values {
		p.values[c] = startingValue(materials.Channel(c))
	}
	p.chosen[materials.Ageing] = true
	p.installPresets()

	const camera = "  ·  Alt+drag or right-drag orbits"
	const sizeAndLines = "  ·  Shift+click draws a line  ·  [ and ] change the size"
	tool := func(id editor.ActionID, name, key string, icon []byte, hint string, use func(shell.Canvas, []pointer.Event)) *shell.Tool {
		t := &shell.Tool{
			ID: id, Name: name, Icon: icon, Keys: []string{key}, Hint: hint + camera,
			Cursor: pointer.CursorCrosshair, Paints: true, Options: p.drawOptions,
		}
		t.Use = func(c shell.Canvas, events []pointer.Event) {
			p.followIn2D()
			use(c, events)
		}
		s.View.AddTool(t)
		return t
	}
	p.brushTool = tool(editor.BrushAction, "Brush", "B", icons.ImageBrush, "Drag paints"+sizeAndLines, p.useBrush)
	p.eraser = tool("", "Eraser", "E", eraserIcon(), "Drag takes paint off"+sizeAndLines, p.useBrush)
	p.fill = tool("", "Fill", "G", icons.EditorFormatColorFill, "Click fills an island or a part", p.useFill)
	p.dropper = tool("", "Eyedropper", "I", icons.ImageColorize, "Click takes the values under the pointer for the brush", p.useDropper)

	s.AddPanel(shell.Panel{ID: shell.BrushPanel, Title: panelTitle, Dock: shell.Right, Draw: p.drawPanel, Shown: p.toolActive})
	wasActive := false
	s.OnFrame(func() {
		// The panel that ordered a brush stays in front, so that its other brushes are one click away.
		ordered := p.followOrder()
		p.followLayer()
		if p.toolActive() && !wasActive && !ordered {
			s.ShowPanel(shell.BrushPanel)
		}
		wasActive = p.toolActive()
		if !s.UI.Held() && p.View.Tool() != p.brushTool && p.View.Tool() != p.eraser {
			p.endStroke()
		}
	})
	s.OnOpen(func() {
		p.unwrap = new(unwrapCache)
		p.followed = s.Selection
		p.tipView = view{}
	})
	resize := func(label, key string, by float32) editor.Action {
		return editor.Action{Label: label, Menu: editor.ToolsMenu, Group: 1, Keys: []string{key}, Run: func() {
			p.brush.Size = min(max(p.brush.Size*by, smallest), largest)
		}}
	}
	s.Actions.Add(resize("Smaller brush", "[", 1/1.2), resize("Larger brush", "]", 1.2))
}

func startingValue(c materials.Channel) materials.RGB {
	switch info := c.Info(); {
	case c == materials.Emission:
		return materials.RGB{1, 0.45, 0.1}
	case c == materials.Albedo:
		return materials.RGB{0.5, 0.06, 0.04}
	case c == materials.TeamMasks:
		return materials.RGB{0, 0.7, 0}
	case c.IsHeight():
		return materials.Grey(0.3) // a dent
	case c == materials.Smoothness:
		return materials.Grey(0.92)
	case info.Kind == materials.Direction || c == materials.Gloss:
		return info.Neutral
	case info.Neutral[0] == 1:
		return materials.Grey(0)
	}
	return materials.Grey(1)
}

func (p *painting) toolActive() bool {
	t := p.View.Tool()
	return t == p.brushTool || t == p.eraser || t == p.fill || t == p.dropper
}

func (p *painting) onMask() bool { return p.Selection.Mask != editor.NoMask }

// channels lists those that are painted. They all share one UV set.
func (p *painting) channels() (list []materials.Channel) {
	for c := range materials.ChannelCount {
		if p.chosen[c] {
			list = append(list, c)
		}
	}
	return list
}

// choose adds a channel to those painted, in place of all others if alone, or else of those in the other UV set.
func (p *painting) choose(c materials.Channel, alone bool) {
	for _, other := range p.channels() {
		p.chosen[other] = !alone && other.UVSet() == c.UVSet()
	}
	p.chosen[c] = true
	p.Selection.Set = c.UVSet()
	p.Selection.Mask = editor.NoMask
	p.followed = p.Selection
}

// followLayer makes the brush paint on a paint layer that has just been selected, in that layer's
// channels. A change from the material to the object, or back, takes the brush along.
func (p *painting) followLayer() {
	// The material is selected from the start, but the object only ever on purpose.
	leftBehind := p.Selection.Set == materials.ObjectUV && p.set() != materials.ObjectUV
	if p.Document() == nil || p.followed == p.Selection && !leftBehind {
		return
	}
	changedSet := p.followed.Set != p.Selection.Set || leftBehind
	p.followed = p.Selection
	set := p.Selection.Set
	layer := p.Selection.Layer(p.Document(), set)
	switch {
	case p.onMask():
	case layer == nil || !paint.IsPaintLayer(*layer):
		if changedSet && p.set() != set {
			p.choose(usualChannel(set), true)
		}
	case len(layer.Channels) > 0 && !slices.ContainsFunc(p.channels(), layer.Has):
		for c := range materials.ChannelCount {
			p.chosen[c] = layer.Has(c)
		}
	case p.set() != set:
		p.choose(usualChannel(set), true)
	}
}

// usualChannel is the one that is painted most in a UV set.
func usualChannel(set materials.UVSet) materials.Channel {
	if set == materials.MaterialUV {
		return materials.Albedo
	}
	return materials.Ageing
}

func (p *painting) set() materials.UVSet {
	if p.onMask() {
		return p.Selection.Set
	}
	return p.channels()[0].UVSet()
}

// followIn2D keeps the 2D view on the UV set that is being painted.
func (p *painting) followIn2D() {
	if sheet := &p.View.State.Sheet; p.View.State.Layout != viewport.ModelOnly && sheet.Texture.UVSet() != p.set() {
		sheet.Texture = usualChannel(p.set()).Info().Texture
		sheet.First, sheet.Count = 0, 0
		if !p.onMask() {
			sheet.Texture = p.channels()[0].Info().Texture
		}
	}
}
