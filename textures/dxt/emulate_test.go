//go:build amd64

package dxt

import (
	"encoding/binary"
	"fmt"
	"os"
	"reflect"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"unsafe"
)

// Few build machines have AVX-512, so this interprets the assembly's text. It
// also proves that no kernel reads or writes outside the memory that it was
// given. Interpreting AVX2 too checks the interpreter against the processor.
func TestInterpretedAssemblyWritesTheSameBytes(t *testing.T) {
	for _, set := range []string{"AVX2", "AVX512"} {
		t.Run(set, func(t *testing.T) {
			p, q := readAssembly(t, "kernels", set), readAssembly(t, "bc7", set)
			k := kernels{
				set, (*job).sort,
				p.kernel("fastColor" + set), p.kernel("searchColor" + set),
				p.kernel("fastRamp" + set), p.kernel("searchRamp" + set),
				bc7Kernels{
					loadTexels:               q.bc7Kernel("loadTexels" + set),
					shortlistHalves:          q.bc7Kernel("shortlistHalves" + set),
					shortlistThirds:          q.bc7Kernel("shortlistThirds" + set),
					shortlistHalvesWithAlpha: q.bc7Kernel("shortlistHalvesWithAlpha" + set),
				},
			}
			for i := range k.bc7.fitLines {
				k.bc7.fitLines[i] = q.bc7Kernel(fmt.Sprint("fitLines", i+1, set))
			}
			agreesWithPlainGo(t, k, 59, 16)
		})
	}
}

func readAssembly(t *testing.T, stem, set string) *assembly {
	text, err := os.ReadFile(stem + "_" + strings.ToLower(set) + "_amd64.s")
	if err != nil {
		t.Fatal(err)
	}
	return parseAssembly(string(text))
}

type operand struct {
	kind                byte // '$' for a number, 'R' for a general register, 'M' for memory, or X, Y, Z or K
	name, index, symbol string
	number, scale       uint64
}

type instruction struct {
	opcode   string
	operands []operand
}

type assembly struct {
	code      []instruction
	labels    map[string]int // by function and label
	frames    map[string]uint64
	constants map[string][]byte
}

var (
	memoryOperand = regexp.MustCompile(`^(?:([\w<>]+)\+)?(\d*)\((\w+)\)(?:\((\w+)\*(\d)\))?$`)
	vectorOperand = regexp.MustCompile(`^[XYZK]\d+$`)
	definition    = regexp.MustCompile(`^(TEXT|DATA) ·?([\w<>]+).*, \$(\w+)`)
)

func number(text string) uint64 {
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		return uint64(n)
	}
	n, _ := strconv.ParseUint(text, 0, 64)
	return n
}

func parseAssembly(text string) *assembly {
	p := &assembly{labels: map[string]int{}, frames: map[string]uint64{}, constants: map[string][]byte{}}
	function := ""
	for line := range strings.Lines(text) {
		fields := strings.Fields(strings.ReplaceAll(line, ",", ""))
		switch m := definition.FindStringSubmatch(line); {
		case m != nil && m[1] == "DATA":
			p.constants[m[2]] = binary.LittleEndian.AppendUint64(p.constants[m[2]], number(m[3]))
		case m != nil:
			function = m[2]
			p.labels[function] = len(p.code)
			p.frames[function] = number(m[3])
		case line[0] == '\t':
			in := instruction{opcode: fields[0]}
			for _, field := range fields[1:] {
				in.operands = append(in.operands, parseOperand(field))
			}
			p.code = append(p.code, in)
		case len(fields) == 1 && strings.HasSuffix(fields[0], ":"):
			p.labels[function+strings.TrimSuffix(fields[0], ":")] = len(p.code)
		}
	}
	return p
}

func parseOperand(text string) operand {
	switch m := memoryOperand.FindStringSubmatch(text); {
	case m != nil:
		return operand{kind: 'M', symbol: m[1], number: number(m[2]) + fieldOffset(m[1]), name: m[3], index: m[4], scale: number(m[5])}
	case text[0] == '$':
		return operand{kind: '$', number: number(text[1:])}
	case vectorOperand.MatchString(text):
		return operand{kind: text[0], number: number(text[1:])}
	}
	return operand{kind: 'R', name: text}
}

// fieldOffset stands in for go_asm.h.
func fieldOffset(symbol string) uint64 {
	for _, t := range []reflect.Type{
		reflect.TypeFor[job](), reflect.TypeFor[colorPlan](), reflect.TypeFor[rampPlan](),
		reflect.TypeFor[bc7Job](), reflect.TypeFor[lineSpec](), reflect.TypeFor[fittedLine](),
	} {
		if f, ok := t.FieldByName(strings.TrimPrefix(symbol, t.Name()+"_")); ok {
			return uint64(f.Offset)
		}
	}
	return 0
}

