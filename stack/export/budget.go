package export

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"patina/materials"
	"patina/stack"
	"patina/stack/export/budget"
	"patina/stack/manifest"
	"patina/textures"
	"patina/textures/dxt"
	"patina/textures/mips"
)

// choice is how one texture is stored under a budget.
type choice struct {
	sheet   stack.SheetID
	texture materials.Texture
	size    textures.Grid
	storage
}

// Choice is one of a budget's, in words.
type Choice struct {
	// Name is the sheet's and the texture's, and Storage the size and the format.
	Name, Storage string
	Bytes         Bytes
}

// Choices lists what a budget chose for the textures that have more than one value.
func (p *Plan) Choices() (list []Choice) {
	for _, c := range p.choices {
		if p.isOneValue(c.sheet, c.texture) {
			continue
		}
		format := "PNG"
		if c.compressed {
			format = strings.ToUpper(c.format.String())
		}
		list = append(list, Choice{
			Name:    fmt.Sprint(p.Document.Sheet(c.sheet).Name, ", ", c.texture),
			Storage: fmt.Sprintf("%d×%d %s", c.size.Width, c.size.Height, format),
			Bytes:   Bytes(c.memory(c.size)),
		})
	}
	return list
}

func (p *Plan) choiceFor(id stack.SheetID, t materials.Texture) (_ choice, chosen bool) {
	i := slices.IndexFunc(p.choices, func(c choice) bool { return c.sheet == id && c.texture == t })
	if i < 0 {
		return choice{}, false
	}
	return p.choices[i], true
}

// FitBudget returns a plan in which each texture has the size and the format that, within the options' Budget,
// change the rendered model least. Every sheet must be composited. With no budget it returns p.
func (p *Plan) FitBudget(ctx context.Context, progress stack.Progress) (*Plan, error) {
	if p.Budget == 0 {
		return p, nil
	}
	o := p.Options
	o.Formats = Lossless
	o.Normals = manifest.PNG
	o.GreenDown = false
	lossless := p.Next(p.Composite, o)
	meter := budget.NewMeter(p.Composite)

	var all []*candidates
	for _, id := range p.Document.Sheets() {
		for _, t := range p.Textures(id) {
			all = append(all, &candidates{sheet: id, texture: t})
		}
	}
	for i, c := range all {
		texels, err := lossless.Texels(ctx, c.sheet, c.texture)
		if err != nil {
			return nil, err
		}
		if err := c.gather(ctx, p, meter, texels); err != nil {
			return nil, err
		}
		progress.Report(0.8 * float32(i+1) / float32(len(all)))
	}
	options := make([][]budget.Option, len(all))
	textures.Parallel(len(all), func(i int) {
		if ctx.Err() == nil {
			options[i] = all[i].measure(meter)
		}
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	if least := Bytes(budget.Least(options)); least > p.Budget {
		return nil, fmt.Errorf("a budget of %v is too small: these %d textures take %v at their smallest", p.Budget, len(all), least)
	}

	fitted := lossless.Next(p.Composite, p.Options)
	for i, option := range budget.Choose(options, int(p.Budget)) {
		fitted.choices = append(fitted.choices, all[i].choices[option])
	}
	return fitted, nil
}

// candidates are the ways to store one texture, and how each looks on the model.
type candidates struct {
	sheet    stack.SheetID
	texture  materials.Texture
	choices  []choice
	readings []budget.Reading
}

// gather compresses the texture's mips once in each format. Each level then stands for the texture at that size.
func (c *candidates) gather(ctx context.Context, p *Plan, meter *budget.Meter, texels *textures.Bytes) error {
	chain := mips.Chain(texels, c.texture.MipRules())
	meter.SetReference(c.sheet, c.texture, meter.Read(c.sheet, c.texture, chain, 0))
	for _, s := range p.storagesFor(c.texture, texels) {
		stored, err := s.roundTrip(ctx, chain, c.texture)
		if err != nil {
			return err
		}
		for level, mip := range stored {
			c.choices = append(c.choices, choice{c.sheet, c.texture, s.rounded(mip.Grid()), s})
			c.readings = append(c.readings, meter.Read(c.sheet, c.texture, stored, level))
			if max(mip.Width, mip.Height) <= 4 {
				break
			}
		}
	}
	return nil
}

func (c *candidates) measure(meter *budget.Meter) (options []budget.Option) {
	for i, e := range meter.Errors(c.sheet, c.texture, c.readings) {
		options = append(options, budget.Option{Bytes: c.choices[i].memory(c.choices[i].size), Error: e})
	}
	return options
}

// storagesFor lists the format that the options give a texture, and those smaller ones that lose none of its channels.
func (p *Plan) storagesFor(t materials.Texture, texels *textures.Bytes) []storage {
	usual := p.usualStorage(t)
	usesAlpha := texels.Pix[3] != 255 || textures.Varies(texels)[3]
	usual.shipsHeight = usual.shipsHeight && usesAlpha
	list := []storage{usual}
	if p.Formats == Lossless || t == materials.FormsMap && p.Normals != manifest.PNG { // the artist has chosen
		return list
	}
	add := func(format dxt.Format, normals manifest.NormalFormat) {
		if !usual.compressed || format.Size(4, 4) < usual.format.Size(4, 4) {
			list = append(list, storage{compressed: true, format: format, normals: normals})
		}
	}
	switch {
	case p.BC7:
		add(dxt.BC7, manifest.BC7)
	case usesAlpha:
		add(dxt.DXT5, manifest.DXT)
	case t == materials.FormsMap:
		add(dxt.BC5, manifest.BC5)
	}
	if !usesAlpha {
		add(dxt.DXT1, manifest.DXT)
	}
	return list
}

// roundTrip gives a mip chain as a shader would see it.
func (s storage) roundTrip(ctx context.Context, chain []*textures.Bytes, t materials.Texture) (stored []*textures.Bytes, _ error) {
	if !s.compressed {
		return chain, nil
	}
	for _, level := range chain {
		blocks, err := dxt.Encode(ctx, level, dxt.Options{Format: s.format, Quality: dxt.Fast, Weights: t.BlockWeights()}, nil)
		if err != nil {
			return nil, err
		}
		decoded := dxt.Decode(blocks, level.Width, level.Height, s.format)
		if s.normals.DropsHeight() {
			textures.Parallel(level.Height, func(y int) { RestoreForms(decoded.Row(y), level.Row(y), s.format) })
		}
		stored = append(stored, decoded)
	}
	return stored, nil
}

// fitBudget makes the writer's plan fit, and notes what was chosen.
func (w *Writer) fitBudget() error {
	if w.Budget == 0 {
		return nil
	}
	fitted, err := w.FitBudget(w.Context, w.Stage(0.6))
	if err != nil {
		return err
	}
	w.Plan = fitted
	w.Note("The textures take %v of the budget of %v.", Bytes(w.Memory().Stack), w.Budget)
	for _, c := range w.Choices() {
		w.Note("%s: %s, %v.", c.Name, c.Storage, c.Bytes)
	}
	return nil
}
