// Package parts is the list of the model's parts, where each is bound to a material and an object.
package parts

import (
	"fmt"
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials"
	"patina/stack"
	"patina/ui/bind"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
	"patina/ui/thumbnail"
)

// Install adds the panel and its actions.
func Install(s *shell.Shell) {
	s.AddPanel(shell.Panel{ID: shell.PartsPanel, Title: "Parts", Dock: shell.LowerLeft, Draw: func(b kit.Box) { draw(s, b) }})
	s.Actions.Add(
		editor.Action{
			Label: "Select the next part", Menu: editor.EditMenu, Group: 10, Keys: []string{"PageDown"},
			Run: func() { stepPart(s, 1) },
		},
		editor.Action{
			Label: "Select the previous part", Menu: editor.EditMenu, Group: 10, Keys: []string{"PageUp"},
			Run: func() { stepPart(s, -1) },
		},
	)
	s.Actions.Add(roleActions(s)...)
	s.Actions.Add(sheetActions(s, materials.MaterialUV)...)
	s.Actions.Add(sheetActions(s, materials.ObjectUV)...)
}

func stepPart(s *shell.Shell, by int) {
	if count := len(s.Document().Parts); count > 0 {
		s.SelectPart((s.Selection.Part + by + count) % count)
	}
}

func draw(s *shell.Shell, b kit.Box) {
	d := s.Document()
	revealed := kit.State[int](b, "revealed")
	if d.CoarsestLOD() > 0 {
		drawLevels(s, b.Top(kit.Row+kit.Gap).Inset(kit.Gap, kit.Gap/2))
	}
	drawn := d.DrawnParts()
	b.Inset(kit.Gap, kit.Gap).Scroll("parts", func(list *kit.Box) {
		for i, binding := range d.Parts {
			row := list.Top(kit.Row + 2).Scope(i)
			selected := i == s.Selection.Part
			if selected && i != *revealed {
				*revealed = i
				row.Reveal()
			}
			// Rows just out of sight stay live, so that Tab can go on to them.
			if !row.At(row.Rect.Inset(-row.Px(kit.Bar))).Visible() {
				continue
			}
			name := d.PartName(i)
			in := row.Item(name, "", selected)
			if in.Clicked || in.Context {
				s.SelectPart(i)
			}
			row = row.Inset(kit.Gap, 2)
			drawEye(s, row.Left(kit.Row-kit.Gap), i)
			swatch := row.Left(kit.Row).Centered(16, 16)
			if textures := s.TexturesOf(binding.Sheet(materials.MaterialUV)); textures != nil && !d.RoleOf(i).Hull {
				thumbnail.Texture(swatch, textures[materials.AlbedoMap], materials.AlbedoMap)
			}
			row.Left(kit.Gap)
			drawBindings(s, row.Right(row.Width()*0.45), i)
			style := kit.Body
			if _, isDrawn := slices.BinarySearch(drawn, i); !isDrawn {
				style = style.In(kit.InkFaint)
			}
			row.Text(style, name)
		}
	})
}

// drawBindings shows a part's material, as a menu of all that it can be bound to.
func drawBindings(s *shell.Shell, b kit.Box, part int) {
	button := kit.Button{Icon: icons.NavigationArrowDropDown, Tip: "Choose this part's material and object, and what it is for", Flat: true}
	b.Right(kit.Row-kit.Gap).MenuButton(button, func() []kit.MenuItem {
		s.SelectPart(part)
		return s.MenuItems(append(bindings(s, part), roleActions(s)...))
	})
	b.Text(kit.Dim.End(), summary(s.Document(), part))
}

func bindings(s *shell.Shell, part int) (actions []editor.Action) {
	d := s.Document()
	for set := range materials.ObjectUV + 1 {
		for _, id := range d.Sheets() {
			if id.Set == set {
				actions = append(actions, editor.Action{
					Label:   fmt.Sprintf("%s: %s", kit.Capitalized(bind.Noun(set)), d.Sheet(id).Name),
					Checked: func() bool { return d.Parts[part].Sheet(set) == id },
					Run:     func() { rebind(s, "Bind "+bind.Noun(set), func(*stack.Document) stack.SheetID { return id }) },
				})
			}
		}
		actions = append(append(actions, sheetActions(s, set)[:2]...), editor.Action{})
	}
	return actions
}

func sheetActions(s *shell.Shell, set materials.UVSet) []editor.Action {
	noun := bind.Noun(set)
	group := 11 + int(set)
	return []editor.Action{
		{Label: "New " + noun + " for this part", Menu: editor.EditMenu, Group: group, Icon: icons.ContentAdd, Run: func() {
			rebind(s, "New "+noun, func(d *stack.Document) stack.SheetID { return d.AddSheet(set) })
		}},
		{Label: "Copy the " + noun + " for this part", Menu: editor.EditMenu, Group: group, Icon: icons.ContentContentCopy, Run: func() {
			rebind(s, "Copy "+noun, func(d *stack.Document) stack.SheetID { return d.CopySheet(d.Parts[s.Selection.Part].Sheet(set)) })
		}},
		{Label: "Remove unused " + noun + "s", Menu: editor.EditMenu, Group: group, Icon: icons.ActionDelete,
			Enabled: func() bool { return len(s.Document().Unused(set)) > 0 },
			Run: func() {
				s.Edit("Remove unused "+noun+"s", func(d *stack.Document) { d.RemoveUnused(set) })
				s.SelectPart(s.Selection.Part)
			}},
	}
}

// rebind gives the selected part the sheet that choose returns.
func rebind(s *shell.Shell, label string, choose func(*stack.Document) stack.SheetID) {
	s.Edit(label, func(d *stack.Document) { d.Bind(s.Selection.Part, choose(d)) })
	s.SelectPart(s.Selection.Part)
}
