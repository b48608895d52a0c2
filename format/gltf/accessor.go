package gltf

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"slices"
	"sync"
	"unsafe"

	"github.com/yunzi3d/yunzi/internal/spread"
)

// recast views a slice of numbers, or of arrays of them, as another such slice.
func recast[To, From any](s []From) []To {
	if len(s) == 0 {
		return nil
	}
	var to To
	return unsafe.Slice((*To)(unsafe.Pointer(&s[0])), uintptr(len(s))*unsafe.Sizeof(s[0])/unsafe.Sizeof(to))
}

func littleEndian() bool { return binary.NativeEndian.Uint16([]byte{1, 0}) == 1 }

// width returns the number of components in an element, or 0 for a type that no mesh uses.
func (a *accessor) width() int {
	switch a.Type {
	case "SCALAR":
		return 1
	case "VEC2":
		return 2
	case "VEC3":
		return 3
	case "VEC4":
		return 4
	case "MAT4":
		return 16
	}
	return 0
}

// componentSize returns the bytes in a component, or 0 for an unknown type.
func (a *accessor) componentSize() int {
	switch a.ComponentType {
	case typeByte, typeUnsignedByte:
		return 1
	case typeShort, typeUnsignedShort:
		return 2
	case typeUnsignedInt, typeFloat:
		return 4
	}
	return 0
}

// accessor returns accessor i, which must have one of the given types.
func (d *reader) accessor(i whole, types ...string) (*accessor, error) {
	a, err := item(d.Accessors, i, "accessor")
	if err == nil && !slices.Contains(types, a.Type) {
		err = fmt.Errorf("accessor %d is %.20q where %s is needed", i, a.Type, types[0])
	}
	return a, err
}

// floats returns an accessor's components, all finite. The slice is shared.
func (d *reader) floats(i whole, types ...string) ([]float32, error) {
	a, err := d.accessor(i, types...)
	if err != nil {
		return nil, err
	}
	if known, ok := d.floatsOf[i]; ok {
		return known, nil
	}
	values, err := decode[float32](d, a)
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", i, err)
	}
	if a.Normalised && a.ComponentType != typeFloat {
		largest := float32(uint64(1)<<(8*a.componentSize()) - 1)
		if a.ComponentType == typeByte || a.ComponentType == typeShort {
			largest = (largest - 1) / 2
		}
		for k, x := range values {
			values[k] = max(x/largest, -1)
		}
	}
	if k := firstNonFinite(values); k >= 0 {
		return nil, fmt.Errorf("accessor %d: element %d has %v, which is not a finite number", i, k/a.width(), values[k])
	}
	d.floatsOf[i] = values
	return values, nil
}

// firstAtLeast returns the index of the first value whose masked bits reach a limit, or −1.
func firstAtLeast(values []uint32, mask, limit uint32) int {
	search := func(from, to int) int {
		for k, x := range values[from:to] {
			if x&mask >= limit {
				return from + k
			}
		}
		return -1
	}
	for _, k := range spread.Blocks(len(values), 1<<18, search) {
		if k >= 0 {
			return k
		}
	}
	return -1
}

// firstNonFinite returns the index of the first NaN or infinity, or −1.
func firstNonFinite(values []float32) int {
	const exponent = 0x7F800000
	return firstAtLeast(recast[uint32](values), exponent, exponent)
}

func isFinite(values []float32) bool {
	return !slices.ContainsFunc(values, func(x float32) bool { return x*0 != 0 })
}

// integers returns the components of an accessor of indices or joints. The slice is the caller's.
func (d *reader) integers(i whole, kind string) ([]uint32, error) {
	a, err := d.accessor(i, kind)
	if err != nil {
		return nil, err
	}
	values, err := decode[uint32](d, a)
	if err != nil {
		return nil, fmt.Errorf("accessor %d: %w", i, err)
	}
	return values, nil
}

type number interface{ float32 | uint32 }

