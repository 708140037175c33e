package views

import (
	"context"

	"patina/stack"
	"patina/viewport"
)

// savePicture draws what the viewport shows again, at twice its size and with exact textures.
func (v *views) savePicture() {
	scene, exact := v.View.Shown, v.Exact()
	scene.Size = scene.Size.Mul(2)
	v.ChooseNew("Save a picture", "PNG picture", v.Document().Name+".png", func(path string) {
		v.Jobs.StartWriting("Saving a picture", func(ctx context.Context, progress stack.Progress) (_ func(), err error) {
			if scene.Composite, err = exact(ctx); err != nil {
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
