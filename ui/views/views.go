// Package views is the ways of looking: inspection modes, the 2D view, the turntable and saved pictures.
package views

import (
	"slices"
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
		mode{"Wear threshold", viewport.View{Mode: viewport.WearThreshold}},
		mode{"Material UVs", viewport.View{Mode: viewport.UVChecker, Set: materials.MaterialUV}},
		mode{"Object UVs", viewport.View{Mode: viewport.UVChecker, Set: materials.ObjectUV}},
	)
}

// Install adds the bar over the viewport and the View menu.
func Install(s *shell.Shell) {
	v := &views{Shell: s, mip: editor.Derive(s.Session, "Making mips", makeMip)}
	v.mip.Keep = true // while the pointer is off the texture
	for i, m := range modes() {
		a := editor.Action{Label: "View: " + m.label, Run: func() { s.View.State.Show(m.view) }, Checked: func() bool { return s.View.State.View == m.view }}
		if m.view.Mode != viewport.OneChannel {
			a.Label, a.Menu = m.label, editor.ViewMenu
		}
		if i == 0 {
			a.Keys = []string{"M"}
		} else if m.view == MaskView {
			a.Keys, a.Run = []string{"Shift+M"}, func() { ToggleMask(s) }
		}
		s.Actions.Add(a)
	}
	s.Actions.Add(
		editor.Action{Label: "Next channel", Menu: editor.ViewMenu, Keys: []string{"C"}, Run: func() { v.stepChannel(1) }},
		editor.Action{Label: "Previous channel", Menu: editor.ViewMenu, Keys: []string{"Shift+C"}, Run: func() { v.stepChannel(-1) }},
	)
	s.Actions.Add(slices.Concat(v.layouts(), v.buttons())...)
	s.View.AddToBar(v.drawBar)
	s.View.AddOverlay(v.drawSheet)
	s.View.AddOverlay(v.drawMaskCaption)
	s.OnFrame(v.turn)
}

func (v *views) stepChannel(by materials.Channel) {
	now, next := v.View.State.View, min(by, 0)
	if now.Mode == viewport.OneChannel {
		next = now.Channel + by
	}
	v.View.State.Show(viewport.View{Mode: viewport.OneChannel, Channel: (next + materials.ChannelCount) % materials.ChannelCount})
}

func (v *views) layouts() (actions []editor.Action) {
	for i, label := range []string{"3D view", "3D and 2D views", "2D view"} {
		layout := viewport.Layout(i)
		actions = append(actions, editor.Action{
			Label: label, Menu: editor.ViewMenu, Group: 10, Keys: []string{[...]string{"F5", "F6", "F7"}[i]},
			Checked: func() bool { return v.View.State.Layout == layout },
			Run: func() {
				if v.View.State.Layout != layout {
					v.View.State.Layout = layout
					v.View.Reframe()
				}
			},
		})
	}
	return actions
}

func (v *views) buttons() []editor.Action {
	scene := &v.View.State
	return []editor.Action{
		{Label: "Frame everything", Menu: editor.ViewMenu, Group: 20, Keys: []string{"F"}, Icon: icons.ImageCenterFocusStrong,
			Run: v.View.FrameEverything},
		{Label: "Wireframe", Menu: editor.ViewMenu, Group: 20, Keys: []string{"W"}, Icon: icons.ImageGridOn,
			Run: func() { scene.Wireframe = !scene.Wireframe }, Checked: func() bool { return scene.Wireframe }},
		{Label: "Turntable", Menu: editor.ViewMenu, Group: 20, Keys: []string{"T"}, Icon: icons.ActionAutorenew,
			Run: v.toggleTurntable, Checked: func() bool { return !v.turned.IsZero() }},
		{Label: "Save a picture…", Menu: editor.ViewMenu, Group: 30, Keys: []string{"F12"}, Icon: icons.ImagePhotoCamera,
			Run: v.savePicture, Enabled: func() bool { return v.View.Shown.Composite != nil }},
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
	list, now := modes(), v.View.State.View
	list = append(list, mode{"Validation", viewport.View{Mode: viewport.Validation}})
	labels, chosen := make([]string, len(list)), -1
	for i, m := range list {
		if labels[i] = m.label; m.view == now {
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
		v.ActionButton(cell, v.layouts()[i], kit.Button{Label: [...]string{"3D", "Split", "2D"}[i], Flat: true})
	}
	bar.Left(2 * kit.Gap)
	buttons := v.buttons()
	for i, cell := range bar.Right(4*28).Columns(len(buttons), 2) {
		v.ActionButton(cell, buttons[i], kit.Button{Flat: true})
	}
	bar.Right(2 * kit.Gap)
}
