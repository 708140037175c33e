package shell

import (
	"golang.org/x/exp/shiny/materialdesign/icons"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"patina/ui/kit"
)

func (s *Shell) drawStatusBar(b kit.Box) {
	b.Fill(kit.Backdrop)
	b = b.Inset(kit.Margin, 0)
	if d := s.Document(); d != nil {
		facts := message.NewPrinter(language.English).Sprintf("%d triangles", d.Model.Triangles())
		b.Right(b.Measure(kit.Caption, facts)).Text(kit.Caption.In(kit.InkFaint), facts)
	}
	for _, job := range s.Jobs.List {
		if !job.Slow() {
			continue
		}
		b.Right(kit.Margin)
		cancel := kit.Button{Icon: icons.NavigationClose, Tip: "Cancel: " + job.Label, Flat: true}
		if b.Right(kit.Row).Scope(job).Inset(2, 2).Button(cancel) {
			job.Cancel()
		}
		b.Right(100).Inset(kit.Gap, 0).Progress(job.Done())
		b.Right(b.Measure(kit.Caption, job.Label)+kit.Gap).Text(kit.Caption.In(kit.Ink), job.Label)
	}
	b.Right(kit.Margin)
	if s.Files.Choosing() {
		b.Text(kit.Caption.In(kit.Warning), "Waiting for the file dialog, which may be behind this window")
	} else {
		b.Text(kit.Caption.In(kit.InkFaint), s.View.tool.Hint)
	}
}
