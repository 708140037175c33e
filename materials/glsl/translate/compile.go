package translate

import (
	"slices"
	"strconv"
	"strings"
)

// Flatten makes one graph of a function, with all that it calls written out in place.
func Flatten(source, entry string) (_ *Graph, err error) {
	defer catch(&err)
	c := &compiler{program: parse(source), inlinesAll: true}
	return c.graph(entry), nil
}

// Graphs makes a graph of each entry function, and of each function that they call but for those of one line.
// A graph comes after all that it calls.
func Graphs(source string, entries ...string) (_ []*Graph, err error) {
	defer catch(&err)
	c := &compiler{program: parse(source)}
	for _, entry := range entries {
		c.graph(entry)
	}
	return c.graphs, nil
}

type compiler struct {
	*program
	inlinesAll bool
	graphs     []*Graph
}

// value is the floats of a number, a vector or a struct, in order.
type value struct {
	typ    string
	floats []Operand
}

// scope runs one function's body, building nodes in place of doing sums.
type scope struct {
	*compiler
	*builder
	tokens
	variables map[string]value
}

func (c *compiler) graph(name string) *Graph {
	if i := slices.IndexFunc(c.graphs, func(g *Graph) bool { return g.Name == name }); i >= 0 {
		return c.graphs[i]
	}
	f := c.functions[name]
	if f == nil {
		fail("there is no function %s", name)
	}
	g := &Graph{Name: name, Outputs: c.sockets(variable{f.result, "result"})}
	s := &scope{compiler: c, builder: &builder{known: map[string]int{}}}
	var arguments []value
	for _, param := range f.params {
		g.Inputs = append(g.Inputs, c.sockets(param)...)
		arguments = append(arguments, s.source(Input, param))
	}
	g.Results = s.toSockets(s.inline(f, arguments))
	s.finish(g)
	c.graphs = append(c.graphs, g)
	return g
}

// leaves lists the numbers and vectors of a variable, with a vec4 as a vec3 and a float.
func (p *program) leaves(v variable) (list []variable) {
	switch {
	case v.typ == "vec4":
		return []variable{{"vec3", v.name}, {"float", v.name + ".w"}}
	case p.structs[v.typ] == nil:
		return []variable{v}
	}
	for _, field := range p.structs[v.typ] {
		list = append(list, p.leaves(variable{field.typ, v.name + "." + field.name})...)
	}
	return list
}

func (p *program) sockets(v variable) (list []Socket) {
	for _, leaf := range p.leaves(v) {
		list = append(list, Socket{Name: leaf.name, Vector: leaf.typ != "float"})
	}
	return list
}

func (s *scope) toSockets(v value) (list []Operand) {
	rest := v.floats
	for _, leaf := range s.leaves(variable{typ: v.typ}) {
		width := s.width(leaf.typ)
		if width == 1 {
			list = append(list, rest[0])
		} else {
			list = append(list, s.pack(rest[:width]))
		}
		rest = rest[width:]
	}
	return list
}

// fromSockets inverts toSockets. It asks for each socket's operand.
func (s *scope) fromSockets(v variable, socket func(index int, name string, vector bool) Operand) value {
	result := value{typ: v.typ}
	for i, leaf := range s.leaves(v) {
		width := s.width(leaf.typ)
		o := socket(i, leaf.name, width > 1)
		if width == 1 {
			result.floats = append(result.floats, o)
		} else {
			result.floats = append(result.floats, s.unpack(o)[:width]...)
		}
	}
	return result
}

// source gives the value of an input or a uniform.
func (s *scope) source(op string, v variable) value {
	return s.fromSockets(v, func(_ int, name string, vector bool) Operand {
		return Operand{Node: s.add(Node{Op: op, Name: name, Vector: vector}), Vector: vector}
	})
}

// inline runs a function's statements, of which the last returns.
func (s *scope) inline(f *function, arguments []value) value {
	inner := &scope{compiler: s.compiler, builder: s.builder, tokens: f.body, variables: map[string]value{}}
	for i, param := range f.params {
		inner.declare(param, arguments[i])
	}
	for !inner.accept("return") {
		inner.statement()
		inner.expect(";")
	}
	return checked(inner.expression(), f.result)
}

func checked(v value, typ string) value {
	if v.typ != typ {
		fail("a %s stands where a %s belongs", v.typ, typ)
	}
	return v
}

func (s *scope) declare(v variable, from value) {
	s.variables[v.name] = value{v.typ, slices.Clone(checked(from, v.typ).floats)}
}

func (s *scope) statement() {
	s.accept("const")
	first := s.next()
	target, isVariable := s.variables[first]
	if !isVariable {
		s.width(first) // it must be a type
		name := s.next()
		s.expect("=")
		s.declare(variable{first, name}, s.expression())
		return
	}
	typ, places := s.selection(target)
	operator := strings.TrimSuffix(s.next(), "=")
	assigned := s.expression()
	if operator != "" {
		assigned = s.apply(operators[operator], target.pick(typ, places), assigned)
	}
	for i, float := range checked(assigned, typ).floats {
		target.floats[places[i]] = float
	}
}

