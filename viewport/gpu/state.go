package gpu

import "github.com/go-gl/gl/v3.3-core/gl"

// Blend is how a fragment meets what is already drawn.
type Blend int

// The blends.
const (
	Replace Blend = iota
	// Keep draws no colour.
	Keep
	Add
	Multiply
	// Over takes a premultiplied colour. Alpha in the target is how much of the backdrop shows, so that only falls.
	Over
	// Screen lightens toward white.
	Screen
	// Through adds the shader's first output to what its second lets through.
	Through
	// ThroughAlpha is Through with alpha for the second output, and so for one component at a time.
	ThroughAlpha
)

// DepthUse is what a draw does with the depth buffer.
type DepthUse int

// The uses.
const (
	IgnoreDepth DepthUse = iota
	TestDepth
	WriteDepth
	// MatchDepth draws only what an earlier pass found nearest.
	MatchDepth
)

// State is all of the fixed pipeline. Each pass sets the whole of it, so none depends on another's.
type State struct {
	Blend Blend
	Depth DepthUse
	// FrontOnly leaves out back faces, and BackOnly front ones.
	FrontOnly, BackOnly bool
	// Edges draws triangles as lines, slightly in front of themselves.
	Edges bool
	// Unclipped draws what is nearer or further than the depth range as if it lay at its end.
	Unclipped bool
	// Spared are the components that are left as they are.
	Spared [4]bool
}

// blendFactors weigh the fragment and the target: for colour, and then for alpha.
var blendFactors = map[Blend][4]uint32{
	Add:          {gl.ONE, gl.ONE, gl.ONE, gl.ONE},
	Multiply:     {gl.DST_COLOR, gl.ZERO, gl.DST_ALPHA, gl.ZERO},
	Over:         {gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE_MINUS_SRC_ALPHA},
	Screen:       {gl.ONE, gl.ONE_MINUS_SRC_COLOR, gl.ONE, gl.ONE_MINUS_SRC_ALPHA},
	Through:      {gl.ONE, gl.SRC1_COLOR, gl.ONE, gl.SRC1_ALPHA},
	ThroughAlpha: {gl.ONE, gl.SRC_ALPHA, gl.ZERO, gl.SRC_ALPHA},
}

var depthTests = [...]uint32{IgnoreDepth: gl.ALWAYS, TestDepth: gl.LEQUAL, WriteDepth: gl.LEQUAL, MatchDepth: gl.EQUAL}

// Set makes the state current.
func (s State) Set() {
	factors, blends := blendFactors[s.Blend]
	enable(gl.BLEND, blends)
	if blends {
		gl.BlendFuncSeparate(factors[0], factors[1], factors[2], factors[3])
	} else {
		gl.BlendFunc(gl.ONE, gl.ZERO)
	}
	colors := s.Blend != Keep
	gl.ColorMask(colors && !s.Spared[0], colors && !s.Spared[1], colors && !s.Spared[2], colors && !s.Spared[3])
	enable(gl.DEPTH_CLAMP, s.Unclipped)
	enable(gl.DEPTH_TEST, s.Depth != IgnoreDepth)
	gl.DepthFunc(depthTests[s.Depth])
	gl.DepthMask(s.Depth == WriteDepth)
	enable(gl.CULL_FACE, s.FrontOnly || s.BackOnly)
	switch {
	case s.FrontOnly && s.BackOnly:
		gl.CullFace(gl.FRONT_AND_BACK)
	case s.BackOnly:
		gl.CullFace(gl.FRONT)
	default:
		gl.CullFace(gl.BACK)
	}
	gl.FrontFace(gl.CW) // since Y runs down
	enable(gl.POLYGON_OFFSET_LINE, s.Edges)
	if s.Edges {
		gl.PolygonMode(gl.FRONT_AND_BACK, gl.LINE)
		gl.PolygonOffset(-1, -8)
	} else {
		gl.PolygonMode(gl.FRONT_AND_BACK, gl.FILL)
	}
}

func enable(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}
