package files

import (
	"path/filepath"
	"slices"

	"gioui.org/unit"

	"patina/stack/project"
	"patina/ui/kit"
	"patina/ui/shell"
)

const recoveryRow unit.Dp = 48

// recoveryDialog lists the unsaved work of every window that did not close.
type recoveryDialog struct {
	*shell.Shell
	list []project.Recovery
}

// offerRecovery reports whether there was any work to offer.
func offerRecovery(s *shell.Shell) bool {
	d := &recoveryDialog{s, s.Files.Recoveries()}
	if len(d.list) > 0 {
		height := 160 + recoveryRow*unit.Dp(min(len(d.list), 7))
		s.ShowDialog(shell.Dialog{Title: "Recover unsaved work?", Width: 600, Height: height, Draw: d.draw})
	}
	return len(d.list) > 0
}

func (d *recoveryDialog) draw(body kit.Box) (done bool) {
	footer := body.Footer()
	body.Form("recoveries", func(f *kit.Form) {
		f.Paragraph(kit.Dim, "Patina did not close properly, and kept this work. "+
			"It stays under File > Recover unsaved work until you discard it.")
		f.Space(kit.Gap)
		for _, r := range d.list {
			done = d.drawRow(f.Top(recoveryRow).Scope(r.Path), r) || done
		}
	})
	if len(d.list) == 0 {
		return true
	}
	if footer.Answer(kit.Button{Label: "Recover the newest", Primary: true}) {
		d.recover(d.list[0])
		return true
	}
	return footer.Answer(kit.Button{Label: "Not now"}) || done
}

func (d *recoveryDialog) drawRow(row kit.Box, r project.Recovery) (recovered bool) {
	row.Top(1).Fill(kit.Line)
	button := func(label string) bool { return row.Right(84).Centered(76, kit.Row).Button(kit.Button{Label: label}) }
	recovered = button("Recover")
	if recovered {
		d.recover(r)
	}
	name := "A project that was never saved"
	details := r.Saved.Format("2 January at 15:04")
	if r.Home != "" {
		name = filepath.Base(r.Home)
		details += ", in " + filepath.Dir(r.Home)
	}
	if button("Discard") {
		d.Ask("Discard this work?", name+", as it was on "+details+". This cannot be undone.",
			shell.Answer{Label: "Keep it"}, shell.Answer{Label: "Discard it", Run: func() { d.discard(r) }})
	}
	row = row.Inset(0, kit.Gap+2)
	row.Bottom(15).Text(kit.Caption.In(kit.InkFaint), details)
	row.Text(kit.Body, name)
	return recovered
}

func (d *recoveryDialog) recover(r project.Recovery) { d.AfterSaving(func() { d.Files.Recover(r) }) }

func (d *recoveryDialog) discard(r project.Recovery) {
	d.Messages.Error(r.Discard())
	d.list = slices.DeleteFunc(slices.Clone(d.list), func(other project.Recovery) bool { return other.Path == r.Path })
}
