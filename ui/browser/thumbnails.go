package browser

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"gioui.org/op/paint"

	"patina/materials/library"
	"patina/stack"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/studio"
)

// thumbnailDp is the largest that a cell usually gets.
const thumbnailDp = 96

// batch is the thumbnails to draw next. It is small, so that a scroll soon changes which those are.
type batch struct {
	materials [6]*library.Material
	side      int
}

// thumbnails draws those that are in sight, in the background.
type thumbnails struct {
	session *editor.Session
	ready   map[*library.Material]paint.ImageOp
	// missing lists those that this frame asked for in vain.
	missing []*library.Material
	// drawing has no value of its own, since each picture is taken as soon as it is ready.
	drawing *editor.Derived[batch, struct{}]

	// studioMutex makes a batch wait for one that a reset has cancelled.
	studioMutex sync.Mutex
	studio      studio.Studio
}

// thumbnails are the window's, so that the panel and the chooser share one OpenGL context.
func (br *browser) thumbnails() *thumbnails {
	t := kit.State[thumbnails](kit.Box{UI: br.UI}, "library")
	if t.session == nil {
		t.session = br.Session
		t.ready = map[*library.Material]paint.ImageOp{}
		t.drawing = editor.Derive(br.Session, "Drawing thumbnails", t.draw)
		t.drawing.Keep = true
	}
	return t
}

func (t *thumbnails) of(m *library.Material) (_ paint.ImageOp, ready bool) {
	picture, ready := t.ready[m]
	if !ready {
		t.missing = append(t.missing, m)
	}
	return picture, ready
}

// keepOnly forgets materials that have gone, and any failure.
func (t *thumbnails) keepOnly(list []*library.Material) {
	t.drawing.Reset()
	maps.DeleteFunc(t.ready, func(m *library.Material, _ paint.ImageOp) bool { return !slices.Contains(list, m) })
}

// wantMissing gives way to the artist's own edits, which need the same cores. After a failure it draws no more.
func (t *thumbnails) wantMissing(side int) {
	next := batch{side: side}
	count := copy(next.materials[:], t.missing)
	t.missing = nil
	latest := t.session.Composite()
	if count > 0 && !t.drawing.Failed() && latest != nil && !latest.Coarse {
		t.drawing.Want(next)
	}
}

func (t *thumbnails) draw(ctx context.Context, b batch, _ stack.Progress) (none struct{}, _ error) {
	t.studioMutex.Lock()
	defer t.studioMutex.Unlock()
	folder := filepath.Join(t.session.Folder, "thumbnails")
	for _, m := range b.materials {
		if m == nil {
			break
		}
		picture, err := t.studio.Cached(ctx, folder, m, b.side)
		if err != nil {
			return none, err
		}
		op := paint.NewImageOp(picture)
		t.session.Post(func() { t.ready[m] = op })
	}
	return none, nil
}
