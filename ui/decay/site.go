package decay

import (
	"fmt"
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials/weathering"
	"patina/stack"
	"patina/ui/bind"
	"patina/ui/kit"
	"patina/ui/shell"
)

var removeIcon = icons.NavigationClose

// siteRows hold the ground, the moving parts and the leaks.
func (p *decay) siteRows(f *kit.Form, d *stack.Document) {
	if !f.Section("Ground, movement and leaks", true) {
		return
	}
	p.groundRow(f, d)
	if part := p.Selection.Part; part < len(d.Parts) {
		moving := d.IsMoving(part)
		row := f.Labelled("Moving", "A part that turns, such as a wheel, has no fixed way up, so nothing streaks it.")
		if f.Note("Moving", row.Checkbox(d.PartName(part), "Click the model to choose another part.", &moving)) {
			d.SetMoving(part, moving)
		}
	}
	if f.Buttons(kit.Button{Label: "Place a leak", Icon: icons.ActionOpacity, On: p.View.Tool() == p.leakTool}) == 0 {
		p.View.SetTool(p.leakTool)
		p.showDecay()
	}
	for i, leak := range d.Weather.Leaks {
		f.Within(i, false, func() { leakRows(f, d, i, leak) })
	}
}

// groundRow gives the ground's slider a range that suits the model.
func (p *decay) groundRow(f *kit.Form, d *stack.Document) {
	if p.View.Shown.Composite == nil {
		return
	}
	bounds := p.View.Shown.Bounds()
	floor := d.Stage.FloorUnder(bounds)
	height := floor
	if d.Weather.Ground != nil {
		height = *d.Weather.Ground
	}
	slider := bind.Slider(stack.SettingByKey("ground_height"), 0)
	slider.Label, slider.Default = "Ground", floor
	slider.Min = min(bounds.Low.Y()-bounds.Size().Y(), height)
	slider.Max = max(bounds.High.Y(), height)
	if f.Slider(slider, &height) {
		d.Weather.Ground = &height
	}
}

func leakRows(f *kit.Form, d *stack.Document, index int, leak weathering.Leak) {
	head := f.Row(kit.Row)
	removed := f.Note("Remove leak", head.Right(kit.Row).Button(kit.Button{Icon: removeIcon, Tip: "Remove this leak", Flat: true}))
	was := leak
	f.Note("Rusty", head.Right(80).Checkbox("Rusty", "It leaves rust, and not dirt and algae.", &leak.Rusty))
	head.Text(kit.Strong, fmt.Sprint("Leak ", index+1))
	usual := weathering.NewLeak(leak.Position)
	f.Slider(kit.Slider{Label: "Amount", Tip: "How dark its trail is.", Max: 1, Default: usual.Amount}, &leak.Amount)
	f.Slider(kit.Slider{Label: "Width", Tip: "How wide the opening is.", Max: 1, Default: usual.Width}, &leak.Width)
	f.Slider(kit.Slider{Label: "Length", Tip: "How far it runs.", Max: 1, Default: usual.Length}, &leak.Length)
	switch {
	case removed:
		d.Weather.Leaks = slices.Delete(slices.Clone(d.Weather.Leaks), index, index+1)
	case leak != was && index < len(d.Weather.Leaks):
		d.Weather.Leaks = slices.Clone(d.Weather.Leaks)
		d.Weather.Leaks[index] = leak
	}
}

// drawLeaks numbers the leaks while their tool is in hand.
func (p *decay) drawLeaks(c shell.Canvas) {
	pane, _ := c.Panes()
	if p.View.Tool() != p.leakTool || pane.Rect.Empty() || len(c.Scene.Items) == 0 {
		return
	}
	pane.Clip(func(pane kit.Box) {
		for i, leak := range p.Document().Weather.Leaks {
			if pixel, inFront := c.Scene.Camera.Project(leak.Position.Add(c.Scene.Items[0].Offset), pane.Rect.Size()); inFront {
				marker := pane.Around(c.Point(pixel), 18)
				marker.RoundBy(9, kit.Accent)
				marker.Text(kit.Strong.In(kit.OnAccent).Middle(), fmt.Sprint(i+1))
			}
		}
	})
}
