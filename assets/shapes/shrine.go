package shapes

import (
	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
)

// The shrine's parts, by what each is made of.
const (
	ShrineCopper = iota
	ShrineGilt
	ShrineLacquer
	ShrineWood
	ShrineStone
	ShrineCloth
	ShrinePaper
	shrineParts
)

const (
	// toCorner turns a distance to a hexagon's side into one to its corner.
	toCorner = 1.1547
	// toSide turns the same distance into a side's length.
	toSide       = toCorner
	deckHeight   = 0.5
	bodyRadius   = 0.27
	lintelHeight = 1.03
)

// shrine gathers the shapes of each part. Most are modelled once, on the side
// that faces +Z or on a corner that does, and repeated.
type shrine [shrineParts]Shape

func (s *shrine) add(part int, shapes ...Shape) { s[part] = Join(s[part], Join(shapes...)) }

func (s *shrine) onSides(part int, shapes ...Shape) { s.add(part, Join(shapes...).Around(6)) }

func (s *shrine) onCorners(part int, shapes ...Shape) { s.onSides(part, Join(shapes...).Turn(30)) }

// Shrine is a six-sided lantern shrine, 1.8 m high.
func Shrine() *assets.Model {
	var s shrine
	s.plinth()
	s.hangings()
	s.deck()
	s.lantern()
	s.eaves()
	s.roof()
	s.finial()
	var parts []Part
	for i, name := range [shrineParts]string{"Roof", "Ornaments", "Posts and rails", "Deck and lattice", "Plinth", "Banners", "Panes"} {
		parts = append(parts, Part{name, s[i]})
	}
	return Assemble(parts...)
}

func (s *shrine) plinth() {
	s.add(ShrineStone, Prism(6, 0.012, Profile{
		{0.33, 0.425}, {0.385, 0.425}, {0.385, 0.385}, {0.345, 0.37}, {0.325, 0.345}, {0.325, 0.19},
		{0.345, 0.165}, {0.385, 0.15}, {0.385, 0.125}, {0.455, 0.125}, {0.46, 0.065}, {0.545, 0.065}, {0.555, 0},
	}.Bevel(0.008)))
	s.onCorners(ShrineStone, Lathe(8, Profile{
		{0.036, 0.386}, {0.036, 0.335}, {0.024, 0.325}, {0.031, 0.26}, {0.024, 0.21}, {0.038, 0.198}, {0.04, 0.15},
	}).Move(0, 0, 0.325*toCorner))
}

// hangings are banners on three sides of the plinth and medallions on the others.
func (s *shrine) hangings() {
	const (
		top = deckHeight - 0.04
		out = 0.475
	)
	banner := func(u, v float32) mgl32.Vec3 {
		length := 0.3 - 0.11*mgl32.Abs(u-0.5)
		fold := Polar(0.007*v, 720*u)[0]
		return mgl32.Vec3{0.25 * (u - 0.5), top - length*v, out + fold}
	}
	back := func(u, v float32) mgl32.Vec3 { return banner(1-u, v).Sub(mgl32.Vec3{0, 0, 0.002}) }
	s.add(ShrineCloth, Join(Parametric(12, 3, banner), Parametric(12, 3, back).Weighted(0.4)).Around(3))

	rod := Lathe(6, Profile{{0, 0.16}, {0.013, 0.15}, {0.007, 0.136}, {0.007, -0.136}, {0.013, -0.15}, {0, -0.16}})
	weight := Lathe(6, Profile{{0, 0.008}, {0.009, 0}, {0.004, -0.01}, {0.013, -0.032}, {0, -0.036}})
	s.add(ShrineGilt, Join(
		rod.Roll(90).Move(0, top, out), weight.Move(0, top-0.3, out+0.006), crest(0.062).Move(0, top-0.135, out+0.004),
	).Around(3), crest(0.066).Move(0, 0.268, 0.324).Turn(60).Around(3))
}

// crest is a flower in a ring, facing +Z.
func crest(radius float32) Shape {
	ring := Lathe(16, Profile{{0.8 * radius, 0}, {0.85 * radius, 0.007}, {0.95 * radius, 0.007}, {radius, 0}})
	boss := Lathe(6, Profile{{0, 0.011}, {0.13 * radius, 0.007}, {0.17 * radius, 0}})
	petal := Parametric(2, 3, func(u, v float32) mgl32.Vec3 {
		width := Polar(0.4*radius, 12+160*v*(0.5+0.5*v))[1]
		return mgl32.Vec3{(u - 0.5) * width, 0.002 + 1.4*width*u*(1-u), radius * (0.16 + 0.6*v)}
	})
	return Join(ring, boss, petal.Around(6)).Pitch(90)
}

