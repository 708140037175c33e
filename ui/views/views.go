// Package views is the ways of looking: inspection modes, the 2D view, the turntable and saved pictures.
package views

import (
	"time"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials"
	"patina/textures"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
	"patina/viewport"
)

// turntableSpeed is in degrees a second.
const turntableSpeed = 24

type views struct {
	*shell.Shell
	// turned is when the turntable last moved, or zero while it is off.
	turned time.Time
	mip    *editor.Derived[mipLevel, *textures.Bytes]
}

type mode struct {
	label string
	view  viewport.View
}

func modes() []mode {
	list := []mode{{"Shaded", viewport.View{}}}
	for c := range materials.ChannelCount {
		list = append(list, mode{c.Info().Label, viewport.View{Mode: viewport.OneChannel, Channel: c}})
	}
	return append(list,
		mode{"Layer's mask", MaskView},
		mode{"Substances", viewport.View{Mode: viewport.Substances}},
		mode{"Wear threshold", viewport.View{Mode: viewport.WearThreshold}},
		mode{"Material UVs", viewport.View{Mode: viewport.UVChecker, Set: materials.MaterialUV}},
		mode{"Object UVs", viewport.View{Mode: viewport.UVChecker, Set: materials.ObjectUV}},
	)
}

// Install adds the bar over the viewport and the View menu.
func Install(s *shell.Shell) {
	v := &views{Shell: s, mip: editor.Derive(s.Session, "Making mips", makeMip)}
	v.mip.Keep = true // while the pointer is off the texture
	for _, m := range modes() {
		s.Actions.Add(v.modeAction(m))
	}
	s.Actions.Add(
		editor.Action{Label: "Next channel", Menu: editor.ViewMenu, Keys: []string{"C"}, Run: func() { v.stepChannel(1) }},
		editor.Action{Label: "Previous channel", Menu: editor.ViewMenu, Keys: []string{"Shift+C"}, Run: func() { v.stepChannel(-1) }},
	)
	for layout := range layouts {
		s.Actions.Add(v.layoutAction(viewport.Layout(layout)))
	}
	s.Actions.Add(v.cameraActions()...)
	s.Actions.Add(v.buttons()...)
	s.Actions.Add(v.saveActions()...)
	s.Actions.Add(editor.Action{
		Label: "Moving fire", Menu: editor.ViewMenu, Group: 20,
		Run: func() { s.View.State.HoldFlames = !s.View.State.HoldFlames }, Checked: func() bool { return !s.View.State.HoldFlames },
	})
	s.View.AddToBar(v.drawBar)
	s.View.AddOverlay(v.drawSheet)
	s.View.AddOverlay(v.drawMaskCaption)
	s.OnFrame(v.turn)
}

func (v *views) modeAction(m mode) editor.Action {
	state := &v.View.State
	a := editor.Action{
		Label:   m.label,
		Menu:    editor.ViewMenu,
		Run:     func() { state.Show(m.view) },
		Checked: func() bool { return state.View == m.view },
	}
	switch m.view.Mode {
	case viewport.Shaded:
		a.Keys = []string{"M"}
	case viewport.LayerMask:
		a.Keys = []string{"Shift+M"}
		a.Run = func() { ToggleMask(v.Shell) }
	case viewport.OneChannel: // too many for a menu
		a.Label = "View: " + m.label
		a.Menu = ""
	}
	return a
}

// stepChannel goes round the channels. From any other view it starts at the first or the last.
func (v *views) stepChannel(by materials.Channel) {
	next := min(by, 0)
	if now := v.View.State.View; now.Mode == viewport.OneChannel {
		next = now.Channel + by
	}
	next = (next + materials.ChannelCount) % materials.ChannelCount
	v.View.State.Show(viewport.View{Mode: viewport.OneChannel, Channel: next})
}

var layouts = []struct{ label, short, key string }{
	viewport.ModelOnly: {"3D view", "3D", "F5"},
	viewport.Split:     {"3D and 2D views", "Split", "F6"},
	viewport.SheetOnly: {"2D view", "2D", "F7"},
}

func (v *views) layoutAction(layout viewport.Layout) editor.Action {
	return editor.Action{
		Label: layouts[layout].label, Menu: editor.ViewMenu, Group: 10, Keys: []string{layouts[layout].key},
		Checked: func() bool { return v.View.State.Layout == layout },
		Run: func() {
			if v.View.State.Layout != layout {
				v.View.State.Layout = layout
				v.View.Reframe()
			}
		},
	}
}

func (v *views) buttons() []editor.Action {
	state := &v.View.State
	return []editor.Action{
		{Label: "Frame everything", Menu: editor.ViewMenu, Group: 20, Keys: []string{"F"}, Icon: icons.ImageCenterFocusStrong,
			Run: v.View.FrameEverything},
		{Label: "Wireframe", Menu: editor.ViewMenu, Group: 20, Keys: []string{"W"}, Icon: icons.ImageGridOn,
			Run: func() { state.Wireframe = !state.Wireframe }, Checked: func() bool { return state.Wireframe }},
		{Label: "Turntable", Menu: editor.ViewMenu, Group: 20, Keys: []string{"T"}, Icon: icons.ActionAutorenew,
			Run: v.toggleTurntable, Checked: func() bool { return !v.turned.IsZero() }},
		{Label: "Save a picture…", Menu: editor.ViewMenu, Group: 30, Keys: []string{"F12"}, Icon: icons.ImagePhotoCamera,
			Run: func() { v.savePicture(false) }, Enabled: v.hasPicture},
	}
}

func (v *views) toggleTurntable() {
	if v.turned.IsZero() {
		v.turned = time.Now()
	} else {
		v.turned = time.Time{}
	}
}

func (v *views) turn() {
	if v.turned.IsZero() {
		return
	}
	if !v.UI.Held() {
		v.View.State.Camera = v.View.State.Camera.Orbit(turntableSpeed*float32(time.Since(v.turned).Seconds()), 0)
	}
	v.turned = time.Now()
	v.View.Animate()
}

func (v *views) drawBar(bar *kit.Box) {
	list := modes()
	now := v.View.State.View
	list = append(list, mode{"Validation", viewport.View{Mode: viewport.Validation}})
	if now.Mode == viewport.Cause {
		list = append(list, mode{kit.Sentence(string(now.Cause)), now})
	}
	labels := make([]string, len(list))
	chosen := -1
	for i, m := range list {
		labels[i] = m.label
		if m.view == now {
			chosen = i
		}
	}
	if bar.Left(132).Dropdown("View mode", "What the model shows. C steps through the channels and M returns to shaded.", labels, &chosen) {
		v.View.State.Show(list[chosen].view)
	}
	bar.Left(2 * kit.Gap)
	segments := bar.Left(126)
	segments.Round(kit.Well)
	for i, cell := range segments.Inset(2, 2).Columns(3, 2) {
		v.ActionButton(cell, v.layoutAction(viewport.Layout(i)), kit.Button{Label: layouts[i].short, Flat: true})
	}
	bar.Left(2 * kit.Gap)
	buttons := v.buttons()
	for i, cell := range bar.Right(4*28).Columns(len(buttons), 2) {
		v.ActionButton(cell, buttons[i], kit.Button{Flat: true})
	}
	bar.Right(2 * kit.Gap)
}
