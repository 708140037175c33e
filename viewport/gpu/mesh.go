package gpu

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Buffer holds vertices or instances: structs of float32.
type Buffer struct {
	device *Device
	id     uint32
	count  int
}

// NewBuffer makes an empty buffer.
func (d *Device) NewBuffer() *Buffer { return &Buffer{device: d, id: d.create(gl.GenBuffers)} }

// Fill replaces a buffer's contents.
func Fill[T any](b *Buffer, elements []T) *Buffer {
	var one T
	b.count = len(elements)
	gl.BindBuffer(gl.ARRAY_BUFFER, b.id)
	gl.BufferData(gl.ARRAY_BUFFER, len(elements)*int(unsafe.Sizeof(one)), unsafe.Pointer(unsafe.SliceData(elements)), gl.STATIC_DRAW)
	return b
}

// Free releases the buffer.
func (b *Buffer) Free() { b.device.destroy(gl.DeleteBuffers, b.id) }

// Mesh is a list of triangles.
type Mesh struct {
	device            *Device
	id                uint32
	vertices, indices *Buffer
	instances         *Buffer
	attributes        uint32
}

// NewMesh uploads triangles. Widths are the number of floats in each of a
// vertex's attributes, which take locations from 0.
func NewMesh[T any](d *Device, vertices []T, indices []uint32, widths ...int) *Mesh {
	m := &Mesh{device: d, id: d.create(gl.GenVertexArrays), vertices: Fill(d.NewBuffer(), vertices), indices: Fill(d.NewBuffer(), indices)}
	m.attach(m.vertices, 0, widths)
	gl.BindBuffer(gl.ELEMENT_ARRAY_BUFFER, m.indices.id)
	return m
}

// Instance draws the mesh once for each element of a buffer, whose attributes follow the vertex's.
func (m *Mesh) Instance(instances *Buffer, widths ...int) {
	m.instances = instances
	m.attach(instances, 1, widths)
}

func (m *Mesh) attach(b *Buffer, divisor uint32, widths []int) {
	gl.BindVertexArray(m.id)
	gl.BindBuffer(gl.ARRAY_BUFFER, b.id)
	stride, offset := 0, 0
	for _, width := range widths {
		stride += 4 * width
	}
	for _, width := range widths {
		gl.EnableVertexAttribArray(m.attributes)
		gl.VertexAttribPointerWithOffset(m.attributes, int32(width), gl.FLOAT, false, int32(stride), uintptr(offset))
		gl.VertexAttribDivisor(m.attributes, divisor)
		m.attributes++
		offset += 4 * width
	}
}

// Reorder replaces the triangles with others on the same vertices.
func (m *Mesh) Reorder(indices []uint32) { Fill(m.indices, indices) }

// Draw draws every instance in one call.
func (m *Mesh) Draw() {
	if m.instances == nil {
		m.DrawCopies(1)
	} else {
		m.DrawCopies(m.instances.count)
	}
}

// DrawCopies draws the first instances, of those that there are.
func (m *Mesh) DrawCopies(copies int) {
	if m.instances != nil {
		copies = min(copies, m.instances.count)
	}
	gl.BindVertexArray(m.id)
	gl.DrawElementsInstanced(gl.TRIANGLES, int32(m.indices.count), gl.UNSIGNED_INT, nil, int32(copies))
	m.device.Stats.Draws++
}

// Free releases the mesh, but not its instances.
func (m *Mesh) Free() {
	m.device.destroy(gl.DeleteVertexArrays, m.id)
	m.vertices.Free()
	m.indices.Free()
}
