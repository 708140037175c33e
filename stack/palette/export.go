package palette

import (
	"context"
	"io"

	"patina/assets/gltf"
	"patina/materials"
	"patina/materials/library"
	"patina/presets"
	"patina/stack"
	"patina/stack/safefile"
)

// SaveModel writes a composite's model, baked for a look, as a GLB.
func SaveModel(ctx context.Context, path string, c *stack.Composite, look *presets.Look) error {
	return c.Document.Guard().Write(path, bakedModel(ctx, c, look))
}

// Export writes a look's four files into a folder, with the model baked for it.
func Export(ctx context.Context, folder string, c *stack.Composite, look *presets.Look, guard safefile.Guard) error {
	identity := safefile.Export{Target: "palette", Name: c.Document.Name, Condition: look.Name}
	batch, err := guard.With(c.Document.Guard().Inputs...).BeginExport(folder, identity)
	if err != nil {
		return err
	}
	defer batch.Close()
	if err := Write(batch, library.FileName(look.Name), look); err != nil {
		return err
	}
	if err := batch.Write(library.FileName(c.Document.Name)+".glb", bakedModel(ctx, c, look)); err != nil {
		return err
	}
	_, err = batch.Commit()
	return err
}

func bakedModel(ctx context.Context, c *stack.Composite, look *presets.Look) func(io.Writer) error {
	return func(w io.Writer) error {
		baked, err := Bake(ctx, c, look)
		if err != nil {
			return err
		}
		return gltf.NewWriter(baked.Model, int(materials.MaterialUV)).Encode(w)
	}
}
