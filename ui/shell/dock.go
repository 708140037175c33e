package shell

import (
	"cmp"
	"image"
	"slices"

	"gioui.org/unit"

	"patina/ui/editor"
	"patina/ui/kit"
)

// Dock names a place for panels.
type Dock int

// The docks. Bottom lies under the viewport.
const (
	Left Dock = iota
	LowerLeft
	Right
	Bottom
	dockCount
)

// Panel is a tab in a dock. It is drawn only while a document is open.
type Panel struct {
	ID    PanelID
	Title string
	Dock  Dock
	Draw  func(kit.Box)
	// Shown hides the tab while it returns false. It may be nil.
	Shown func() bool
}

// arrangement is what is remembered of the docks.
type arrangement struct {
	Sizes  [dockCount]unit.Dp `json:"sizes"`
	Tabs   [dockCount]PanelID `json:"tabs"`
	hidden bool
}

var firstArrangement = arrangement{Sizes: [dockCount]unit.Dp{Left: 280, Right: 320, Bottom: 108}}

type docks struct {
	arrangement
	panels []Panel
	// panes are where the docks and then the viewport lay in the last frame.
	panes [dockCount + 1]image.Rectangle
	// entering marks the one of them that is to take the keys.
	entering [dockCount + 1]bool
}

// AddPanel adds a tab after those in its dock, and an action that shows it.
func (s *Shell) AddPanel(p Panel) {
	if p.ID == "" || slices.ContainsFunc(s.docks.panels, func(other Panel) bool { return other.ID == p.ID }) {
		panic("the " + p.Title + " panel needs an ID of its own")
	}
	s.docks.panels = append(s.docks.panels, p)
	s.Actions.Add(editor.Action{Label: "Show the " + p.Title + " panel", Enabled: p.Shown, Run: func() {
		s.ShowPanel(p.ID)
		s.docks.entering[p.Dock] = true
	}})
}

// ShowPanel brings a tab to the front.
func (s *Shell) ShowPanel(id PanelID) {
	for _, p := range s.docks.panels {
		if p.ID == id {
			s.docks.Tabs[p.Dock] = id
			s.docks.hidden = false
		}
	}
}

// PanelInFront reports whether a tab is in sight.
func (s *Shell) PanelInFront(id PanelID) bool {
	return !s.docks.hidden && slices.Contains(s.docks.Tabs[:], id)
}

func (d *docks) install(s *Shell) {
	d.arrangement = firstArrangement
	s.Prefs.Remember("docks", &d.arrangement)
	s.Actions.Add(
		editor.Action{
			Label: "Hide the panels", Menu: editor.ViewMenu, Group: 90, Keys: []string{"Ctrl+Space"},
			Run: func() { d.hidden = !d.hidden }, Checked: func() bool { return d.hidden },
		},
		editor.Action{
			Label: "Go to the next panel", Menu: editor.ViewMenu, Group: 90, Keys: []string{"Ctrl+Tab"},
			Run: func() { d.step(s, 1) },
		},
		editor.Action{
			Label: "Go to the previous panel", Menu: editor.ViewMenu, Group: 90, Keys: []string{"Ctrl+Shift+Tab"},
			Run: func() { d.step(s, -1) },
		},
		editor.Action{Label: "Reset the layout", Menu: editor.ViewMenu, Group: 90, Run: func() { d.arrangement = firstArrangement }},
	)
}

// step moves the keys to another dock or the viewport, which by Tab can be hundreds of controls away.
func (d *docks) step(s *Shell, by int) {
	at := slices.IndexFunc(d.panes[:], s.UI.Focus().Rect.Overlaps)
	if at < 0 && by < 0 {
		at = 0 // so that a step back from nowhere reaches the last pane
	}
	next := (at + by + len(d.panes)) % len(d.panes)
	d.entering[next] = true
	d.hidden = false
}

// enter notes where a pane lies, and hands it the keys if they are due.
func (d *docks) enter(pane Dock, b kit.Box) kit.Box {
	d.panes[pane] = b.Rect
	if d.entering[pane] {
		d.entering[pane] = false
		b.Enter()
	}
	return b
}

// draw puts the docks around the edge of a box and returns its middle.
func (d *docks) draw(s *Shell, b kit.Box) kit.Box {
	if d.hidden {
		return b
	}
	const leastMiddle = 600
	widest := (b.Width() - leastMiddle) / 2
	left := b.Split("left divider", kit.LeftEdge, &d.Sizes[Left], 240, widest)
	right := b.Split("right divider", kit.RightEdge, &d.Sizes[Right], 280, widest)
	// Until it is dragged, the lower dock keeps to a share of the window.
	share := left.Height() * 0.33
	size := cmp.Or(d.Sizes[LowerLeft], share)
	lower := left.Split("lower divider", kit.BottomEdge, &size, kit.Bar, left.Height()-160)
	if size != share {
		d.Sizes[LowerLeft] = size
	}
	bottom := b.Split("bottom divider", kit.BottomEdge, &d.Sizes[Bottom], 44, b.Height()/2)
	for dock, pane := range [dockCount]kit.Box{Left: left, LowerLeft: lower, Right: right, Bottom: bottom} {
		if s.Document() != nil {
			d.drawDock(Dock(dock), d.enter(Dock(dock), pane).Scope(dock))
		}
	}
	return b
}

func (d *docks) drawDock(dock Dock, b kit.Box) {
	var (
		panels []Panel
		titles []string
	)
	for _, p := range d.panels {
		if p.Dock == dock && (p.Shown == nil || p.Shown()) {
			panels = append(panels, p)
			titles = append(titles, p.Title)
		}
	}
	if len(panels) == 0 {
		return
	}
	front := max(slices.IndexFunc(panels, func(p Panel) bool { return p.ID == d.Tabs[dock] }), 0)
	if dock != Bottom || len(panels) > 1 {
		b.Top(kit.Bar).Tabs(titles, &front)
	}
	d.Tabs[dock] = panels[front].ID
	b.Scope(panels[front].ID).Clip(panels[front].Draw)
}
