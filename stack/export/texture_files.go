package export

import (
	"io"
	"path"

	"golang.org/x/sync/errgroup"

	"patina/materials"
	"patina/stack"
	"patina/stack/manifest"
	"patina/textures"
	"patina/textures/imagefile"
)

// FileName is the name that a texture ships under.
func (p *Plan) FileName(t materials.Texture) string {
	if _, compressed := p.Compression(t); compressed {
		return t.String() + ".dds"
	}
	return t.String() + ".png"
}

const heightFile = manifest.Height + ".png"

// writeSheet writes a sheet's planned textures into a folder.
func (j *job) writeSheet(folder string, id stack.SheetID, progress stack.Progress) error {
	var group errgroup.Group
	// Each texture uses every core. A second fills the pauses for memory and the disk; more would only take room.
	group.SetLimit(2)
	list := j.Textures(id)
	for i, own := range progress.Parts(len(list)) {
		group.Go(func() error {
			defer own(1)
			return j.writeTexture(folder, id, list[i], own)
		})
	}
	return group.Wait()
}

func area(size textures.Grid) float32 { return float32(size.Width * size.Height) }

func (j *job) writeTexture(folder string, id stack.SheetID, t materials.Texture, progress stack.Progress) error {
	texels, err := j.Texels(j.ctx, id, t)
	if err != nil {
		return err
	}
	name := path.Join(folder, j.FileName(t))
	if _, compressed := j.Compression(t); !compressed {
		return j.writePNG(name, texels)
	}
	blocks, err := j.Compress(j.ctx, t, texels, progress)
	if err != nil {
		return err
	}
	if t == materials.FormsMap {
		if err := j.writePNG(path.Join(folder, heightFile), greyOfAlpha(texels)); err != nil {
			return err
		}
	}
	return j.write(name, blocks.Write)
}

func (j *job) writePNG(name string, img textures.Image) error {
	return j.write(name, func(w io.Writer) error { return imagefile.EncodePNG(w, img) })
}

// greyOfAlpha works in place.
func greyOfAlpha(b *textures.Bytes) *textures.Bytes {
	for p := b.Pix; len(p) >= 4; p = p[4:] {
		p[0], p[1], p[2], p[3] = p[3], p[3], p[3], 255
	}
	return b
}
