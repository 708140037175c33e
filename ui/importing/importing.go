// Package importing brings in folders of textures, and keeps the project in step with the files that it came from.
package importing

import (
	"context"
	"path/filepath"
	"slices"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/stack"
	"patina/stack/importers"
	"patina/textures/imagefile"
	"patina/ui/editor"
	"patina/ui/shell"
)

const menuGroup = 20

// Install adds the import dialog, variants, reloading and relinking.
func Install(s *shell.Shell) {
	fromSet := false
	s.OnOpen(func() {
		origin := s.Document().Origin
		fromSet = false
		s.Jobs.Start("Looking at "+filepath.Base(origin), func(context.Context, stack.Progress) (func(), error) {
			holds := importers.HoldsTextureSet(origin)
			return func() { fromSet = holds }, nil
		})
	})
	s.Actions.Add(editor.Action{
		Label: "Import textures…", Menu: editor.FileMenu, Group: menuGroup, Keys: []string{"Ctrl+I"}, Icon: icons.ImagePhotoLibrary,
		Run: func() {
			request := editor.Request{Want: editor.Folder, Title: "Import a folder of textures"}
			s.Files.Choose(request, func(dir string) { scan(s, dir, nil) })
		},
	}, editor.Action{
		Label: "Change which file goes where…", Menu: editor.FileMenu, Group: menuGroup,
		Enabled: func() bool { return fromSet },
		Run:     func() { scan(s, s.Document().Origin, nil) },
	}, editor.Action{
		Label: "Choose a variant or skin…", Menu: editor.FileMenu, Group: menuGroup,
		Enabled: func() bool { return !fromSet && s.Document().Origin != "" },
		Run:     func() { offerVariants(s) },
	})
	s.OnDrop(func(paths []string) bool { return drop(s, paths) })
	followSources(s)
}

// drop takes images, and a folder of them.
func drop(s *shell.Shell, paths []string) bool {
	switch {
	case !slices.ContainsFunc(paths, func(path string) bool { return !imagefile.IsImage(path) }):
		scan(s, filepath.Dir(paths[0]), paths)
	case importers.HoldsTextureSet(paths[0]):
		scan(s, paths[0], nil)
	default:
		return false
	}
	return true
}

// scan guesses the roles of a folder's images, or only of some, and shows them.
func scan(s *shell.Shell, dir string, only []string) {
	s.Jobs.Start("Reading "+filepath.Base(dir), func(context.Context, stack.Progress) (func(), error) {
		set, err := importers.ScanFolder(dir)
		if err == nil && only != nil {
			set.Files = slices.DeleteFunc(set.Files, func(a importers.Assignment) bool { return !slices.Contains(only, a.Path) })
		}
		return func() { showRoles(s, set) }, err
	})
}
