package editor

import (
	"cmp"
	"slices"
)

// Menu names one of the menus.
type Menu string

// The menus. An action in none is still in the palette.
const (
	FileMenu      Menu = "File"
	EditMenu      Menu = "Edit"
	LayerMenu     Menu = "Layer"
	ToolsMenu     Menu = "Tools"
	ViewMenu      Menu = "View"
	ConditionMenu Menu = "Condition"
	HelpMenu      Menu = "Help"
)

// Menus lists the menus from the left.
var Menus = []Menu{FileMenu, EditMenu, LayerMenu, ToolsMenu, ViewMenu, ConditionMenu, HelpMenu}

// place orders the menus, with the actions that are in none last.
func (m Menu) place() int {
	if i := slices.Index(Menus, m); i >= 0 {
		return i
	}
	return len(Menus)
}

// Action is something that the user can ask for, from a menu, a key or the palette.
type Action struct {
	// ID may be empty.
	ID    ActionID
	Label string
	Menu  Menu
	// Group orders a menu, with a divider between groups.
	Group int
	// Keys are written like "Ctrl+Alt+Shift+Z", "F1" and "[". The first is shown.
	Keys []string
	Icon []byte
	Run  func()
	// Enabled and Checked may be nil.
	Enabled, Checked func() bool
	// Anytime allows it before a document is open.
	Anytime bool
	// Types marks one that gives a text field the keys, so that what is typed straight after it goes there.
	Types bool
}

// Actions is the one list behind menus, keys and the palette.
type Actions struct{ sources []func() []Action }

// Add lists actions.
func (a *Actions) Add(list ...Action) { a.AddChanging(func() []Action { return list }) }

// AddChanging lists actions that come and go, such as recent files.
func (a *Actions) AddChanging(list func() []Action) { a.sources = append(a.sources, list) }

// All returns the actions in menu order.
func (a *Actions) All() (all []Action) {
	for _, source := range a.sources {
		all = append(all, source()...)
	}
	slices.SortStableFunc(all, func(a, b Action) int {
		return cmp.Or(cmp.Compare(a.Menu.place(), b.Menu.place()), cmp.Compare(a.Group, b.Group))
	})
	return all
}

// Can reports whether an action is possible now.
func (s *Session) Can(a Action) bool {
	return (a.Anytime || s.History != nil) && (a.Enabled == nil || a.Enabled())
}

// Press runs the first possible action that has a key, and reports whether there was one.
func (s *Session) Press(key string) bool {
	return s.RunFirst(func(a Action) bool { return slices.Contains(a.Keys, key) })
}

// HasKey reports whether any action has a key.
func (s *Session) HasKey(key string) bool {
	return slices.ContainsFunc(s.Actions.All(), func(a Action) bool { return slices.Contains(a.Keys, key) })
}

// RunAction runs an action if it is possible, and reports whether it was.
func (s *Session) RunAction(id ActionID) bool {
	return s.RunFirst(func(a Action) bool { return a.ID == id })
}

// RunFirst runs the first possible action that matches, and reports whether there was one.
func (s *Session) RunFirst(match func(Action) bool) bool {
	for _, a := range s.Actions.All() {
		if match(a) && s.Can(a) {
			a.Run()
			return true
		}
	}
	return false
}
