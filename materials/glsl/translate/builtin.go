package translate

import (
	"math"
	"slices"
)

// mathNodes gives the GLSL functions that are one node for each component.
var mathNodes = map[string]string{
	"min": "MINIMUM", "max": "MAXIMUM", "abs": "ABSOLUTE", "floor": "FLOOR", "fract": "FRACT", "sign": "SIGN",
	"acos": "ARCCOSINE", "atan": "ARCTAN2",
	"sin": "SINE", "cos": "COSINE", "sqrt": "SQRT", "exp": "EXPONENT", "pow": "POWER", "dFdx": DDX, "dFdy": DDY,
}

// vectorNodes are those that the oldest Blender that we write for can do on three components at once.
var vectorNodes = []string{
	"ADD", "SUBTRACT", "MULTIPLY", "DIVIDE", "MULTIPLY_ADD", "MINIMUM", "MAXIMUM", "ABSOLUTE", "FLOOR", "FRACT", "SINE", "COSINE",
}

// builtIn spells GLSL's functions as the specification defines them.
func (s *scope) builtIn(name string, in []value) value {
	switch name {
	case "mix":
		return s.apply("MULTIPLY_ADD", s.apply("SUBTRACT", in[1], in[0]), in[2], in[0])
	case "clamp":
		return s.apply("MINIMUM", s.apply("MAXIMUM", in[0], in[1]), in[2])
	case "step":
		return s.apply("SUBTRACT", number(1), s.apply("LESS_THAN", in[1], in[0]))
	case "smoothstep":
		t := s.apply("DIVIDE", s.apply("SUBTRACT", in[2], in[0]), s.apply("SUBTRACT", in[1], in[0]))
		t = s.builtIn("clamp", []value{t, number(0), number(1)})
		return s.apply("MULTIPLY", s.apply("MULTIPLY", t, t), s.apply("MULTIPLY_ADD", t, number(-2), number(3)))
	case "log":
		return s.apply("LOGARITHM", in[0], number(math.E))
	case "log2":
		return s.apply("LOGARITHM", in[0], number(2))
	case "fwidth":
		return s.apply("ADD", s.apply("ABSOLUTE", s.apply(DDX, in[0])), s.apply("ABSOLUTE", s.apply(DDY, in[0])))
	case "dot":
		return s.dot(in[0], in[1])
	case "length":
		return s.apply("SQRT", s.dot(in[0], in[0]))
	case "normalize":
		return s.apply("DIVIDE", in[0], s.builtIn("length", in))
	case "reflect":
		return s.apply("MULTIPLY_ADD", in[1], s.apply("MULTIPLY", s.dot(in[0], in[1]), number(-2)), in[0])
	case "cross":
		node := s.add(Node{Op: "CROSS_PRODUCT", Vector: true, In: []Operand{s.pack(in[0].floats), s.pack(in[1].floats)}})
		return value{"vec3", s.unpack(Operand{Node: node, Vector: true})}
	}
	if mathNodes[name] == "" {
		fail("%s is not a function that can be translated", name)
	}
	return s.apply(mathNodes[name], in...)
}

func (s *scope) dot(a, b value) value {
	node := s.add(Node{Op: "DOT_PRODUCT", Vector: true, In: []Operand{s.pack(a.floats), s.pack(checked(b, a.typ).floats)}})
	sum := Operand{Node: node}
	if a.typ == "vec4" {
		sum = s.arithmetic("MULTIPLY_ADD", []Operand{a.floats[3], b.floats[3], sum})
	}
	return value{"float", []Operand{sum}}
}

// apply does an operation on each component. A float stands for itself in all of them.
func (s *scope) apply(op string, in ...value) value {
	result := value{typ: "float"}
	for _, v := range in {
		if v.typ != "float" {
			result.typ = v.typ
		}
	}
	width := vectorWidths[result.typ]
	in = slices.Clone(in)
	for i, v := range in {
		in[i] = s.construct(result.typ, []value{v})
	}
	if width >= 3 && slices.Contains(vectorNodes, op) {
		node := Node{Op: op, Vector: true}
		for _, v := range in {
			node.In = append(node.In, s.pack(v.floats))
		}
		result.floats = s.unpack(Operand{Node: s.add(node), Vector: true})
	}
	for component := len(result.floats); component < width; component++ {
		var operands []Operand
		for _, v := range in {
			operands = append(operands, v.floats[component])
		}
		result.floats = append(result.floats, s.arithmetic(op, operands))
	}
	return result
}

// arithmetic adds a node on floats, unless it can work out the answer now.
func (s *scope) arithmetic(op string, in []Operand) Operand {
	if len(in) == 2 && in[0].isConstant() && in[1].isConstant() {
		a, b := in[0].Constant[0], in[1].Constant[0]
		switch op {
		case "SUBTRACT":
			return constant(a - b)
		case "MULTIPLY":
			return constant(a * b)
		case "DIVIDE":
			return constant(a / b)
		}
	}
	return Operand{Node: s.add(Node{Op: op, In: in})}
}
