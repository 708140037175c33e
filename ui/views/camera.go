package views

import (
	"time"

	"patina/ui/editor"
)

// sides are the views along the axes. Their keys follow Blender's number pad.
var sides = []struct {
	label, key string
	yaw, pitch float32
	inMenu     bool
}{
	{"Front view", "Alt+1", 0, 0, true},
	{"Side view", "Alt+3", 90, 0, true},
	{"Top view", "Alt+7", 0, 90, true},
	{"Back view", "Ctrl+1", 180, 0, false},
	{"Other side view", "Ctrl+3", -90, 0, false},
	{"Bottom view", "Ctrl+7", 0, -90, false},
}

func (v *views) cameraActions() (actions []editor.Action) {
	const group = 15
	camera := &v.View.State.Camera
	for _, side := range sides {
		a := editor.Action{Label: side.label, Group: group, Keys: []string{side.key}, Run: func() {
			v.turned = time.Time{}
			camera.Yaw, camera.Pitch = side.yaw, side.pitch
			v.View.Reframe()
		}}
		if side.inMenu {
			a.Menu = editor.ViewMenu
		}
		actions = append(actions, a)
	}
	return append(actions, editor.Action{
		Label: "Orthographic", Menu: editor.ViewMenu, Group: group, Keys: []string{"Alt+5"},
		Run:     func() { camera.Orthographic = !camera.Orthographic },
		Checked: func() bool { return camera.Orthographic },
	})
}
