package kit

import (
	"hash/maphash"
	"reflect"
)

type id uint64

var idSeed = maphash.MakeSeed()

func (parent id) child(name any) id {
	return id(maphash.Comparable(idSeed, [2]any{parent, name}))
}

// State returns a value that lasts as long as the window, one for each scope,
// name and type. What points into a document belongs in a Memo, which lets it go.
func State[T any](b Box, name any) *T {
	at := b.scope.child(name).child(reflect.TypeFor[T]())
	if b.kept == nil {
		b.kept = map[id]any{}
	}
	if b.kept[at] == nil {
		b.kept[at] = new(T)
	}
	return b.kept[at].(*T)
}

// Memo returns a widget's state, which lasts while it is asked for in every
// frame. Widgets with one name are told apart by their order.
func Memo[T any](b Box, name any) *T {
	at := b.scope.child(name).child(reflect.TypeFor[T]())
	for b.widgets.used(at) {
		at++
	}
	return b.widgets.get(at, func() any { return new(T) }).(*T)
}

// cache keeps what was asked for in this frame or the last.
type cache[K comparable, V any] struct{ now, before map[K]V }

func (c *cache[K, V]) used(key K) bool {
	_, ok := c.now[key]
	return ok
}

func (c *cache[K, V]) get(key K, build func() V) V {
	if v, ok := c.now[key]; ok {
		return v
	}
	v, ok := c.before[key]
	if !ok {
		v = build()
	}
	if c.now == nil {
		c.now = map[K]V{}
	}
	c.now[key] = v
	return v
}

func (c *cache[K, V]) sweep() {
	clear(c.before)
	c.now, c.before = c.before, c.now
}
