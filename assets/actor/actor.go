// Package actor reads the XML files in which 0 A.D. joins a mesh, textures and a material.
package actor

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/collada"
	"patina/assets/pmd"
	"patina/textures/userfile"
)

// Variant files and props may name each other, so they are followed only so far.
const (
	maxDepth = 6
	maxProps = 256
)

type actor struct {
	Groups []struct {
		Variants []variant `xml:"variant"`
	} `xml:"group"`
	Material string `xml:"material"`
	// A file of quality levels holds actors, from the lowest to the highest.
	Levels []actor `xml:"actor"`
	Inline *actor  `xml:"inline"`
	File   string  `xml:"file,attr"`
}

type variant struct {
	Name      string  `xml:"name,attr"`
	File      string  `xml:"file,attr"`
	Frequency float32 `xml:"frequency,attr"`
	Mesh      string  `xml:"mesh"`
	Color     string  `xml:"color"`
	Textures  []struct {
		Name string `xml:"name,attr"`
		File string `xml:"file,attr"`
	} `xml:"textures>texture"`
	Props []prop `xml:"props>prop"`
}

type prop struct {
	Actor string `xml:"actor,attr"`
	Point string `xml:"attachpoint,attr"`
}

type reader struct {
	*mods
	scene   assets.Scene
	choice  string
	chosen  bool
	visited int
}

// Is reports whether an XML file is an actor.
func Is(data []byte) bool { return bytes.Contains(userfile.Text(data), []byte("<actor")) }

// Read reads the actor at path, with its props. Each
// group shows the variant named choice if it has one, or else its commonest.
func Read(data []byte, path, choice string) (*assets.Scene, error) {
	r := &reader{mods: findMods(path), choice: strings.TrimSpace(choice)}
	defer r.close()
	if err := r.readActor(data, path, mgl32.Ident4(), 0); err != nil {
		return nil, err
	}
	if r.choice != "" && !r.chosen {
		return nil, fmt.Errorf("it has no variant %q, only %q", choice, r.scene.Choices)
	}
	if len(r.scene.Meshes) == 0 {
		return nil, errors.New("the actor has no mesh")
	}
	if r.scene.Model().Triangles() > assets.MaxTriangles {
		return nil, assets.ErrTooManyTriangles
	}
	return r.scene.Checked()
}

func (r *reader) readActor(data []byte, path string, place mgl32.Mat4, depth int) (err error) {
	a := &actor{}
	if err := assets.ParseXML(data, a); err != nil {
		return fmt.Errorf("it is not a 0 A.D. actor: %w", err)
	}
	if len(a.Levels) > 0 {
		best := &a.Levels[len(a.Levels)-1]
		if best.File != "" {
			return r.follow(best.File, place, depth+1)
		}
		if len(best.Groups) == 0 {
			best = cmp.Or(a.Inline, best)
		}
		a = best
	}
	merged := r.choose(a, depth == 0)
	var points map[string]mgl32.Mat4
	if strings.TrimSpace(merged.Mesh) != "" {
		if points, err = r.addMesh(merged, a.Material, path, place); err != nil {
			return err
		}
	}
	for _, p := range merged.Props {
		point, known := points[p.Point]
		if p.Point == "root" {
			point = mgl32.Ident4()
			known = true
		}
		// A projectile shows only in an attack.
		if p.Actor == "" || strings.Contains(p.Point, "projectile") {
			continue
		}
		if !known || r.follow(p.Actor, place.Mul4(point), depth+1) != nil {
			r.scene.LeaveOut("The prop %s was left out, as it or its attachment point is missing.", p.Actor)
		}
	}
	return nil
}

func (r *reader) follow(name string, place mgl32.Mat4, depth int) error {
	r.visited++
	if depth > maxDepth || r.visited > maxProps {
		return errors.New("its actors nest without end")
	}
	_, data, err := r.read("actors", name, "")
	if err != nil {
		return err
	}
	return r.readActor(data, name, place, depth)
}

