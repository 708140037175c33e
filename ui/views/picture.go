package views

import (
	"context"

	"patina/stack"
	"patina/ui/editor"
	"patina/viewport"
	"patina/viewport/display"
)

// animationSamples is fewer than a still gets, since no frame is seen for long.
const animationSamples = 6

// saveActions are beside the plain picture, which has a button.
func (v *views) saveActions() []editor.Action {
	action := func(label string, run func()) editor.Action {
		return editor.Action{Label: label, Menu: editor.ViewMenu, Group: 30, Run: run, Enabled: v.hasPicture}
	}
	return []editor.Action{
		action("Save a picture with no backdrop…", func() { v.savePicture(true) }),
		action("Save a turntable…", func() { v.saveAnimation("turntable", display.Turntable) }),
		action("Save peak to dead…", func() { v.saveAnimation("peak to dead", display.Life) }),
	}
}

func (v *views) hasPicture() bool { return v.View.Shown.Composite != nil }

// savePicture draws what the viewport shows again, at twice its size.
func (v *views) savePicture(transparent bool) {
	state := v.View.State
	state.Size = state.Size.Mul(2)
	state.Transparent = transparent
	write := v.writer(state, func(ctx context.Context, content display.Content, path string, progress stack.Progress) error {
		picture, err := viewport.Render(ctx, state.Scene(content), viewport.LiveSamples, progress)
		if err != nil {
			return err
		}
		return viewport.SavePNG(path, picture)
	})
	v.ChooseNew("Save a picture", "PNG picture", v.Document().Name+".png", write)
}

func (v *views) saveAnimation(name string, motion display.Motion) {
	state := v.View.State
	animation := display.Animation{Motion: motion, Frames: display.DefaultFrames, Samples: animationSamples}
	write := v.writer(state, func(ctx context.Context, content display.Content, path string, progress stack.Progress) error {
		frames, err := animation.Render(ctx, state, content, progress)
		if err != nil {
			return err
		}
		return display.SaveAnimation(path, frames)
	})
	v.ChooseNew("Save an animation as .gif or .png", "Animated GIF or PNG", v.Document().Name+" "+name+".gif", write, "png")
}

// writer returns what starts writing a file in the background, from exact textures.
func (v *views) writer(state display.State, write func(context.Context, display.Content, string, stack.Progress) error) func(path string) {
	exact := v.Exact(v.Document())
	return func(path string) {
		v.Jobs.StartWriting("Saving a picture", func(ctx context.Context, progress stack.Progress) (func(), error) {
			composite, err := exact(ctx)
			if err != nil {
				return nil, err
			}
			content, err := state.Content(ctx, composite)
			if err != nil {
				return nil, err
			}
			return func() { v.Messages.Success("Saved the picture as " + path) }, write(ctx, content, path, progress)
		})
	}
}
