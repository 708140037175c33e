package commands

import (
	"io"
	"os"
	"strings"

	"gioui.org/io/clipboard"

	"patina/textures/fault"
	"patina/ui/kit"
	"patina/ui/shell"
)

// mostLogLines is how much of the log's end the dialog shows. Copy takes all of it.
const mostLogLines = 400

func showLog(s *shell.Shell) {
	path := fault.LogPath(s.Folder)
	text, _ := os.ReadFile(path) // there is none until something goes wrong
	lines := strings.Split(strings.ReplaceAll(strings.TrimSpace(string(text)), "\t", "    "), "\n")
	lines = lines[max(len(lines)-mostLogLines, 0):]
	s.ShowDialog(shell.Dialog{Title: "Log", Width: 900, Height: 560, Draw: func(body kit.Box) (done bool) {
		footer := body.Footer()
		body.Form("log", func(f *kit.Form) {
			if len(text) == 0 {
				f.Paragraph(kit.Dim, "Nothing has gone wrong, so the log is empty.")
				return
			}
			for _, line := range lines {
				if row := f.Top(kit.Caption.Leading()); row.Visible() {
					row.Text(kit.Caption, line)
				}
			}
		})
		done = footer.Answer(kit.Button{Label: "Close", Primary: true})
		if footer.Answer(kit.Button{Label: "Copy", Tip: "Copies the whole log, for a report of the fault.", Disabled: len(text) == 0}) {
			body.Gtx.Execute(clipboard.WriteCmd{Type: "application/text", Data: io.NopCloser(strings.NewReader(string(text)))})
		}
		footer.Text(kit.Caption, path)
		return done
	}})
}
