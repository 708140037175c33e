package views

import (
	"context"
	"io"

	"patina/stack"
	"patina/stack/safefile"
	"patina/textures"
	"patina/textures/imagefile"
	"patina/viewport"
)

// savePicture draws what the viewport shows again, at twice its size and with exact textures.
func (v *views) savePicture() {
	scene, exact := v.View.Shown, v.Exact()
	scene.Size = scene.Size.Mul(2)
	v.ChooseNew("Save a picture", "PNG picture", v.Document().Name+".png", func(path string) {
		v.StartLasting("Saving a picture", func(ctx context.Context, progress stack.Progress) (_ func(), err error) {
			if scene.Composite, err = exact(ctx); err != nil {
				return nil, err
			}
			return func() { v.Say("Saved the picture as " + path) }, writePicture(ctx, path, scene, progress)
		})
	})
}

func writePicture(ctx context.Context, path string, scene viewport.Scene, progress stack.Progress) error {
	renderer, err := viewport.Open()
	if err != nil {
		return err
	}
	defer renderer.Close()
	picture, err := renderer.Render(ctx, scene, viewport.LiveSamples, progress)
	if err != nil {
		return err
	}
	return safefile.Write(path, func(w io.Writer) error {
		return imagefile.EncodePNG(w, &textures.Bytes{Width: scene.Size.X, Height: scene.Size.Y, Pix: picture.Pix})
	})
}
