package conditions

import (
	"gioui.org/f32"
	"gioui.org/io/pointer"
	"github.com/go-gl/mathgl/mgl32"

	"patina/materials"
	"patina/presets"
	"patina/stack"
	"patina/ui/bind"
	"patina/ui/kit"
)

func (b *bar) draw(box kit.Box) {
	box.Scroll("bar", func(list *kit.Box) {
		list.Top(2 * kit.Gap)
		b.drawPresets(list.Top(28).Inset(kit.Margin, 0))
		list.Top(2 * kit.Gap)
		b.drawNumbers(list.Top(2*kit.Row+kit.Gap).Inset(kit.Margin, 0))
		list.Top(kit.Gap)
	})
}

func (b *bar) drawPresets(row kit.Box) {
	segments := row.Left(min(320, row.Width()*0.48))
	segments.Round(kit.Well)
	for state, cell := range segments.Inset(2, 2).Columns(int(presets.StateCount), 2) {
		b.ActionButton(cell, b.presetAction(presets.State(state)), kit.Button{Label: name(presets.State(state)), Flat: true})
	}
	row.Left(kit.Margin)
	b.ActionButton(row.Left(28), b.playAction(), kit.Button{})
	b.ActionButton(row.Right(88), b.lineUpAction(), kit.Button{Label: "Line-up", Icon: b.lineUpAction().Icon})
	b.drawScrubber(row.Inset(kit.Gap, 0))
}

func (b *bar) drawScrubber(box kit.Box) {
	const last, snap = float32(presets.Dead), 0.04
	in := box.Sense(kit.Sensor{
		Name: "Scrubber", Tip: "Drag through the item's life, from peak to dead.", Keys: kit.Arrows, Cursor: pointer.CursorColResize,
	})
	track := box.Inset(kit.Margin, 0)
	if in.Pressed || in.Drag.X != 0 || len(in.Keys) > 0 {
		steps := in.Steps()
		age := mgl32.Clamp(b.state.Age+(steps.X+steps.Y)/10, 0, last)
		if len(in.Keys) == 0 {
			age = in.Share(track).X * last
		}
		b.setLineUp(false)
		b.scrub(age)
		if mgl32.Abs(age-float32(b.nearest())) < snap {
			b.state.Age = float32(b.nearest())
		}
		box.Redraw()
	}
	track.Progress(b.state.Age / last)
	at := func(age float32) f32.Point {
		return f32.Pt(float32(track.Rect.Min.X)+age/last*float32(track.Rect.Dx()), float32(track.Rect.Min.Y+track.Rect.Max.Y)/2)
	}
	for state := range presets.StateCount {
		color := kit.InkFaint
		if float32(state) <= b.state.Age {
			color = kit.Accent
		}
		track.Around(at(float32(state)), 8).RoundBy(4, color)
	}
	track.Around(at(b.state.Age), 14).RoundBy(7, kit.Ink)
	box.FocusRing(in)
}

// drawNumbers shows the blend between presets. Changing a number moves to the nearest and edits that.
func (b *bar) drawNumbers(box kit.Box) {
	state := int(b.nearest())
	shown := new(*b.Document())
	*shown.Conditions.Of(b.nearest()) = shown.Conditions.At(b.state.Age)
	set := func(s *stack.Setting, v float32) {
		b.scrub(float32(state))
		b.Edit(name(presets.State(state))+" "+s.Key, func(d *stack.Document) { s.Set(d, state, materials.Grey(v)) })
	}

	side := box.Right(88)
	dead := stack.SettingByKey("dead")
	box.Right(kit.Margin)
	row := side.Top(kit.Row)
	was := dead.Get(shown, state)[0]
	row.Left(40).Text(kit.Dim, dead.Label)
	if on := was != 0; row.Switch("Dead switch", dead.Tip, &on) {
		set(dead, 1-was)
	}

	upper := box.Top(kit.Row)
	lower := box.Bottom(kit.Row)
	cells := append(upper.Columns(2, kit.Margin), lower.Columns(2, kit.Margin)...)
	for i, key := range []string{"wear", "grime", "dust", "glow"} {
		s := stack.SettingByKey(key)
		label := cells[i].Left(44)
		v := s.Get(shown, state)[0]
		label.Text(kit.Dim, s.Label)
		label.Tip(s.Tip)
		if cells[i].Slider(bind.Slider(s, state), &v) {
			set(s, v)
		}
	}
}
