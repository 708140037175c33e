package commands

import (
	"cmp"
	"slices"

	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
)

// line is a row of the list, or a heading if it has no keys.
type line struct{ label, keys string }

// gestures are what no action describes.
var gestures = []line{
	{"Viewport", ""},
	{"Select a part", "Click"},
	{"Orbit", "Drag, Alt+drag, right-drag"},
	{"Pan", "Middle-drag, Shift+drag"},
	{"Zoom", "Wheel, Alt+right-drag"},
	{"Turn the sun and sky", "Shift+right-drag"},
	{"Sliders", ""},
	{"Drag finely", "Shift+drag"},
	{"Step, or step finely", "Arrows, Shift+arrows"},
	{"Type a value", "Enter"},
	{"Reset", "Double-click"},
	{"Keyboard only", ""},
	{"Next or previous control", "Tab, Shift+Tab"},
	{"Orbit or pan the viewport", "Arrows, Shift+arrows"},
	{"Zoom it", "+, -"},
	{"Use a control", "Enter"},
	{"Menus, or a control's own", "F10, Shift+F10"},
}

func shortcutLines(actions []editor.Action) []line {
	lines := slices.Clone(gestures)
	heading := ""
	for _, a := range actions {
		if len(a.Keys) == 0 {
			continue
		}
		if menu := cmp.Or(string(a.Menu), "Other"); menu != heading {
			lines = append(lines, line{label: menu})
			heading = menu
		}
		lines = append(lines, line{a.Label, a.Keys[0]})
	}
	return lines
}

func showShortcuts(s *shell.Shell) {
	const columns = 4
	lines := shortcutLines(s.Actions.All())
	s.ShowDialog(shell.Dialog{Title: "Keys and mouse", Width: 1200, Height: 620, Draw: func(body kit.Box) bool {
		body.Form("shortcuts", func(f *kit.Form) {
			boxes := f.Columns(columns, 2*kit.Margin)
			for i, l := range lines {
				if l.keys == "" {
					// A heading goes with the line under it.
					boxes[(i+1)*columns/len(lines)].Top(kit.Bar).Text(kit.Strong.In(kit.Accent), l.label)
					continue
				}
				row := boxes[i*columns/len(lines)].Top(kit.Row)
				drawKeys(&row, l.keys)
				row.Text(kit.Body, l.label)
				f.Rect.Min.Y = max(f.Rect.Min.Y, row.Rect.Max.Y)
			}
		})
		return false
	}})
}