// selection reads any fields and swizzles that follow a value. It gives the type selected, and the places of its floats.
func (s *scope) selection(v value) (typ string, places []int) {
	typ = v.typ
	for i := range v.floats {
		places = append(places, i)
	}
	for s.accept(".") {
		if s.structs[typ] != nil {
			typ, places = s.field(typ, places, s.next())
		} else {
			typ, places = swizzle(places, s.next())
		}
	}
	return typ, places
}

func (p *program) field(typ string, places []int, name string) (string, []int) {
	for _, field := range p.structs[typ] {
		if field.name == name {
			return field.typ, places[:p.width(field.typ)]
		}
		places = places[p.width(field.typ):]
	}
	fail("%s has no field %s", typ, name)
	return "", nil
}

func swizzle(places []int, letters string) (typ string, picked []int) {
	for _, letter := range letters {
		i := strings.IndexRune("xyzwrgba", letter) % 4
		if i < 0 || i >= len(places) {
			fail(".%s is not a swizzle of %d components", letters, len(places))
		}
		picked = append(picked, places[i])
	}
	return vectorType(len(picked)), picked
}

func vectorType(width int) string {
	if width == 1 {
		return "float"
	}
	return "vec" + strconv.Itoa(width)
}

func (v value) pick(typ string, places []int) value {
	picked := value{typ: typ}
	for _, place := range places {
		picked.floats = append(picked.floats, v.floats[place])
	}
	return picked
}

var operators = map[string]string{"+": "ADD", "-": "SUBTRACT", "*": "MULTIPLY", "/": "DIVIDE"}

func (s *scope) expression() value {
	sum := s.product()
	for s.peek() == "+" || s.peek() == "-" {
		sum = s.apply(operators[s.next()], sum, s.product())
	}
	return sum
}

func (s *scope) product() value {
	product := s.factor()
	for s.peek() == "*" || s.peek() == "/" {
		product = s.apply(operators[s.next()], product, s.factor())
	}
	return product
}

func (s *scope) factor() value {
	if s.accept("-") {
		return s.apply("MULTIPLY", s.factor(), number(-1))
	}
	v := s.primary()
	return v.pick(s.selection(v))
}

func number(v float32) value { return value{"float", []Operand{constant(v)}} }

func (s *scope) primary() value {
	word := s.next()
	if word == "(" {
		v := s.expression()
		s.expect(")")
		return v
	}
	if s.accept("(") {
		var arguments []value
		for !s.accept(")") {
			arguments = append(arguments, s.expression())
			s.accept(",")
		}
		return s.call(word, arguments)
	}
	if v, found := s.variables[word]; found {
		return v
	}
	if typ, found := s.uniforms[word]; found {
		return s.source(Uniform, variable{typ, word})
	}
	v, err := strconv.ParseFloat(word, 32)
	if err != nil {
		fail("%q is neither a number nor a name that has been declared", word)
	}
	return number(float32(v))
}

func (s *scope) call(name string, arguments []value) value {
	f := s.functions[name]
	switch {
	case s.structs[name] != nil || vectorWidths[name] != 0:
		return s.construct(name, arguments)
	case f == nil:
		return s.builtIn(name, arguments)
	case len(arguments) != len(f.params):
		fail("%s takes %d arguments", name, len(f.params))
	case f.body != nil && (s.inlinesAll || f.body[0] == "return" || s.readsGlobals(f)):
		return s.inline(f, arguments)
	}
	node := Node{Op: Read, Name: name}
	if f.body != nil {
		node = Node{Op: Call, Name: s.graph(name).Name}
	}
	for i, argument := range arguments {
		node.In = append(node.In, s.toSockets(checked(argument, f.params[i].typ))...)
	}
	index := s.add(node)
	return s.fromSockets(variable{typ: f.result}, func(output int, _ string, vector bool) Operand {
		return Operand{Node: index, Output: output, Vector: vector}
	})
}

// readsGlobals reports whether a function reads a uniform or a texture, so that materials could not share its graph.
func (p *program) readsGlobals(f *function) bool {
	return f.body == nil || slices.ContainsFunc(f.body, func(word string) bool {
		called := p.functions[word]
		return p.uniforms[word] != "" || called != nil && called != f && p.readsGlobals(called)
	})
}

func (s *scope) construct(typ string, arguments []value) value {
	v := value{typ: typ}
	for _, argument := range arguments {
		v.floats = append(v.floats, argument.floats...)
	}
	if len(v.floats) == 1 && vectorWidths[typ] != 0 {
		v.floats = slices.Repeat(v.floats, vectorWidths[typ])
	}
	if len(v.floats) != s.width(typ) {
		fail("a %s is made of %d floats", typ, len(v.floats))
	}
	return v
}
