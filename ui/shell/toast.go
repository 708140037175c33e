package shell

import (
	"fmt"
	"image/color"
	"slices"
	"time"

	"gioui.org/op"
	"gioui.org/unit"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/ui/editor"
	"patina/ui/kit"
)

const (
	mostToasts         = 3
	mostLines          = 4
	iconRoom   unit.Dp = 40
)

var severities = [...]struct {
	icon  []byte
	color color.NRGBA
	// life is zero for one that stays.
	life time.Duration
}{
	editor.Success: {icons.ActionCheckCircle, kit.Accent, 6 * time.Second},
	editor.Info:    {icons.ActionInfo, kit.InkDim, 12 * time.Second},
	editor.Warning: {icons.AlertWarning, kit.Warning, 0},
	editor.Failure: {icons.AlertError, kit.Danger, 0},
}

// drawToasts stacks the newest messages up from the bottom of a box, over any dialog.
// They give way to a menu, and to a dialog that is newer than they are.
func (s *Shell) drawToasts(b kit.Box) {
	if b.PopupOpen() {
		return
	}
	b.Overlay(func(window kit.Box) {
		column := window.At(b.Rect).Centered(min(520, b.Width()-2*kit.Margin), b.Height()-2*kit.Margin)
		shown := 0
		for i := range slices.Backward(s.Messages.List) {
			m := &s.Messages.List[i]
			if life := severities[m.Severity].life; life > 0 && !m.Dismissed {
				m.Dismissed = b.Gtx.Now.After(m.Time.Add(life))
				b.Gtx.Execute(op.InvalidateCmd{At: m.Time.Add(life)})
			}
			behind := len(s.dialogs) > 0 && m.Time.Before(s.dialogs[len(s.dialogs)-1].shown)
			if !m.Dismissed && !behind && shown < mostToasts {
				s.drawToast(&column, m)
				shown++
			}
		}
	})
}

func (s *Shell) drawToast(column *kit.Box, m *editor.Message) {
	lines := column.Wrap(kit.Body, m.Text, column.Width()-2*iconRoom)
	if len(lines) > mostLines {
		lines = append(lines[:mostLines-1], fmt.Sprintf("… Click to read %d more lines.", len(lines)-mostLines+1))
	}
	height := kit.Body.Leading() * unit.Dp(len(lines))
	card := column.Bottom(height + 22).Scope(m.Text)
	column.Bottom(2 * kit.Gap)
	card.Card()
	if card.Sense(kit.Sensor{Name: m.Text, NoFocus: true}).Clicked {
		s.showMessages()
	}
	card.Left(iconRoom).Icon(severities[m.Severity].icon, severities[m.Severity].color)
	if card.Right(iconRoom).Centered(kit.Row, kit.Row).Button(kit.Button{Icon: icons.NavigationClose, Tip: "Dismiss", Flat: true}) {
		m.Dismissed = true
	}
	card.Centered(card.Width(), height).Lines(kit.Body, lines)
}

func (s *Shell) showMessages() {
	for i := range s.Messages.List {
		s.Messages.List[i].Dismissed = true
	}
	s.ShowDialog(Dialog{Title: "Messages", Width: 720, Height: 480, Draw: func(body kit.Box) bool {
		body.Form("messages", func(f *kit.Form) {
			if len(s.Messages.List) == 0 {
				f.Paragraph(kit.Dim, "There have been none.")
			}
			for _, m := range slices.Backward(s.Messages.List) {
				lines := f.Wrap(kit.Body, m.Text, f.Width()-2*iconRoom)
				row := f.Row(kit.Body.Leading()*unit.Dp(len(lines)) + 2*kit.Gap)
				icon := row.Left(kit.Bar)
				when := row.Right(iconRoom)
				icon.Top(kit.Body.Leading()).Icon(severities[m.Severity].icon, severities[m.Severity].color)
				when.Top(kit.Body.Leading()).Text(kit.Caption.In(kit.InkFaint).End(), m.Time.Format("15:04"))
				row.Lines(kit.Body, lines)
			}
		})
		return false
	}})
}
