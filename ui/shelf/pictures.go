package shelf

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"gioui.org/op/paint"

	"patina/materials/library"
	"patina/stack"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
	"patina/ui/thumbnails"
)

const (
	// pictureDp is the largest that a cell usually gets.
	pictureDp = 96
	// batch is small so that a scroll soon changes what is drawn next.
	batch = 6
)

// pictures draws the thumbnails that are in sight, in the background.
type pictures struct {
	// ready has an empty picture for a material that has been asked for.
	ready  map[*library.Material]paint.ImageOp
	wanted []*library.Material
	job    *editor.Job
	studio thumbnails.Studio
}

// pictures are the window's, so that the panel and the chooser share one studio.
func (sh *shelf) pictures() *pictures { return kit.State[pictures](kit.Box{UI: sh.UI}, title) }

func (p *pictures) of(m *library.Material) (_ paint.ImageOp, ready bool) {
	picture, asked := p.ready[m]
	if !asked {
		p.wanted = append(p.wanted, m)
	}
	return picture, picture.Size().X > 0
}

// keepOnly forgets materials that have gone, and lets those that failed be tried again.
func (p *pictures) keepOnly(list []*library.Material) {
	if p.ready == nil {
		p.ready = map[*library.Material]paint.ImageOp{}
	}
	maps.DeleteFunc(p.ready, func(m *library.Material, picture paint.ImageOp) bool {
		return picture.Size().X == 0 || !slices.Contains(list, m)
	})
}

// drawWanted gives way to the artist's own edits, which need the same cores.
func (p *pictures) drawWanted(s *shell.Shell) {
	wanted := p.wanted[:min(len(p.wanted), batch)]
	p.wanted = nil
	if latest := s.Composite(); len(wanted) == 0 || p.job.Running() || latest == nil || latest.Coarse {
		return
	}
	for _, m := range wanted {
		p.ready[m] = paint.ImageOp{}
	}
	folder, side := filepath.Join(s.Folder, "thumbnails"), s.UI.Px(pictureDp)
	p.job = s.StartChore("Drawing thumbnails", func(ctx context.Context, progress stack.Progress) (func(), error) {
		for i, m := range wanted {
			picture, err := p.studio.Cached(ctx, folder, m, side)
			if err != nil {
				return nil, err
			}
			op := paint.NewImageOp(picture)
			s.Post(func() { p.ready[m] = op })
			progress.Report(float32(i+1) / float32(len(wanted)))
		}
		return nil, nil
	})
}
