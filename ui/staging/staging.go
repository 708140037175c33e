// Package staging is the Scene panel: the sky, the sun, the camera's effects, team colours and the blend plane.
package staging

import (
	"context"
	"image"
	"path/filepath"
	"strings"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/assets/sky"
	"patina/stack"
	"patina/textures/imagefile"
	"patina/ui/bind"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
)

type panel struct {
	*shell.Shell
	loading *editor.Job
	// revealPlane scrolls to the plane's rows in the next frame.
	revealPlane bool
	gizmo
}

// Install adds the panel, its actions and the plane's gizmo.
func Install(s *shell.Shell) {
	p := &panel{Shell: s}
	s.AddPanel(shell.Panel{
		ID: shell.ScenePanel, Title: "Scene", Dock: shell.Right, Draw: func(b kit.Box) { s.EditForm(b, "scene", p.rows) },
	})
	for _, made := range sky.Skies {
		s.Actions.Add(editor.Action{Label: "Sky: " + made.Label, Icon: icons.ImageWBSunny, Run: func() { p.setSky(made.Name) }})
	}
	s.Actions.Add(
		editor.Action{Label: "Open a sky…", Menu: editor.FileMenu, Group: 25, Icon: icons.ImageWBSunny, Run: p.chooseSky},
		editor.Action{Label: "Export the sky as DDS…", Menu: editor.FileMenu, Group: 60, Run: p.exportSky},
		editor.Action{Label: "Add a waterline or snow line", Menu: editor.ToolsMenu, Group: 50, Icon: icons.PlacesPool, Run: p.showPlane},
		editor.Action{
			Label: "Fix the blend plane into the textures", Menu: editor.ToolsMenu, Group: 50,
			Run: p.fixPlane, Enabled: func() bool { return s.Document().Stage.Plane.On },
		},
	)
	s.View.AddOverlay(p.drawGizmo)
	s.OnOpen(func() { p.model = nil })
	s.OnDrop(func(paths []string) bool {
		isSky := len(paths) == 1 && strings.EqualFold(filepath.Ext(paths[0]), ".hdr")
		if isSky {
			p.setSky(paths[0])
		}
		return isSky
	})
}

func (p *panel) rows(f *kit.Form, d *stack.Document) {
	p.skyRows(f, d.Stage.Sky)
	for _, section := range []struct{ title, group string }{{"Sun and ground", "Light"}, {"Camera", "Camera"}, {"Team colours", "Team"}} {
		if f.Section(section.title, true) {
			bind.Group(f, d, section.group, 0)
		}
	}
	above := f.Rect.Min
	if f.Section("Blend plane", true) {
		p.planeRows(f, d)
	}
	if p.revealPlane {
		f.At(image.Rectangle{above, image.Pt(f.Rect.Max.X, f.Rect.Min.Y)}).Reveal()
		p.revealPlane = false
	}
}

func (p *panel) skyRows(f *kit.Form, now stack.Sky) {
	var labels []string
	chosen := len(sky.Skies)
	for i, made := range sky.Skies {
		labels = append(labels, made.Label)
		if made.Name == now.Name && now.Files == nil {
			chosen = i
		}
	}
	if now.Files != nil {
		labels = append(labels, now.Name)
	}
	if f.Labelled("Sky", "The light around the model. Choosing a sky also sets its sun.").Dropdown("Sky", "", labels, &chosen) {
		p.setSky(sky.Skies[chosen].Name)
	}
	switch f.Buttons(
		kit.Button{
			Label: "Your own…", Icon: icons.FileFolderOpen,
			Tip: "An HDR or ordinary panorama, a DDS cubemap, or any one of five or six faces.",
		},
		kit.Button{
			Label: "Export DDS…", Icon: icons.FileFileUpload, Tip: "Writes the prefiltered cubemap with all its levels, for an engine.",
		},
	) {
	case 0:
		p.chooseSky()
	case 1:
		p.exportSky()
	}
}

func (p *panel) chooseSky() {
	p.Files.Choose(editor.Request{
		Title: "Open a panorama, a cubemap or one face of a sky", Kind: "Images", Extensions: imagefile.Extensions,
	}, p.setSky)
}

func (p *panel) setSky(nameOrPath string) {
	p.loading.Cancel()
	p.loading = p.Jobs.Start("Preparing the sky "+filepath.Base(nameOrPath), func(context.Context, stack.Progress) (func(), error) {
		chosen, err := stack.OpenSky(nameOrPath)
		return func() {
			p.Edit("Sky: "+chosen.Name, func(d *stack.Document) { p.Messages.Error(d.Stage.SetSky(chosen)) })
		}, err
	})
}

func (p *panel) exportSky() {
	p.ChooseNew("Export the prefiltered sky", "DDS cubemap", "sky.dds", func(path string) {
		stage := p.Document().Stage
		p.Jobs.StartWriting("Exporting the sky", func(context.Context, stack.Progress) (func(), error) {
			return func() { p.Messages.Success("Exported the sky to " + path) }, stage.ExportSky(path)
		})
	})
}
