// Package viewport draws a scene with OpenGL 3.3 and returns the picture. It
// needs no window: a Renderer blocks, and a Live one feeds a window.
package viewport

import (
	"image"
	"maps"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"patina/assets"
	"patina/materials"
	"patina/presets"
	"patina/stack"
	"patina/textures"
)

// Scene is all that decides a picture. The sky, sun and effects are those of
// the composite's stage. What it points to must not change once it is submitted.
type Scene struct {
	Composite *stack.Composite
	Items     []Item
	Camera    Camera
	// Size is the whole picture's, in pixels.
	Size      image.Point
	View      View
	Wireframe bool
	Highlight Highlight
	// Findings are what the validation view tints each sheet with: a colour, and its cover in alpha.
	Findings map[stack.SheetID]*textures.Tiled
	// Time is the place on the flicker's track, in seconds.
	Time   float32
	Layout Layout
	Sheet  SheetView
	// Shipped is set while Composite is the document as it ships.
	Shipped Shipped
}

// Item is one copy of the model.
type Item struct {
	Offset    mgl32.Vec3
	Condition presets.Condition
}

// Highlight tints one part, by an amount from 0 to 1.
type Highlight struct {
	Part   int
	Amount float32
}

// Mode is what the model's surface shows.
type Mode int

// The modes.
const (
	Shaded Mode = iota
	OneChannel
	WearThreshold
	UVChecker
	Validation
)

// View is a mode with its subject. The zero value is the shaded picture.
type View struct {
	Mode Mode
	// Channel is the one that OneChannel shows, as its stored values.
	Channel materials.Channel
	// Component is 1, 2 or 3 for one of a three-number channel's as a grey, and 0 for all.
	Component int
	// Set is the one that UVChecker shows.
	Set materials.UVSet
}

// Layout shares the picture between the model and the 2D view of a texture.
type Layout int

// The layouts. Split has the model on the left.
const (
	ModelOnly Layout = iota
	Split
	SheetOnly
)

// NewScene frames a line-up of one item for each condition.
func NewScene(composite *stack.Composite, size image.Point, conditions ...presets.Condition) Scene {
	scene := Scene{Composite: composite, Size: size, Items: LineUp(composite.Document.Model, conditions...)}
	scene.Camera = DefaultCamera()
	if len(conditions) > 1 {
		scene.Camera = LineUpCamera()
	}
	scene.Camera = scene.Framed()
	return scene
}

// LineUp stands one item for each condition side by side along X, and in rows
// behind one another once there are more than a picture can show in one.
func LineUp(model *assets.Model, conditions ...presets.Condition) []Item {
	const longestRow, spacing = 6, 1.2
	columns := len(conditions)
	if columns > longestRow {
		columns = int(math.Ceil(math.Sqrt(float64(columns))))
	}
	extent := shapeOf(model).Size()
	across, back := spacing*max(extent.X(), extent.Z()), spacing*max(extent.X(), extent.Z(), extent.Y()/2)
	items := make([]Item, len(conditions))
	for i, condition := range conditions {
		column, row := float32(i%columns)-float32(columns-1)/2, float32(i/columns)
		items[i] = Item{mgl32.Vec3{column * across, 0, -row * back}, condition}
	}
	return items
}

// Panes returns where the model and the 2D view lie in the picture. Either may be empty.
func (s Scene) Panes() (model, sheet image.Rectangle) {
	edge := [...]int{ModelOnly: s.Size.X, Split: s.Size.X / 2, SheetOnly: 0}[s.Layout]
	return image.Rect(0, 0, edge, s.Size.Y), image.Rect(edge, 0, s.Size.X, s.Size.Y)
}

// Framed returns the scene's camera moved, without turning, so that the items fill its pane.
func (s Scene) Framed() Camera {
	pane, _ := s.Panes()
	if pane.Empty() {
		pane.Max = s.Size
	}
	return s.Camera.Frame(shapeOf(s.Composite.Document.Model).outline(s.Items), pane.Size())
}

// Bounds returns the box around all items.
func (s Scene) Bounds() assets.Box { return shapeOf(s.Composite.Document.Model).around(s.Items) }

// depthRange holds all of the items that lie in front of the camera.
func (s Scene) depthRange() (near, far float32) {
	bounds := s.Bounds()
	depth, reach := s.Camera.depth(bounds.Centre()), 1.02*bounds.Radius()
	far = max(depth+reach, reach)
	return max(depth-reach, far/2000), far
}

func (s Scene) sheets(set materials.UVSet) []stack.Textures {
	return [...][]stack.Textures{s.Composite.Materials, s.Composite.Objects}[set]
}

func (s Scene) stage() *stack.Stage { return &s.Composite.Document.Stage }

// looksLike reports whether two scenes give the same picture.
func (s Scene) looksLike(other Scene) bool {
	return s.Composite == other.Composite && s.Camera == other.Camera && s.Size == other.Size &&
		s.View == other.View && s.Wireframe == other.Wireframe && s.Highlight == other.Highlight &&
		s.Layout == other.Layout && s.Sheet == other.Sheet &&
		(s.Time == other.Time || s.stage().Flicker == 0) &&
		slices.Equal(s.Items, other.Items) && maps.Equal(s.Findings, other.Findings) && s.Shipped.looksLike(other.Shipped)
}
