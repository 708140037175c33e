package commands

import (
	"slices"
	"strings"

	"gioui.org/io/key"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
)

type palette struct {
	*shell.Shell
	query   string
	current int
}

func showPalette(s *shell.Shell) {
	p := &palette{Shell: s}
	s.ShowDialog(shell.Dialog{Title: "Find a command", Width: 520, Height: 440, Draw: p.draw})
}

// matches lists the possible actions that hold every word typed. Those that start with them come first.
func (p *palette) matches() []editor.Action {
	query := strings.ToLower(strings.TrimSpace(p.query))
	var first, rest []editor.Action
	for _, a := range p.Actions.All() {
		text := strings.ToLower(a.Label + " " + string(a.Menu))
		switch {
		case !p.Can(a) || slices.ContainsFunc(strings.Fields(query), func(word string) bool { return !strings.Contains(text, word) }):
		case strings.HasPrefix(text, query):
			first = append(first, a)
		default:
			rest = append(rest, a)
		}
	}
	return append(first, rest...)
}

func (p *palette) draw(body kit.Box) (done bool) {
	// These keys are taken before the field can have them.
	was := p.current
	run := false
	for e := range body.Presses(key.NameUpArrow, key.NameDownArrow, key.NameEscape) {
		switch e.Name {
		case key.NameUpArrow:
			p.current--
		case key.NameDownArrow:
			p.current++
		default:
			return true
		}
	}
	body = body.Inset(kit.Margin, kit.Margin)
	field := kit.Field{Name: "Command", Hint: "Type part of its name", Icon: icons.ActionSearch, Live: true, Focus: true, Entered: &run}
	if body.Top(kit.Bar).Field(field, &p.query) {
		was, p.current = -1, 0
	}
	body.Top(2 * kit.Gap)
	matches := p.matches()
	if len(matches) == 0 {
		body.Top(kit.Bar).Text(kit.Dim.Middle(), "No command has those words.")
		return false
	}
	p.current = max(min(p.current, len(matches)-1), 0)
	body.Scroll("matches", func(list *kit.Box) {
		for i, a := range matches {
			row := list.Top(28)
			if i == p.current && i != was {
				row.Reveal()
			}
			if drawMatch(row, a, i == p.current) {
				p.current = i
				run = true
			}
		}
	})
	if run {
		matches[p.current].Run()
	}
	return run
}

func drawMatch(row kit.Box, a editor.Action, current bool) (clicked bool) {
	clicked = row.Item(a.Label, "", current).Clicked
	row.Left(kit.Bar).Icon(a.Icon, kit.InkDim)
	row.Right(kit.Margin)
	if len(a.Keys) > 0 {
		drawKeys(&row, a.Keys[0])
	}
	row.Label(kit.Body, a.Label)
	row.Left(2 * kit.Gap)
	row.Text(kit.Caption.In(kit.InkFaint), string(a.Menu))
	return clicked
}

// drawKeys cuts a key cap off the right of a row.
func drawKeys(row *kit.Box, keys string) {
	room := row.Right(row.Measure(kit.Caption, keys) + kit.Margin)
	keycap := room.Centered(room.Width(), 18)
	keycap.Round(kit.Well)
	keycap.Text(kit.Caption.Middle(), keys)
	row.Right(kit.Gap)
}
