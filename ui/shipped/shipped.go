// Package shipped is the view of what an export would write: the compressed
// blocks on the model, a wipe against their source, and their error.
package shipped

import (
	"context"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"patina/materials"
	"patina/stack"
	"patina/stack/export"
	"patina/stack/shipped"
	"patina/ui/editor"
	"patina/ui/kit"
	"patina/ui/shell"
	"patina/viewport"
)

const title = "Shipped"

// comparison is what the shipped textures are shown against.
type comparison int

const (
	alone comparison = iota
	wipe
	heatMap
)

// question is what one run of the follower is asked.
type question struct {
	composite *stack.Composite
	options   export.Options
	heat      bool
	channel   materials.Channel
}

type answer struct {
	question
	*shipped.Result
	heatMap *stack.Composite
}

type preview struct {
	*shell.Shell
	on         bool
	comparison comparison
	// edge is the wipe's place, as a share of the pane's width.
	edge float32
	// channel is the one that the heat map is of.
	channel materials.Channel

	// follower belongs to the background while the job runs.
	follower *shipped.Follower
	job      *editor.Job
	asked    question
	latest   answer
}

// Install adds the view, its panel and the key S.
func Install(s *shell.Shell) {
	p := &preview{Shell: s, comparison: wipe, edge: 0.5}
	action := editor.Action{
		Label: "As shipped", Menu: editor.ViewMenu, Keys: []string{"S"}, Icon: icons.ImageCompare,
		Run: p.toggle, Checked: func() bool { return p.on },
	}
	s.Actions.Add(action)
	s.AddPanel(shell.Panel{ID: shell.ShippedPanel, Title: title, Dock: shell.Right, Draw: p.drawPanel, Shown: func() bool { return p.on }})
	s.View.AddToBar(func(bar *kit.Box) { s.ActionButton(bar.Right(28), action, kit.Button{Flat: true}) })
	s.View.AddSceneHook(p.replaceTextures)
	s.View.AddOverlay(p.drawOverlay)
	s.OnOpen(p.forget)
	s.OnFrame(p.keepUp)
}

func (p *preview) toggle() {
	p.forget()
	if p.on = !p.on; p.on {
		p.ShowPanel(shell.ShippedPanel)
	}
}

// forget also frees the follower's copies of the textures.
func (p *preview) forget() {
	p.job.Cancel()
	p.follower, p.job, p.asked, p.latest = new(shipped.Follower), nil, question{}, answer{}
}

func (p *preview) question() question {
	q := question{composite: p.Displayed(), options: p.ExportOptions}
	q.options.Target = "" // whichever is chosen, it is the DDS stack that loses something
	if p.comparison == heatMap {
		q.heat, q.channel = true, p.channel
	}
	return q
}

// keepUp lets a run finish while a stroke goes on, or nothing would show. It
// abandons one that a drag's coarse composite or other options have made useless.
func (p *preview) keepUp() {
	next := p.question()
	switch {
	case !p.on || next.composite == nil || next == p.asked:
	case !p.job.Running():
		p.ask(next)
	case p.asked.composite == nil:
	case next.options != p.asked.options || next.composite.Coarse && !p.asked.composite.Coarse:
		p.job.Cancel()
		p.asked = question{}
	}
}

func (p *preview) ask(q question) {
	follower := p.follower
	p.asked = q
	p.job = p.Jobs.StartHidden("Showing the textures as shipped", func(ctx context.Context, _ stack.Progress) (func(), error) {
		a, err := follow(ctx, follower, q)
		return func() { p.latest = a }, err
	})
}

func follow(ctx context.Context, follower *shipped.Follower, q question) (a answer, err error) {
	a.question = q
	if err := q.options.Check(); err != nil {
		return a, err
	}
	if a.Result, err = follower.Follow(ctx, q.composite, q.options); err == nil && q.heat {
		a.heatMap = follower.Heat(a.Result, q.channel)
	}
	return a, err
}

func (p *preview) showsHeat() bool { return p.comparison == heatMap && p.latest.heatMap != nil }

func (p *preview) replaceTextures(scene *viewport.Scene) {
	if p.latest.Result == nil || scene.Composite != p.Displayed() {
		return
	}
	scene.Composite, scene.Shipped = p.latest.Composite, viewport.Shipped{Source: p.latest.Source, Blocks: p.latest.Blocks}
	switch {
	case p.showsHeat():
		carrier := shipped.HeatCarrier(p.latest.channel)
		scene.Composite, scene.View = p.latest.heatMap, viewport.View{Mode: viewport.OneChannel, Channel: carrier}
		scene.Sheet.Texture, scene.Sheet.First, scene.Sheet.Count = carrier.Info().Texture, 0, 0
		scene.Sheet.Index, scene.Shipped.Heat = p.Selection.Sheets[carrier.UVSet()], true
	case p.comparison == wipe:
		scene.Shipped.Wipe = p.edge
	}
}
