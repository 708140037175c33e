package translate

import (
	"encoding/json"
	"fmt"
	"slices"
)

// Graph is one function as nodes. A value in it is a float or a vector of three, as in Blender.
type Graph struct {
	Name    string   `json:"name"`
	Inputs  []Socket `json:"inputs"`
	Outputs []Socket `json:"outputs"`
	// Nodes are in order: each reads only those before it.
	Nodes []Node `json:"nodes"`
	// Results has an operand for each output.
	Results []Operand `json:"results"`
}

// Socket is an input or an output. A struct has one for each field, named by its path.
// A vec4 has two, of which the second ends in ".w".
type Socket struct {
	Name   string `json:"name"`
	Vector bool   `json:"vector"`
}

// Node is one operation. Op is one of the constants below, or else the name that Blender's Math or Vector Math node has for it.
type Node struct {
	Op string `json:"op"`
	// Name is that of an input, a uniform, a texture read or a called graph.
	Name string `json:"name,omitempty"`
	// Vector says that the arithmetic is on vectors, or that an input or a uniform is one.
	Vector bool      `json:"vector,omitzero"`
	In     []Operand `json:"in,omitempty"`
}

// The operations that are not arithmetic.
const (
	Input    = "input"
	Uniform  = "uniform"
	Read     = "read" // takes a UV, and gives RGB and alpha
	Call     = "call" // has the sockets of another graph
	Combine  = "combine"
	Separate = "separate"
	DDX      = "ddx"
	DDY      = "ddy"
)

// Operand is a constant, or one output of a node.
type Operand struct {
	// Node is -1 for a constant.
	Node, Output int
	Constant     [3]float32
	Vector       bool
}

func constant(v float32) Operand { return Operand{Node: -1, Constant: [3]float32{v}} }

func (o Operand) isConstant() bool { return o.Node < 0 }

// MarshalJSON writes a number, three numbers, or an object that names a node's output.
func (o Operand) MarshalJSON() ([]byte, error) {
	switch {
	case !o.isConstant():
		return fmt.Appendf(nil, `{"node":%d,"output":%d}`, o.Node, o.Output), nil
	case o.Vector:
		return json.Marshal(o.Constant)
	}
	return json.Marshal(o.Constant[0])
}

// builder adds nodes to a graph, and reuses any that it has already.
type builder struct {
	nodes []Node
	known map[string]int
}

func (b *builder) add(n Node) int {
	key := fmt.Sprint(n)
	index, found := b.known[key]
	if !found {
		index = len(b.nodes)
		b.known[key] = index
		b.nodes = append(b.nodes, n)
	}
	return index
}

// pack makes a vector of up to three floats. It undoes unpack without adding a node.
func (b *builder) pack(floats []Operand) Operand {
	xyz := []Operand{constant(0), constant(0), constant(0)}
	copy(xyz, floats)
	if !slices.ContainsFunc(xyz, func(o Operand) bool { return !o.isConstant() }) {
		return Operand{Node: -1, Constant: [3]float32{xyz[0].Constant[0], xyz[1].Constant[0], xyz[2].Constant[0]}, Vector: true}
	}
	if first := xyz[0]; !first.isConstant() && b.nodes[first.Node].Op == Separate {
		if whole := b.nodes[first.Node].In[0]; slices.Equal(b.unpack(whole), xyz) {
			return whole
		}
	}
	return Operand{Node: b.add(Node{Op: Combine, In: xyz}), Vector: true}
}

func (b *builder) unpack(vector Operand) []Operand {
	node := b.add(Node{Op: Separate, In: []Operand{vector}})
	return []Operand{{Node: node}, {Node: node, Output: 1}, {Node: node, Output: 2}}
}

// finish gives a graph the nodes that its results need, and no others.
func (b *builder) finish(g *Graph) {
	needed := make([]bool, len(b.nodes))
	mark := func(operands []Operand) {
		for _, o := range operands {
			if !o.isConstant() {
				needed[o.Node] = true
			}
		}
	}
	mark(g.Results)
	for i, n := range slices.Backward(b.nodes) {
		if needed[i] {
			mark(n.In)
		}
	}
	newIndex := make([]int, len(b.nodes))
	renumber := func(operands []Operand) {
		for i, o := range operands {
			if !o.isConstant() {
				operands[i].Node = newIndex[o.Node]
			}
		}
	}
	for i, n := range b.nodes {
		if needed[i] {
			newIndex[i] = len(g.Nodes)
			renumber(n.In)
			g.Nodes = append(g.Nodes, n)
		}
	}
	renumber(g.Results)
}