// deck is a platform on brackets, with a railing.
func (s *shrine) deck() {
	const rail = 0.425
	s.add(ShrineWood, Prism(6, 0.004, Profile{
		{bodyRadius, deckHeight}, {0.465, deckHeight}, {0.465, deckHeight - 0.036}, {0.35, deckHeight - 0.036}, {0.35, 0.425},
	}.Bevel(0.004)))
	s.onCorners(ShrineWood, Beam(0.05, 0.17, 0.04, 0.005).MapUV(lengthwise).Pitch(90).Move(0, 0.445, 0.465))

	s.onCorners(ShrineLacquer, Lathe(8, Profile{{0.018, 0.125}, {0.018, 0}}).Move(0, deckHeight, rail*toCorner))
	s.onCorners(ShrineGilt, Lathe(8, Profile{
		{0, 0.066}, {0.006, 0.054}, {0.018, 0.042}, {0.017, 0.03}, {0.009, 0.022}, {0.021, 0.015}, {0.021, 0}, {0.016, -0.002},
	}).Move(0, deckHeight+0.12, rail*toCorner))
	bar := func(radius, height float32) Shape {
		half := float32(rail * toSide / 2)
		return Lathe(6, Profile{{radius, half}, {radius, -half}}).Roll(90).Move(0, deckHeight+height, rail)
	}
	strut := Lathe(6, Profile{{0.006, 0.095}, {0.006, 0.06}, {0.012, 0.04}, {0.008, 0}})
	s.onSides(ShrineLacquer, bar(0.011, 0.098), bar(0.008, 0.04), strut.Move(-0.08, deckHeight, rail), strut.Move(0.08, deckHeight, rail))
}

// lantern is paper behind a lattice, between lacquered posts.
func (s *shrine) lantern() {
	const (
		sill   = 0.6
		head   = 0.985
		middle = (sill + head) / 2
		width  = bodyRadius * toSide
	)
	s.onSides(ShrinePaper, Rectangle(width, head-sill).Move(0, middle, bodyRadius-0.008))
	s.add(ShrineWood, Prism(6, 0.004, Profile{
		{bodyRadius - 0.01, sill}, {bodyRadius + 0.016, sill}, {bodyRadius + 0.016, sill - 0.022}, {bodyRadius, sill - 0.022},
		{bodyRadius, deckHeight + 0.02}, {bodyRadius + 0.02, deckHeight + 0.02}, {bodyRadius + 0.02, deckHeight},
	}.Bevel(0.003)))

	lath := func(length, x, y, degrees float32) Shape {
		return Lathe(4, Profile{{0.007, length / 2}, {0.007, -length / 2}}).Roll(degrees).Move(x, middle+y, bodyRadius-0.005)
	}
	const (
		moon  = 0.078 // the radius of the round window
		reach = (head - sill) / 2
	)
	window := Lathe(20, Profile{{moon - 0.007, 0}, {moon - 0.004, 0.011}, {moon + 0.004, 0.011}, {moon + 0.007, 0}})
	s.onSides(ShrineWood, window.Pitch(90).Move(0, middle, bodyRadius-0.008))
	for _, way := range []float32{-1, 1} {
		s.onSides(ShrineWood,
			lath(2*reach, 0.102*way, 0, 0), lath(width, 0, 0.152*way, 90), lath(width, 0, 0.118*way, 90),
			lath(reach-moon, 0, way*(reach+moon)/2, 0), lath(width/2-moon, way*(width/2+moon)/2, 0, 90))
	}

	const post = bodyRadius * toCorner
	collar := Lathe(10, Profile{{0.026, 0.036}, {0.033, 0.031}, {0.03, 0.024}, {0.03, 0.01}, {0.034, 0.004}, {0.026, 0}})
	s.onCorners(ShrineLacquer, Lathe(10, Profile{{0.027, lintelHeight}, {0.027, deckHeight}}).Move(0, 0, post))
	s.onCorners(ShrineGilt, collar.Move(0, sill, post), collar.Move(0, head-0.04, post))
	s.add(ShrineLacquer, Prism(6, 0.02, Profile{
		{bodyRadius, lintelHeight}, {bodyRadius + 0.036, lintelHeight}, {bodyRadius + 0.036, head}, {bodyRadius - 0.01, head},
	}.Bevel(0.005)))
}

func (s *shrine) finial() {
	s.add(ShrineCopper, Prism(6, 0.006, Profile{
		{0.03, 0.05}, {0.112, 0.04}, {0.112, 0.022}, {0.092, 0.016}, {0.092, -0.02}, {0.11, -0.05},
	}.Bevel(0.004)).Move(0, roofTop, 0))
	spire := Profile{{0, 0.33}, {0.008, 0.3}, {0.03, 0.275}, {0.044, 0.248}, {0.042, 0.224}, {0.024, 0.205}, {0.012, 0.198}}
	for i := range 3 {
		radius := 0.036 + 0.011*float32(i)
		height := 0.18 - 0.032*float32(i)
		disc := Profile{{0.013, height + 0.008}, {radius, height + 0.004}, {radius, height - 0.004}, {0.013, height - 0.008}}
		spire = append(spire, disc...)
	}
	spire = append(spire, Profile{{0.013, 0.095}, {0.05, 0.084}, {0.07, 0.064}, {0.076, 0.04}}...)
	s.add(ShrineGilt, Lathe(14, spire).Move(0, roofTop, 0))
}

// lengthwise lays wood's grain, which runs along U, along a Beam.
func lengthwise(uv mgl32.Vec2) mgl32.Vec2 { return mgl32.Vec2{-uv[1], uv[0]} }
