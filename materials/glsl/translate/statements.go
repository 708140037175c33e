package translate

import (
	"fmt"
	"strconv"
	"strings"
)

// hlslOf gives the HLSL of each operation, from its operands.
var hlslOf = map[string]string{
	"ADD": "%s + %s", "SUBTRACT": "%s - %s", "MULTIPLY": "%s * %s", "DIVIDE": "%s / %s", "MULTIPLY_ADD": "%s * %s + %s",
	"MINIMUM": "min(%s, %s)", "MAXIMUM": "max(%s, %s)", "ABSOLUTE": "abs(%s)", "FLOOR": "floor(%s)", "FRACT": "frac(%s)",
	"SIGN": "sign(%s)", "SINE": "sin(%s)", "COSINE": "cos(%s)", "SQRT": "sqrt(%s)", "EXPONENT": "exp(%s)", "POWER": "pow(%s, %s)",
	"LOGARITHM": "log(%s) / log(%s)", "LESS_THAN": "%s < %s ? 1.0 : 0.0", "DOT_PRODUCT": "dot(%s, %s)", "CROSS_PRODUCT": "cross(%s, %s)",
	"ARCCOSINE": "acos(%s)", "ARCTAN2": "atan2(%s, %s)",
	Combine: "float3(%s, %s, %s)", DDX: "ddx(%s)", DDY: "ddy(%s)",
}

// Statements writes a flattened graph as HLSL with no function or struct, which is all that Unreal's Custom node is sure to take.
// External gives the expression for an input, a uniform, or a texture read at a float2. Results has one for each output, by its name.
func (g *Graph) Statements(external func(n Node, uv string) string) (code string, results map[string]string) {
	var out strings.Builder
	for i, n := range g.Nodes {
		var in []any
		for _, o := range n.In {
			in = append(in, g.hlsl(o))
		}
		typ := "float"
		if n.Vector && n.Op != "DOT_PRODUCT" || n.Op == Combine {
			typ = "float3"
		}
		switch n.Op {
		case Separate: // its readers swizzle
		case Input, Uniform:
			fmt.Fprintf(&out, "%s v%d = %s;\n", typ, i, external(n, ""))
		case Read:
			fmt.Fprintf(&out, "float4 v%d = %s;\n", i, external(n, g.hlsl(n.In[0])+".xy"))
		default:
			fmt.Fprintf(&out, "%s v%d = %s;\n", typ, i, fmt.Sprintf(hlslOf[n.Op], in...))
		}
	}
	results = map[string]string{}
	for i, socket := range g.Outputs {
		results[socket.Name] = g.hlsl(g.Results[i])
	}
	return out.String(), results
}

func (g *Graph) hlsl(o Operand) string {
	switch {
	case o.isConstant() && o.Vector:
		return fmt.Sprintf("float3(%s, %s, %s)", literal(o.Constant[0]), literal(o.Constant[1]), literal(o.Constant[2]))
	case o.isConstant():
		return literal(o.Constant[0])
	}
	switch n := g.Nodes[o.Node]; {
	case n.Op == Separate:
		return g.hlsl(n.In[0]) + "." + string("xyz"[o.Output])
	case n.Op == Read && o.Vector:
		return fmt.Sprintf("v%d.xyz", o.Node)
	case n.Op == Read:
		return fmt.Sprintf("v%d.w", o.Node)
	}
	return fmt.Sprintf("v%d", o.Node)
}

// literal always reads as a float.
func literal(v float32) string {
	text := strconv.FormatFloat(float64(v), 'g', -1, 32)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}