// choose merges one variant of each group, later ones over earlier.
func (r *reader) choose(a *actor, listChoices bool) (merged variant) {
	for _, group := range a.Groups {
		if len(group.Variants) == 0 {
			continue
		}
		for i := range group.Variants {
			v := &group.Variants[i]
			*v = r.withFile(*v, 0)
			if listChoices && len(group.Variants) > 1 && v.Name != "" && (v.Mesh != "" || len(v.Textures) > 0) {
				r.scene.Choices = append(r.scene.Choices, v.Name)
			}
		}
		chosen := slices.MaxFunc(group.Variants, func(a, b variant) int { return cmp.Compare(a.Frequency, b.Frequency) })
		at := slices.IndexFunc(group.Variants, func(v variant) bool { return r.choice != "" && strings.EqualFold(v.Name, r.choice) })
		if at >= 0 {
			chosen = group.Variants[at]
			r.chosen = true
		}
		merged = chosen.over(merged)
	}
	return merged
}

// withFile fills in what a variant takes from its file. Most such files hold
// only animations, so one that is missing is passed over.
func (r *reader) withFile(v variant, depth int) variant {
	if v.File == "" || depth > maxDepth {
		return v
	}
	var base variant
	if _, data, err := r.read("variants", v.File, ""); err != nil || assets.ParseXML(data, &base) != nil {
		return v
	}
	return v.over(r.withFile(base, depth+1))
}

// over merges v onto a base. Its props replace the base's at each attachment point where it has some.
func (v variant) over(base variant) variant {
	v.Name = cmp.Or(v.Name, base.Name)
	v.Frequency = cmp.Or(v.Frequency, base.Frequency)
	v.Mesh = cmp.Or(v.Mesh, base.Mesh)
	v.Color = cmp.Or(v.Color, base.Color)
	v.Textures = slices.Concat(base.Textures, v.Textures)
	kept := slices.DeleteFunc(slices.Clone(base.Props), func(old prop) bool {
		return old.Point != "root" && slices.ContainsFunc(v.Props, func(p prop) bool { return p.Point == old.Point })
	})
	v.Props = append(kept, v.Props...)
	return v
}

func (r *reader) addMesh(merged variant, material, actorPath string, place mgl32.Mat4) (points map[string]mgl32.Mat4, _ error) {
	path, data, err := r.read("meshes", merged.Mesh, ".cached.pmd")
	if err != nil {
		return nil, fmt.Errorf("its mesh %w", err)
	}
	var scene *assets.Scene
	if pmd.Is(data) {
		scene, err = pmd.Read(data)
	} else {
		scene, err = collada.ReadUnscaled(data, filepath.Dir(path))
	}
	if err != nil {
		return nil, fmt.Errorf("its mesh %q: %w", merged.Mesh, err)
	}
	if path != "" {
		r.scene.Files = append(r.scene.Files, path)
	}
	name := strings.TrimSuffix(filepath.Base(actorPath), filepath.Ext(actorPath))
	scene.SetOffset([3]float64{})
	r.scene.Nodes = append(r.scene.Nodes, assets.Node{Name: name, Parent: assets.NoParent, Local: place})
	for _, mesh := range scene.Meshes {
		mesh.Transform(place)
		mesh.ColorsAreMasks = true // the game reads none
		mesh.Origin.Node = len(r.scene.Nodes) - 1
		mesh.Name = name
		mesh.Material = len(r.scene.Materials)
		r.scene.Meshes = append(r.scene.Meshes, mesh)
	}
	r.scene.GroundAtZero = true
	s := r.readMaterial(name, merged, material)
	s.Skinless = !looksLikeUnit(merged.Mesh, actorPath)
	if scene.UVSets() >= 2 {
		s.Occlusion.UVSet = 1
	}
	r.scene.Materials = append(r.scene.Materials, s)
	return scene.Points, nil
}

// looksLikeUnit tells people and animals from buildings, by the folders that the game keeps them in.
func looksLikeUnit(mesh, actorPath string) bool {
	names := mesh + " " + filepath.Base(filepath.Dir(actorPath))
	return strings.Contains(names, "skeletal") || strings.Contains(names, "units") || strings.Contains(names, "head")
}
