package gl

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// Layout copies a Go struct into a std140 uniform block that declares it as the GLSL generator does:
// lane.Vec is vec3, mgl32.Vec4 is vec4, and slices, pointers, blank fields and those tagged glsl:"-" are left out.
type Layout[T any] struct {
	Size  int // bytes
	moves []move
}

type move struct {
	from uintptr // bytes into the struct
	to   int     // words into the block
	flag bool    // a bool, which takes a byte in Go
}

// NewLayout works out where each of T's fields goes. It panics on a type that GLSL lacks.
func NewLayout[T any]() *Layout[T] {
	var l Layout[T]
	l.add(reflect.TypeFor[T](), 0)
	return &l
}

func kept(f reflect.StructField) bool {
	return f.Name != "_" && f.Tag.Get("glsl") != "-" && !leftOut(f.Type)
}

func leftOut(t reflect.Type) bool {
	return t.Kind() == reflect.Slice || t.Kind() == reflect.Pointer || t.Kind() == reflect.Array && leftOut(t.Elem())
}

func (l *Layout[T]) add(t reflect.Type, from uintptr) {
	align := func() { l.Size = (l.Size + 15) &^ 15 }
	switch t.Kind() {
	case reflect.Float32, reflect.Int32, reflect.Uint32, reflect.Bool:
		l.moves = append(l.moves, move{from, l.Size / 4, t.Kind() == reflect.Bool})
		l.Size += 4
	case reflect.Array:
		for i := range uintptr(t.Len()) {
			if i == 0 || t != reflect.TypeFor[mgl32.Vec4]() {
				align()
			}
			l.add(t.Elem(), from+i*t.Elem().Size())
		}
		align()
	case reflect.Struct:
		align()
		start := l.Size
		for f := range t.Fields() {
			if kept(f) {
				l.add(f.Type, from+f.Offset)
			}
		}
		if t != reflect.TypeFor[lane.Vec]() { // a scalar may follow a vec3 closely
			l.Size = max(l.Size, start+4)
			align()
		}
	default:
		panic("gl: GLSL has no type for " + t.String())
	}
}

// Append adds the block for value to words.
func (l *Layout[T]) Append(words []uint32, value *T) []uint32 {
	start := len(words)
	words = slices.Grow(words, l.Size/4)[:start+l.Size/4]
	block := words[start:]
	clear(block)
	for _, m := range l.moves {
		switch field := unsafe.Add(unsafe.Pointer(value), m.from); {
		case m.flag:
			block[m.to] = uint32(*(*byte)(field))
		default:
			block[m.to] = *(*uint32)(field)
		}
	}
	return words
}

// Members returns the GLSL that declares T's fields, under their own names. A field that is a struct
// takes the name of its type, which the shader must have declared.
func (l *Layout[T]) Members() string {
	var text strings.Builder
	for f := range reflect.TypeFor[T]().Fields() {
		if kept(f) {
			fmt.Fprintf(&text, "%s %s; ", typeName(f.Type), f.Name)
		}
	}
	return text.String()
}

func typeName(t reflect.Type) string {
	switch {
	case t == reflect.TypeFor[lane.Vec]():
		return "vec3"
	case t == reflect.TypeFor[mgl32.Vec4]():
		return "vec4"
	case t.Kind() == reflect.Array:
		return fmt.Sprintf("%s[%d]", typeName(t.Elem()), t.Len())
	case t.Kind() == reflect.Struct:
		return t.Name()
	}
	return strings.TrimSuffix(t.Kind().String(), "32")
}
