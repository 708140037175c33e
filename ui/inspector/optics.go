package inspector

import (
	"image"

	"gioui.org/io/pointer"
	"gioui.org/unit"

	"patina/materials"
	"patina/stack"
	"patina/ui/bind"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
	"patina/ui/spheres"
)

const (
	sphereSide    unit.Dp = 34
	captionHeight unit.Dp = 13
)

// optics is the rows of Smoothness, Gloss and Purity, each with a strip of spheres that shows what it does.
type optics struct {
	*shell.Shell
	strips *editor.Derived[spheres.Subject, *spheres.Strips]
}

func newOptics(s *shell.Shell) *optics {
	o := &optics{Shell: s, strips: editor.Derive(s.Session, "Drawing the spheres", spheres.Draw)}
	o.strips.Keep = true
	o.strips.Awaited = true
	return o
}

func (o *optics) rows(f *kit.Form, d *stack.Document) {
	id := o.Selection.Sheet(materials.MaterialUV)
	if c := o.Composite(); c != nil && c.Document.Has(id) {
		o.strips.Want(spheres.SubjectOf(c, id.Index, f.Px(sphereSide)))
	}
	strips := o.strips.Latest()
	for _, c := range spheres.Channels {
		var reason string
		if strips != nil {
			reason = strips.WhyNoEffect(c)
		}
		if d.Styling.Active() != nil {
			reason = "No effect while a look is on the model."
		}
		bind.ChannelWith(f, o.Session, d, c, reason != "")
		o.strip(f, d, c, strips, reason)
	}
}

// strip keeps its height when it has a reason to give, or the rows under it would jump in mid-drag.
func (o *optics) strip(f *kit.Form, d *stack.Document, c materials.Channel, strips *spheres.Strips, reason string) {
	level := bind.LevelOf(f.Box, o.Session, d, c)
	examples := c.Examples()
	row := f.Row(sphereSide + captionHeight + 2).Scope(c)
	for i, cell := range row.Columns(len(examples), 0) {
		example := examples[i]
		name := c.Info().Label + " of " + example.Name
		// The slider does the same by keyboard.
		in := cell.Sense(kit.Sensor{Name: name, Tip: name + ": " + c.Meaning(example.Value), Cursor: pointer.CursorPointer, NoFocus: true})
		if f.Note(c.Info().Label, in.Clicked) {
			level.Value = materials.Grey(example.Value)
			level.Store()
			cell.Redraw()
		}
		ball := cell.Top(sphereSide).Centered(sphereSide, sphereSide)
		if strips != nil && ball.Visible() {
			picture := strips.Of(c)[i]
			ball.Image(ball.Picture(picture, func() image.Image { return picture }))
		}
		style := kit.Caption.In(kit.InkFaint)
		switch {
		case reason != "":
			ball.Fill(kit.Alpha(kit.Panel, 0x90))
			continue
		case in.Hovered:
			style = kit.Caption.In(kit.Ink)
		case c.NearestExample(level.Value[0]) == example:
			style = kit.Caption.In(kit.Accent)
		}
		cell.Top(captionHeight).Text(style.Middle(), example.Name)
	}
	if reason != "" {
		row.Top(sphereSide)
		note := row.Top(captionHeight)
		note.Text(kit.Caption.In(kit.Warning).Middle(), reason)
		note.Shield(reason)
	}
}
