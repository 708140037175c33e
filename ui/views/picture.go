package views

import (
	"context"

	"patina/stack"
	"patina/viewport"
)

// savePicture draws what the viewport shows again, at twice its size and with exact textures.
func (v *views) savePicture() {
	state := v.View.State
	state.Size = state.Size.Mul(2)
	exact := v.Exact(v.Document())
	v.ChooseNew("Save a picture", "PNG picture", v.Document().Name+".png", func(path string) {
		v.Jobs.StartWriting("Saving a picture", func(ctx context.Context, progress stack.Progress) (func(), error) {
			composite, err := exact(ctx)
			if err != nil {
				return nil, err
			}
			scene, err := state.Build(ctx, composite)
			if err != nil {
				return nil, err
			}
			picture, err := viewport.Render(ctx, scene, viewport.LiveSamples, progress)
			if err != nil {
				return nil, err
			}
			return func() { v.Messages.Success("Saved the picture as " + path) }, viewport.SavePNG(path, picture)
		})
	})
}
