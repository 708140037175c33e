package importing

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"gioui.org/unit"

	"patina/materials"
	"patina/stack"
	"patina/stack/importers"
	"patina/ui/kit"
	"patina/ui/shell"
)

const roleRow unit.Dp = 40

// showRoles shows which file goes where, for the user to change.
func showRoles(s *shell.Shell, set *importers.TextureSet) {
	height := min(170+roleRow*unit.Dp(len(set.Files)), 620)
	s.ShowDialog(shell.Dialog{Title: "Import " + filepath.Base(set.Origin), Width: 820, Height: height, Draw: func(body kit.Box) bool {
		used := slices.ContainsFunc(set.Files, func(a importers.Assignment) bool { return a.Role != importers.Unused })
		footer := body.Footer().Disabled(!used)
		body.Form("files", func(f *kit.Form) {
			f.Paragraph(kit.Dim, "This is how Patina reads each file. Change any that it guessed wrong.")
			f.Space(kit.Gap)
			for i := range set.Files {
				drawRole(f.Top(roleRow).Scope(i), &set.Files[i])
			}
		})
		d := s.Document()
		selected := s.Selection.Material(d).Name
		toSelected := kit.Button{Label: "Apply to " + selected, Tip: "Replaces the layers of the selected material.", Primary: true}
		toAll := kit.Button{Label: "Apply to all", Tip: "Replaces the layers of every material. Files named after one go to that one."}
		switch {
		case footer.Answer(toSelected):
			apply(s, set, s.Selection.Sheets[materials.MaterialUV])
		case len(d.Materials) > 1 && footer.Answer(toAll):
			apply(s, set)
		case footer.ButtonLeft(kit.Button{Label: "Open as a new project", Tip: "Shows the textures on a plane of their own shape."}):
			s.AfterSaving(func() { s.Files.OpenWith(set.Origin, set.Open) })
		default:
			return false
		}
		return true
	}})
}

func drawRole(row kit.Box, a *importers.Assignment) {
	name := filepath.Base(a.Path)
	style := kit.Body
	row.Top(1).Fill(kit.Line)
	if chooseRole(row.Right(260), "Role of "+name, "", importers.Roles, &a.Role) {
		a.Why = ""
	}
	if a.Role.HasSpareAlpha() && a.Alpha != "" {
		row.Right(kit.Gap)
		if chooseRole(row.Right(150), "Alpha of "+name, "Alpha: ", importers.AlphaRoles, &a.Alpha) {
			a.Why = ""
		}
	}
	row.Right(kit.Margin)
	row = row.Inset(0, kit.Gap)
	if a.Why != "" {
		row.Bottom(15).Text(kit.Caption.In(kit.InkFaint), kit.Capitalized(a.Why))
	}
	if a.Role == importers.Unused {
		style = style.In(kit.InkFaint)
	}
	row.Text(style, name)
}

func chooseRole(cell kit.Box, label, prefix string, roles []importers.Role, role *importers.Role) (changed bool) {
	names := make([]string, len(roles))
	for i, r := range roles {
		names[i] = prefix + string(r)
	}
	chosen := slices.Index(roles, *role)
	changed = cell.Centered(cell.Width(), kit.Row).Dropdown(label, "", names, &chosen)
	if changed {
		*role = roles[chosen]
	}
	return changed
}

func apply(s *shell.Shell, set *importers.TextureSet, only ...int) {
	label := "Import " + filepath.Base(set.Origin)
	s.Rework(label, func(ctx context.Context, d *stack.Document, _ stack.Progress) (*stack.Document, []string, error) {
		return set.Apply(ctx, d, only...)
	})
}

func offerVariants(s *shell.Shell) {
	origin := s.Document().Origin
	s.Jobs.Start("Reading "+filepath.Base(origin), func(ctx context.Context, _ stack.Progress) (func(), error) {
		scene, err := importers.ReadScene(ctx, origin)
		return func() { showVariants(s, origin, scene.Choices) }, err
	})
}

func showVariants(s *shell.Shell, origin string, choices []string) {
	path := origin
	for _, choice := range choices {
		path = strings.TrimSuffix(path, "#"+choice)
	}
	if len(choices) < 2 {
		s.Messages.Info(fmt.Sprintf("%s has no other variants or skins.", filepath.Base(path)))
		return
	}
	height := min(70+28*unit.Dp(len(choices)), 520)
	title := "Open a variant of " + filepath.Base(path)
	s.ShowDialog(shell.Dialog{Title: title, Width: 420, Height: height, Draw: func(body kit.Box) (done bool) {
		body.Form("variants", func(f *kit.Form) {
			for _, choice := range choices {
				row := f.Top(28)
				if row.Item(choice, "", path+"#"+choice == origin).Clicked {
					s.OpenSource(path + "#" + choice)
					done = true
				}
				row.Inset(2*kit.Gap, 0).Text(kit.Body, choice)
			}
		})
		return done
	}})
}
