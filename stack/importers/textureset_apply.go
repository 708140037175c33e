package importers

import (
	"context"
	"image"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/shapes"
	"patina/materials"
	"patina/materials/layers"
	"patina/stack"
)

// Open shows the set on a plane of its own shape, whose UVs span it exactly.
func (s *TextureSet) Open(ctx context.Context) (_ *stack.Document, notes []string, _ error) {
	im := newImporter(ctx)
	doc, err := im.openSet(s)
	return doc, im.notes, err
}

// Apply returns a copy of a document in which the set replaces the layers of
// the listed materials, or of all. Where the folder holds several materials,
// each goes to the one whose name it ends with.
func (s *TextureSet) Apply(ctx context.Context, doc *stack.Document, only ...int) (_ *stack.Document, notes []string, _ error) {
	im := newImporter(ctx)
	doc, err := im.applySet(s, doc, only)
	return doc, im.notes, err
}

// ApplyFolder applies a texture set, or an exported stack, to every material.
func ApplyFolder(ctx context.Context, doc *stack.Document, dir string) (_ *stack.Document, notes []string, _ error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, nil, err
	}
	if isStack(dir) {
		im := newImporter(ctx)
		doc, err := im.applyStack(dir, doc)
		return doc, im.notes, err
	}
	set, err := ScanFolder(dir)
	if err != nil {
		return nil, nil, err
	}
	return set.Apply(ctx, doc)
}

func (im *importer) openSet(set *TextureSet) (*stack.Document, error) {
	surface, err := im.surfaceOf(set, set.mainMaterial())
	if err != nil {
		return nil, err
	}
	surface.Crevices = false // a plane has no shape to shade it
	plane := assets.Mesh{Part: shapes.Plane().Parts[0], UVSets: 1, HasTangents: true}
	if grid := tileGrid(set.Files); grid != image.Pt(1, 1) {
		plane.UVSets = 2
		plane.HasTangents = false
		spread := transformOf(overTiles(grid)).Matrix().Inv()
		for i := range plane.Vertices {
			uv := &plane.Vertices[i].UV[0]
			*uv = spread.Mul3x1(uv.Vec3(1)).Vec2()
		}
	}
	width, height := im.largest(surface.Inputs()...)
	plane.Transform(mgl32.Scale3D(float32(width)/float32(height), 1, 1))
	doc, err := im.document(surface.Name, &assets.Scene{Meshes: []assets.Mesh{plane}, Surfaces: []assets.Surface{surface}})
	if err != nil {
		return nil, err
	}
	// A plane sees all of the sky, so there is nothing to bake.
	if base := doc.Objects[0].Layers[0].Channels; base[materials.Occlusion].Map != "" {
		base[materials.Occlusion] = layers.Flat(1)
	}
	doc.Origin = set.Origin
	return doc, nil
}

func (im *importer) applySet(set *TextureSet, doc *stack.Document, only []int) (*stack.Document, error) {
	doc = doc.Clone()
	surfaces := map[string]*assets.Surface{}
	used := make([]*assets.Surface, len(doc.Materials))
	for i := range doc.Materials {
		if len(only) > 0 && !slices.Contains(only, i) {
			continue
		}
		name := set.materialFor(doc.Materials[i].Name)
		if surfaces[name] == nil {
			surface, err := im.surfaceOf(set, name)
			if err != nil {
				return nil, err
			}
			surfaces[name] = &surface
		}
		used[i] = surfaces[name]
		made := im.material(used[i], nil)
		made.Name, made.Maps = doc.Materials[i].Name, doc.Materials[i].Maps
		doc.Materials[i] = made
	}
	for i := range doc.Objects {
		im.refillObject(doc, i, used)
	}
	return doc, im.ctx.Err()
}

func (s *TextureSet) materialFor(material string) string {
	names, _ := s.materials()
	slices.SortStableFunc(names, func(a, b string) int { return len(a) - len(b) })
	if at := slices.IndexFunc(names, func(name string) bool { return strings.HasSuffix(name, withoutSeparators(material)) }); at >= 0 {
		return names[at]
	}
	return s.mainMaterial()
}

// emissionLayer holds a texture set's glow over whatever the object had.
const emissionLayer = "Material emission"

// refillObject gives an object the occlusion and emission of the surfaces that
// its parts now use, as layers that replace those of an earlier set.
func (im *importer) refillObject(doc *stack.Document, index int, used []*assets.Surface) {
	object := &doc.Objects[index]
	all := doc.PartsOf(stack.ObjectID(index))
	for at, surface := range used {
		parts := slices.DeleteFunc(slices.Clone(all), func(part int) bool { return used[doc.Parts[part].Material] != surface })
		if surface == nil || slices.Index(used, surface) < at || len(parts) == 0 {
			continue
		}
		var masks []layers.Mask
		if len(parts) < len(all) {
			masks = []layers.Mask{layers.NewMask(surface.Name, layers.Source{Parts: parts})}
		}
		object.Layers = slices.DeleteFunc(object.Layers, func(l layers.Layer) bool {
			covered := masks == nil || len(l.Masks) > 0 && slices.Equal(l.Masks[0].Parts, parts)
			return covered && (l.Name == crevicesLayer || l.Name == emissionLayer)
		})
		move := transfer{before: doc.Model, after: doc.Model, parts: parts, set: objectSet, width: object.Width, height: object.Height}
		add := func(name string, c materials.Channel, in assets.Input, blend layers.Blend) {
			if in.Image != nil {
				layer := layers.New(name, layers.Channels{c: im.source(im.carry(in, move, carryData), materials.Transform{})})
				layer.Blend = blend
				layer.Masks = slices.Clone(masks)
				object.Layers = append(object.Layers, layer)
			}
		}
		add(crevicesLayer, materials.Occlusion, surface.Occlusion, layers.Darken)
		add(emissionLayer, materials.Emission, surface.Emission, layers.Lighten)
	}
}
