package shell

import (
	"gioui.org/io/pointer"
	"gioui.org/unit"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/ui/editor"
	"patina/ui/kit"
)

// Tool is what the pointer does in the viewport.
type Tool struct {
	// ID is that of the action that takes it up. It may be empty.
	ID   editor.ActionID
	Name string
	Icon []byte
	Keys []string
	// Hint is shown in the status bar.
	Hint   string
	Cursor pointer.Cursor
	// Paints gives it the main button's drags and the pointer's moves. Alt and
	// the other buttons still move the camera.
	Paints bool
	// Use is called in each frame, to draw over the picture. Strokes are the
	// Press, Drag and Release events of the main button that are not the camera's.
	Use func(c Canvas, strokes []pointer.Event)
	// Options fills a bar beside the tools. It may be nil.
	Options func(bar kit.Box)
}

// AddTool puts a tool in the strip and the Tools menu.
func (v *View) AddTool(t *Tool) {
	v.tools = append(v.tools, t)
	v.shell.Actions.Add(v.toolAction(t))
}

// Tool is the tool in hand.
func (v *View) Tool() *Tool { return v.tool }

// Clicked reports whether the picture has just been clicked, and not dragged.
func (v *View) Clicked(c Canvas) bool { return c.Input.Clicked && c.Input.Released && !v.drag.moved }

// SetTool takes up a tool.
func (v *View) SetTool(t *Tool) { v.tool = t }

func (v *View) toolAction(t *Tool) editor.Action {
	return editor.Action{
		ID: t.ID, Label: t.Name, Menu: editor.ToolsMenu, Keys: t.Keys, Icon: t.Icon,
		Run: func() { v.SetTool(t) }, Checked: func() bool { return v.tool == t },
	}
}

func (v *View) installTools() {
	v.tool = &Tool{
		Name: "Select", Icon: icons.MapsNearMe, Keys: []string{"V"},
		Hint: "Click selects a part  ·  Drag orbits  ·  Middle-drag pans  ·  Wheel zooms  ·  Shift+right-drag turns the sky  ·  F frames",
		Use: func(c Canvas, _ []pointer.Event) {
			if v.Clicked(c) {
				v.selectAt(c)
			}
		},
	}
	v.AddTool(v.tool)
}

// drawTools floats the tools and their options over the picture, which so keeps its size whichever is in hand.
func (v *View) drawTools(c Canvas) {
	const side, optionsWidth = 28, 320
	if len(v.tools) < 2 {
		return
	}
	b := c.Inset(2*kit.Gap, 2*kit.Gap)
	column := b.Left(side + 2*kit.Gap)
	strip := column.Top(unit.Dp(len(v.tools))*(side+2) + 2*kit.Gap - 2)
	strip.Round(kit.Panel)
	strip.Shield("tools")
	strip = strip.Inset(kit.Gap, kit.Gap)
	for _, t := range v.tools {
		v.shell.ActionButton(strip.Top(side), v.toolAction(t), kit.Button{Flat: true})
		strip.Top(2)
	}
	if v.tool.Options == nil {
		return
	}
	b.Left(2 * kit.Gap)
	if model, sheet := c.Panes(); !model.Rect.Empty() && !sheet.Rect.Empty() {
		b.Right(sheet.Width())
	}
	bar := b.Top(kit.Bar)
	bar = bar.Left(optionsWidth).Scope(v.tool)
	bar.Round(kit.Panel)
	bar.Shield("options")
	v.tool.Options(bar.Inset(kit.Gap, kit.Gap))
}
