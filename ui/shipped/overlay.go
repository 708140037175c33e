package shipped

import (
	"fmt"
	"image/color"

	"gioui.org/io/pointer"
	"gioui.org/unit"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials"
	"patina/stack/shipped"
	"patina/ui/kit"
	"patina/ui/shell"
	"patina/viewport"
	"patina/viewport/display"
)

func (p *preview) drawOverlay(c shell.Canvas) {
	if !p.state.On {
		return
	}
	view := c.Scene.View
	model, sheet := c.Panes()
	if !sheet.Rect.Empty() && !view.IsOverlay() { // keep clear of the 2D view's controls and legend
		sheet.Top(kit.Bar + kit.Margin)
		sheet.Bottom(120)
	}
	first := model
	if first.Rect.Empty() {
		first = sheet
	}
	switch {
	case p.View.Content().Shipped == nil:
		tag(foot(first).Centered(120, kit.Row), "Compressing…")
	case view.Mode == viewport.CompressionError:
		drawErrorLegend(foot(first), view.Channel)
	case c.Scene.Shipped().Result == nil: // a look or a mask is in its place
	case p.state.Comparison == display.Wipe:
		p.drawWipe(model, sheet)
	default:
		tag(foot(first).Centered(84, kit.Row), "As shipped")
	}
}

func foot(pane kit.Box) kit.Box {
	pane = pane.Inset(kit.Margin, kit.Margin)
	return pane.Bottom(kit.Row + kit.Gap)
}

func tag(b kit.Box, text string) {
	b.Round(kit.Alpha(kit.Panel, 0xe0))
	b.Text(kit.Body.Middle(), text)
}

// drawWipe gives each pane the same edge.
func (p *preview) drawWipe(panes ...kit.Box) {
	for i, pane := range panes {
		if !pane.Rect.Empty() {
			pane.Scope(i).Clip(p.drawEdge)
		}
	}
}

func (p *preview) drawEdge(pane kit.Box) {
	right := pane
	left := right.Left(pane.Width() * unit.Dp(p.state.Wipe))
	line := pane
	line.Rect.Min.X = right.Rect.Min.X
	line.Rect.Max.X = right.Rect.Min.X
	in := line.Centered(12, line.Height()).Sense(kit.Sensor{Name: "Wipe edge", Keys: kit.Arrows, Cursor: pointer.CursorColResize})
	steps := in.Steps().X
	if in.Held || steps != 0 {
		edge := p.state.Wipe + steps/50
		if in.Held {
			edge = in.Share(pane).X
		}
		p.state.Wipe = min(max(edge, 0.01), 0.99) // where it can be taken hold of again
		pane.Redraw()
	}
	line.Centered(2, line.Height()).Fill(kit.Alpha(kit.Ink, 0xc0))
	knob := line.Centered(kit.Row, kit.Row)
	knob.RoundBy(kit.Row/2, kit.Ink)
	knob.Icon(icons.ActionCode, kit.Panel)
	knob.FocusRing(in)

	left, right = foot(left), foot(right)
	tag(left.Right(64), "Source")
	tag(right.Left(84), "As shipped")
}

func drawErrorLegend(room kit.Box, channel materials.Channel) {
	const stopWidth = 34
	label := channel.Info().Label + " error"
	card := room.Centered(room.Measure(kit.Body, label)+stopWidth*unit.Dp(len(shipped.ErrorStops))+2*kit.Margin, room.Height())
	card.Card()
	card.Tip("How far each texel is from its source, in levels of 255.")
	card.Left(2 * kit.Gap)
	card.Label(kit.Body, label)
	card.Left(kit.Gap)
	for _, stop := range shipped.ErrorStops {
		cell := card.Left(stopWidth)
		swatch := cell.Left(20).Centered(12, 12)
		swatch.RoundBy(2, color.NRGBA{stop.Color[0], stop.Color[1], stop.Color[2], 255})
		swatch.Outline(kit.Line)
		cell.Text(kit.Body, fmt.Sprint(stop.Error))
	}
}
