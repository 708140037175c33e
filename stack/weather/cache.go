package weather

import (
	"context"
	"slices"
	"sync"
	"weak"

	"patina/stack"
)

// sites holds each site for as long as someone uses it, so that the compositor, masks and views share one survey.
var sites struct {
	sync.Mutex
	list []weak.Pointer[Site]
}

// SiteOf returns a scene's site, surveying it unless someone holds one already.
func SiteOf(ctx context.Context, scene Scene, progress stack.Progress) (*Site, error) {
	if held := heldSite(scene); held != nil {
		return held, nil
	}
	site, err := NewSite(ctx, scene, progress)
	if err != nil {
		return nil, err
	}
	sites.Lock()
	defer sites.Unlock()
	sites.list = append(sites.list, weak.Make(site))
	return site, nil
}

func heldSite(scene Scene) *Site {
	sites.Lock()
	defer sites.Unlock()
	sites.list = slices.DeleteFunc(sites.list, func(p weak.Pointer[Site]) bool { return p.Value() == nil })
	for _, p := range sites.list {
		if site := p.Value(); site != nil && site.scene.Equal(scene) {
			return site
		}
	}
	return nil
}
