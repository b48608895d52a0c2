// Package model holds what the OBJ, STL and PLY packages share.
package model

import (
	"io"
	"io/fs"
	"slices"

	"github.com/yunzi3d/yunzi/mesh"
)

// Size returns at least the number of bytes left in r, or -1 if that cannot be known.
func Size(r io.Reader) int64 {
	switch r := r.(type) {
	case interface{ Len() int }:
		return int64(r.Len())
	case fs.File:
		if info, err := r.Stat(); err == nil && info.Mode().IsRegular() {
			return info.Size()
		}
	}
	return -1
}

// Room returns how many of the items that a header claims to allocate at once:
// all if the claim was checked against a known size, and otherwise a few.
func Room(claimed, size int64) int {
	if size < 0 {
		claimed = min(claimed, 1<<16)
	}
	return int(claimed)
}

// Forecast returns the capacity for a full list of n items, which came from the file's bytes between
// start and at. Where it can, it is enough for the rest of the file: memory that is never touched costs
// nothing, whereas each outgrown copy of a list stays until the next collection.
func Forecast(n int, start, at, size int64, limit int) int {
	const sample = 1 << 14
	if n < sample || size <= at || at <= start {
		return max(2*n, 1<<10)
	}
	expected := 1.02 * float64(n) * float64(size-start) / float64(at-start)
	return max(int(min(expected, float64(limit))), n+n/4)
}

// Enlarge returns a copy of a list with the given capacity. Unlike slices.Grow, it leaves the rest untouched.
func Enlarge[T any](list []T, capacity int) []T { return append(make([]T, 0, capacity), list...) }

// Trim returns a list that has no great spare capacity.
func Trim[T any](list []T) []T {
	if cap(list) > 2*len(list) {
		return slices.Clone(list)
	}
	return list
}

// Pile is a list of unknown length that grows without copying, and so without garbage.
type Pile[T any] struct {
	full [][]T
	last []T
}

const pileBlock = 1 << 14

// Add appends values.
func (p *Pile[T]) Add(values ...T) {
	for len(p.last)+len(values) > pileBlock {
		room := pileBlock - len(p.last)
		p.full, p.last, values = append(p.full, append(p.last, values[:room]...)), make([]T, 0, pileBlock), values[room:]
	}
	p.last = append(p.last, values...)
}

// Len returns the number of values.
func (p *Pile[T]) Len() int { return len(p.full)*pileBlock + len(p.last) }

// At returns value i.
func (p *Pile[T]) At(i uint32) *T {
	if block := int(i / pileBlock); block < len(p.full) {
		return &p.full[block][i%pileBlock]
	}
	return &p.last[i%pileBlock]
}

// Take empties the pile into a slice.
func (p *Pile[T]) Take() []T {
	all := slices.Concat(append(p.full, p.last)...)
	*p = Pile[T]{}
	return all
}

// Runs is a list of numbers that seldom change.
type Runs []Run

// Run is a value, repeated.
type Run struct{ Value, Count uint32 }

// Add appends count copies of value.
func (r *Runs) Add(value uint32, count int) {
	if n := len(*r); n > 0 && (*r)[n-1].Value == value {
		(*r)[n-1].Count += uint32(count)
	} else {
		*r = append(*r, Run{value, uint32(count)})
	}
}

// Expand returns the whole list, which has the given length.
func (r Runs) Expand(length int) []uint32 {
	all := make([]uint32, 0, length)
	for _, run := range r {
		for range run.Count {
			all = append(all, run.Value)
		}
	}
	return all
}

// Triangulate gives m the polygons whose corners stand one after another, with the given numbers of sides.
func Triangulate(m *mesh.Mesh, corners []uint32, sides Runs) {
	if len(sides) == 1 && sides[0].Value == 3 {
		m.Indices = Trim(corners)
		return
	}
	triangles := len(corners)
	for _, run := range sides {
		triangles -= 2 * int(run.Count)
	}
	m.Indices = make([]uint32, 0, 3*triangles)
	for _, run := range sides {
		for range run.Count {
			m.Triangulate(corners[:run.Value])
			corners = corners[run.Value:]
		}
	}
}
