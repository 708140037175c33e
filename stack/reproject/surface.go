// Package reproject carries paint and baked pictures from one version of a model to the next, by where they lay on its surface.
package reproject

import (
	"context"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/assets/match"
	"patina/assets/raster"
	"patina/assets/rays"
	"patina/textures"
)

// reachShare is how far a surface may have moved and still find its paint, as a share of the model's radius.
const reachShare = 0.06

// Surface is what one sheet lay on, and what it lies on now.
type Surface struct {
	Match *match.Match
	Model *assets.Model
	// Set indexes a vertex's UVs.
	Set             int
	OldParts, Parts []int
	// Staying lists the parts that the old model lacks but whose texels are theirs already, as they were only away.
	Staying []int
}

// Unchanged reports whether every triangle still has the texels that it had.
func (s *Surface) Unchanged() bool {
	isOld := s.isOld()
	for _, part := range s.Parts {
		for t := range s.Match.Twins[part] {
			if !s.keepsTexels(isOld, part, t) {
				return false
			}
		}
	}
	return true
}

func (s *Surface) isOld() []bool {
	isOld := make([]bool, len(s.Match.Old.Parts))
	for _, part := range s.OldParts {
		isOld[part] = true
	}
	return isOld
}

func (s *Surface) keepsTexels(isOld []bool, part, t int) bool {
	twin := s.Match.Twins[part][t]
	if twin.Part == match.None {
		return slices.Contains(s.Staying, part)
	}
	now := &s.Model.Parts[part]
	for corner := 3 * t; corner < 3*t+3; corner++ {
		if s.Match.OldCorner(part, corner).UV[s.Set] != now.Vertices[now.Indices[corner]].UV[s.Set] {
			return false
		}
	}
	return isOld[twin.Part]
}

// What a texel's origin holds in place of an old part's number.
const (
	// uncovered texels show no surface.
	uncovered = -1 - iota
	// unmoved ones show what they did.
	unmoved
	// unborn ones show a surface that has only just been made.
	unborn
)

// lookup says where on the old model each texel of one size of picture was.
type lookup struct {
	*Surface
	layout  *raster.Layout
	origins []assets.Point
	padding textures.Padding
	// unbornShare is the share of the covered texels that are unborn.
	unbornShare float32
}

func (s *Surface) lookUp(ctx context.Context, grid textures.Grid) *lookup {
	l := &lookup{Surface: s, layout: raster.New(s.Model, s.Parts, s.Set, grid.Width, grid.Height)}
	l.origins = slices.Repeat([]assets.Point{{Part: uncovered}}, grid.Width*grid.Height)
	isOld := s.isOld()
	projector := sync.OnceValue(s.newProjector)
	l.layout.EachRun(ctx, func(run *raster.Run) {
		stays := s.keepsTexels(isOld, int(run.Points[0].Part), int(run.Points[0].Triangle))
		for i, p := range run.Points {
			origin, twinned := s.Match.OldPoint(p)
			switch {
			case stays:
				origin.Part = unmoved
			case !twinned:
				origin = projector().project(p)
			case !isOld[origin.Part]:
				origin.Part = unborn
			}
			l.origins[run.Y*grid.Width+run.X+i] = origin
		}
	})
	covered := make([]bool, len(l.origins))
	var coveredCount, unbornCount int
	for i, origin := range l.origins {
		covered[i] = origin.Part != uncovered
		if covered[i] {
			coveredCount++
		}
		if origin.Part == unborn {
			unbornCount++
		}
	}
	l.padding = textures.NewPadding(grid.Width, grid.Height, covered, textures.Everywhere)
	l.unbornShare = float32(unbornCount) / float32(max(coveredCount, 1))
	return l
}

// projector finds the old surface under a new triangle, along its normal as a baker does.
type projector struct {
	model *assets.Model
	old   *assets.Model
	scene *rays.Scene
	reach float32
	// back takes each new part to where it stood.
	back map[int32]mgl32.Mat4
}

func (s *Surface) newProjector() *projector {
	p := &projector{model: s.Model, old: s.Match.Old, reach: reachShare * s.Match.Old.Bounds().Radius(), back: map[int32]mgl32.Mat4{}}
	p.scene = rays.New(s.Match.Old, s.OldParts)
	for _, part := range s.Parts {
		p.back[int32(part)] = mgl32.Ident4()
		was := s.Match.Former[part]
		hasTwin := func(t match.Twin) bool { return t.Part != match.None }
		if was != match.None && len(s.Match.Old.Parts[was].Indices) > 0 && !slices.ContainsFunc(s.Match.Twins[part], hasTwin) {
			p.back[int32(part)] = boxToBox(s.Model.Parts[part].Bounds(), s.Match.Old.Parts[was].Bounds())
		}
	}
	return p
}

// boxToBox undoes a move and an even change of scale. Where the proportions differ, the part was reshaped where it stands.
func boxToBox(from, to assets.Box) mgl32.Mat4 {
	scale := to.Radius() / from.Radius()
	if from.Size().Mul(scale).Sub(to.Size()).Len() > 0.1*to.Radius() {
		return mgl32.Ident4()
	}
	shift := to.Centre().Sub(from.Centre().Mul(scale))
	return mgl32.Translate3D(shift.Elem()).Mul4(mgl32.Scale3D(scale, scale, scale))
}

// project takes the nearer of the surfaces over and under a point that face the same way.
func (p *projector) project(at assets.Point) assets.Point {
	position := mgl32.TransformCoordinate(p.model.PositionAt(at), p.back[at.Part])
	normal := assets.Unit(p.model.NormalAt(at))
	// Starting a little above finds a surface that has not moved at all.
	lift := normal.Mul(p.reach / 1000)
	nearest := rays.Hit{Point: assets.Point{Part: unborn}, Distance: p.reach}
	if hit, found := p.scene.Closest(position.Add(lift), normal.Mul(-1), nearest.Distance); found && !hit.Back {
		nearest = hit
	}
	if hit, found := p.scene.Closest(position.Add(lift), normal, nearest.Distance); found && hit.Back {
		nearest = hit
	}
	return nearest.Point
}
