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
	"patina/ui/studio"
)

const (
	// pictureDp is the largest that a cell usually gets.
	pictureDp = 96
	// batch is small so that a scroll soon changes what is drawn next.
	batch = 6
)

// pictures draws the thumbnails that are in sight, in the background.
type pictures struct {
	ready  map[*library.Material]paint.ImageOp
	wanted []*library.Material
	job    *editor.Job
	studio studio.Studio
	// failed holds them back, after one message, until the library is read again.
	failed bool
}

// pictures are the window's, so that the panel and the chooser share one studio.
func (sh *shelf) pictures() *pictures { return kit.State[pictures](kit.Box{UI: sh.UI}, title) }

func (p *pictures) of(m *library.Material) (_ paint.ImageOp, ready bool) {
	picture, ready := p.ready[m]
	if !ready {
		p.wanted = append(p.wanted, m)
	}
	return picture, ready
}

// keepOnly forgets materials that have gone.
func (p *pictures) keepOnly(list []*library.Material) {
	if p.failed = false; p.ready == nil {
		p.ready = map[*library.Material]paint.ImageOp{}
	}
	maps.DeleteFunc(p.ready, func(m *library.Material, _ paint.ImageOp) bool { return !slices.Contains(list, m) })
}

// drawWanted gives way to the artist's own edits, which need the same cores.
func (p *pictures) drawWanted(s *shell.Shell) {
	wanted := p.wanted[:min(len(p.wanted), batch)]
	p.wanted = nil
	if latest := s.Composite(); len(wanted) == 0 || p.failed || p.job.Running() || latest == nil || latest.Coarse {
		return
	}
	folder, side := filepath.Join(s.Folder, "thumbnails"), s.UI.Px(pictureDp)
	p.job = s.Jobs.StartHidden("Drawing thumbnails", func(ctx context.Context, _ stack.Progress) (func(), error) {
		for _, m := range wanted {
			picture, err := p.studio.Cached(ctx, folder, m, side)
			if err != nil {
				s.Post(func() { p.failed = ctx.Err() == nil })
				return nil, err
			}
			op := paint.NewImageOp(picture)
			s.Post(func() { p.ready[m] = op })
		}
		return nil, nil
	})
}
