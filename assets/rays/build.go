package rays

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/textures"
)

// New sorts some parts of a model into a scene.
func New(model *assets.Model, parts []int) *Scene {
	bounds := model.Bounds()
	b := builder{model, bounds.Low, float64(bounds.LongestSide()) / gridSteps}
	all := group{box: noBox}
	for _, part := range parts {
		first := len(all.items)
		count := len(model.Parts[part].Indices) / 3
		all.items = slices.Grow(all.items, count)[:first+count]
		assets.InChunks(count, func(from, end int) {
			for t := from; t < end; t++ {
				all.items[first+t] = b.item(part, t)
			}
		})
	}
	return &Scene{b.node(all)}
}

// gridSteps is how finely boxes are measured along the model's longest side.
// Whole numbers compare without branches, and rounding outwards keeps rays from
// missing a box by a hair.
const gridSteps = 1 << 22

type builder struct {
	model *assets.Model
	low   mgl32.Vec3
	step  float64
}

func (b *builder) item(part, t int) item {
	one, two, three := b.model.Parts[part].Corners(t)
	it := item{triangleID: triangleID{int32(part), int32(t)}}
	for axis := range 3 {
		onGrid := func(v *assets.Vertex) int32 {
			return int32((float64(v.Position[axis]) - float64(b.low[axis])) / b.step)
		}
		p, q, r := onGrid(one), onGrid(two), onGrid(three)
		it.low[axis], it.high[axis] = min(p, q, r)-2, max(p, q, r)+3
	}
	return it
}

// node splits the largest of its groups until it has one for each lane.
func (b *builder) node(all group) *node {
	groups := append(make([]group, 0, width), all)
	for len(groups) < width {
		largest := -1
		area := float32(math.Inf(-1))
		for i := range groups {
			if len(groups[i].items) > width && groups[i].area() > area {
				largest = i
				area = groups[i].area()
			}
		}
		if largest < 0 {
			break
		}
		left, right := split(groups[largest].items)
		groups[largest] = left
		groups = append(groups, right)
	}
	if len(groups) == 1 {
		groups[0].box = boxOf(all.items)
	}
	// Large children are the likeliest to stop a ray, which spares it the rest.
	slices.SortFunc(groups, func(a, b group) int { return cmp.Compare(b.area(), a.area()) })

	n := &node{used: 1<<len(groups) - 1}
	if len(all.items) > 4096 {
		textures.Parallel(len(groups), func(lane int) { b.child(n, lane, groups[lane]) })
		return n
	}
	for lane, g := range groups {
		b.child(n, lane, g)
	}
	return n
}

func (b *builder) child(n *node, lane int, g group) {
	for axis, low := range b.low {
		n.boxes[0][axis][lane] = float32(float64(low) + float64(g.low[axis])*b.step)
		n.boxes[1][axis][lane] = float32(float64(low) + float64(g.high[axis])*b.step)
	}
	if len(g.items) > width {
		n.nodes[lane] = b.node(g)
		return
	}
	l := new(leaf)
	for i, it := range g.items {
		one, two, three := b.model.Parts[it.part].Corners(int(it.triangle))
		for axis := range 3 {
			l.corners[0][axis][i] = one.Position[axis]
			l.corners[1][axis][i] = two.Position[axis]
			l.corners[2][axis][i] = three.Position[axis]
		}
		l.ids[i] = it.triangleID
	}
	n.leaves[lane] = l
}