type machine struct {
	*assembly
	general map[string]uint64
	vectors [32][64]byte
	mask    uint64
	flags   int64    // the last result, for jumps
	memory  [][]byte // all that may be touched
}

// allow lets the code touch a slice, and returns its address.
func allow[T any](m *machine, list []T) uint64 {
	start := unsafe.SliceData(list)
	m.memory = append(m.memory, unsafe.Slice((*byte)(unsafe.Pointer(start)), len(list)*int(unsafe.Sizeof(*start))))
	return uint64(uintptr(unsafe.Pointer(start)))
}

func (p *assembly) kernel(name string) func(*job) {
	return func(j *job) {
		m := &machine{assembly: p}
		allow(m, j.pix)
		allow(m, colorPlans[:])
		allow(m, rampPlans[:])
		for _, plan := range colorPlans {
			allow(m, plan.starts)
		}
		for _, plan := range rampPlans {
			allow(m, plan.coarse)
			allow(m, plan.fine)
		}
		m.run(name, allow(m, unsafe.Slice(j, 1)))
	}
}

func (p *assembly) bc7Kernel(name string) func(*bc7Job) {
	return func(j *bc7Job) {
		m := &machine{assembly: p}
		allow(m, j.pix)
		allow(m, j.partitions)
		if j.spec != nil {
			allow(m, unsafe.Slice(j.spec, 1))
			allow(m, j.spec.starts)
			allow(m, unsafe.Slice(j.line, 1))
		}
		m.run(name, allow(m, unsafe.Slice(j, 1)))
	}
}

func (m *machine) run(function string, argument uint64) {
	m.general = map[string]uint64{
		"FP": allow(m, []uint64{argument}),
		"SP": allow(m, make([]byte, m.frames[function]+8)[8:]),
	}
	for at := m.labels[function]; m.code[at].opcode != "RET"; at++ {
		if in := m.code[at]; in.opcode[0] == 'V' {
			m.vector(in)
		} else if m.scalar(in) {
			at = m.labels[function+in.operands[0].name] - 1
		}
	}
}

func (m *machine) address(o operand) uint64 {
	return m.general[o.name] + m.general[o.index]*o.scale + o.number
}

// bytes returns the start of a vector register, or some memory.
func (m *machine) bytes(o operand, size int) []byte {
	if o.kind != 'M' {
		return m.vectors[o.number][:size]
	}
	if o.name == "SB" {
		return m.constants[o.symbol][:size:len(m.constants[o.symbol])]
	}
	address := m.address(o)
	for _, allowed := range m.memory {
		if offset := address - uint64(uintptr(unsafe.Pointer(unsafe.SliceData(allowed)))); offset < uint64(len(allowed)) {
			return allowed[offset : int(offset)+size : len(allowed)]
		}
	}
	panic(fmt.Sprintf("%+v is out of bounds", o))
}

func (m *machine) read(o operand, size int) uint64 {
	switch o.kind {
	case '$':
		return o.number
	case 'R':
		return m.general[o.name]
	}
	var v [8]byte
	copy(v[:], m.bytes(o, size))
	return binary.LittleEndian.Uint64(v[:])
}

func (m *machine) scalar(in instruction) (jump bool) {
	o := in.operands
	var result uint64
	switch in.opcode {
	case "JZ":
		return m.flags == 0
	case "JNZ":
		return m.flags != 0
	case "JLT":
		return m.flags < 0
	case "PREFETCHT0":
		return false
	case "CMPQ":
		m.flags = int64(m.read(o[0], 8) - m.read(o[1], 8))
		return false
	case "LEAQ":
		result = m.address(o[0])
	case "MOVQ":
		result = m.read(o[0], 8)
	case "MOVL", "MOVLQSX": // never negative here
		result = m.read(o[0], 4)
	case "ADDQ":
		result = m.read(o[0], 8) + m.read(o[1], 8)
	case "ANDQ", "TESTQ": // TESTQ is of a register with itself
		result = m.read(o[0], 8) & m.read(o[1], 8)
	case "XORQ":
		result = m.read(o[0], 8) ^ m.read(o[1], 8)
	case "DECQ":
		result = m.read(o[0], 8) - 1
	case "IMUL3Q":
		result = o[0].number * m.read(o[1], 8)
	case "IMUL3L":
		result = o[0].number * m.read(o[1], 4)
	default:
		panic("cannot interpret " + in.opcode)
	}
	m.general[o[len(o)-1].name], m.flags = result, int64(result)
	return false
}
