package shell

import (
	"image/color"
	"slices"
	"time"

	"gioui.org/op"
	"gioui.org/unit"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/ui/editor"
	"patina/ui/kit"
)

const newsLife = 5 * time.Second

var severities = [...]struct {
	icon  []byte
	color color.NRGBA
}{
	editor.News:    {icons.ActionCheckCircle, kit.Accent},
	editor.Warning: {icons.AlertWarning, kit.Warning},
	editor.Failure: {icons.AlertError, kit.Danger},
}

// drawToasts stacks the newest messages up from the bottom of a box, over any dialog.
func (s *Shell) drawToasts(b kit.Box) {
	const most = 4
	b.Overlay(func(window kit.Box) {
		column := window.At(b.Rect).Centered(min(480, b.Width()-2*kit.Margin), b.Height()-2*kit.Margin)
		for _, m := range slices.Backward(s.Messages[max(len(s.Messages)-most, 0):]) {
			if end := m.Time.Add(newsLife); m.Severity == editor.News && b.Gtx.Now.After(end) {
				s.Dismiss(m.Text)
				continue
			} else if m.Severity == editor.News {
				b.Gtx.Execute(op.InvalidateCmd{At: end})
			}
			if drawToast(&column, m) {
				s.Dismiss(m.Text)
			}
		}
	})
}

func drawToast(column *kit.Box, m editor.Message) (dismissed bool) {
	const side = 40
	lines := column.Wrap(kit.Body, m.Text, column.Width()-2*side)
	height := kit.Body.Leading() * unit.Dp(len(lines))
	card := column.Bottom(height + 22).Scope(m.Text)
	column.Bottom(2 * kit.Gap)
	card.Card()
	card.Sense(kit.Sensor{Name: m.Text, NoFocus: true})
	card.Left(side).Icon(severities[m.Severity].icon, severities[m.Severity].color)
	dismissed = card.Right(side).Centered(kit.Row, kit.Row).Button(kit.Button{Icon: icons.NavigationClose, Tip: "Dismiss", Flat: true})
	card.Centered(card.Width(), height).Lines(kit.Body, lines)
	return dismissed
}