// decode reads an accessor's components, with its sparse values in place.
func decode[T number](d *reader, a *accessor) ([]T, error) {
	values, err := decodeDense[T](d, a)
	if err != nil || a.Sparse == nil {
		return values, err
	}
	where, what := a.Sparse.Indices, a.Sparse.Values
	where.Count, where.Type = a.Sparse.Count, "SCALAR"
	what.Count, what.Type, what.ComponentType = a.Sparse.Count, a.Type, a.ComponentType
	indices, err := decodeDense[uint32](d, &where)
	if err != nil {
		return nil, fmt.Errorf("sparse indices: %w", err)
	}
	changes, err := decodeDense[T](d, &what)
	if err != nil {
		return nil, fmt.Errorf("sparse values: %w", err)
	}
	width := a.width()
	for k, i := range indices {
		if whole(i) >= a.Count {
			return nil, fmt.Errorf("sparse index %d is out of range for %d elements", i, a.Count)
		}
		copy(values[int(i)*width:], changes[k*width:][:width])
	}
	return values, nil
}

func decodeDense[T number](d *reader, a *accessor) ([]T, error) {
	_, wantFloats := any(T(0)).(float32)
	width, size := a.width(), a.componentSize()
	if size == 0 || !wantFloats && a.ComponentType == typeFloat {
		return nil, fmt.Errorf("component type %d is not allowed here", a.ComponentType)
	}
	if a.Count > whole(math.MaxInt32/width) {
		return nil, fmt.Errorf("a count of %d is absurd", a.Count)
	}
	count, element := int(a.Count), int64(width*size)
	var view *io.SectionReader
	var stride int64
	if a.BufferView != nil && count > 0 {
		var err error
		if view, stride, err = d.view(*a.BufferView); err != nil {
			return nil, err
		}
		if stride == 0 {
			stride = element
		} else if stride < element || stride > 252 {
			return nil, fmt.Errorf("a stride of %d is outside %d to 252 bytes", stride, element)
		}
		if end := int64(a.ByteOffset) + int64(count-1)*stride + element; end > view.Size() {
			return nil, fmt.Errorf("its %d elements are out of range: they end at byte %d of a view of %d", count, end, view.Size())
		}
	}
	if err := d.spend(4 * int64(count) * int64(width)); err != nil {
		return nil, err
	}
	values := make([]T, count*width)
	if view == nil {
		return values, nil
	}
	direct := stride == element && size == 4 && wantFloats == (a.ComponentType == typeFloat) && littleEndian()
	// Copying from the file is mostly page faults, which cores take side by side.
	return values, cmp.Or(spread.Blocks(count, blockBytes/int(stride), func(from, to int) error {
		part, offset := values[from*width:to*width], int64(a.ByteOffset)+int64(from)*stride
		if direct {
			return readAt(view, recast[byte](part), offset)
		}
		scratch, _ := scratches.Get().(*[blockBytes]byte)
		defer scratches.Put(scratch)
		raw := scratch[:int64(to-from-1)*stride+element]
		err := readAt(view, raw, offset)
		convert(part, raw, a.ComponentType, width, int(stride))
		return err
	})...)
}

const blockBytes = 256 << 10 // stays in cache

var scratches = sync.Pool{New: func() any { return new([blockBytes]byte) }}

// convert fills dst from elements that lie stride bytes apart.
func convert[T number](dst []T, src []byte, componentType whole, width, stride int) {
	order := binary.LittleEndian
	for at := 0; len(dst) > 0; at, dst = at+stride, dst[width:] {
		s, element := src[at:], dst[:width]
		switch componentType {
		case typeFloat:
			for k := range element {
				element[k] = T(math.Float32frombits(order.Uint32(s[4*k:])))
			}
		case typeUnsignedInt:
			for k := range element {
				element[k] = T(order.Uint32(s[4*k:]))
			}
		case typeUnsignedShort:
			for k := range element {
				element[k] = T(order.Uint16(s[2*k:]))
			}
		case typeShort:
			for k := range element {
				element[k] = T(int16(order.Uint16(s[2*k:])))
			}
		case typeUnsignedByte:
			for k := range element {
				element[k] = T(s[k])
			}
		case typeByte:
			for k := range element {
				element[k] = T(int8(s[k]))
			}
		}
	}
}
