// Package corpus holds kernels that between them use the whole language, so that tests can compare
// each vector path with the portable one. Their float arithmetic is exact on the tests' data.
package corpus

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

//go:generate go -C ../_generate run . ../corpus

// Size is the number of elements in each of a Job's slices. Indices are taken modulo it.
const Size = 256

// A Job is every kernel's input and output.
type Job struct {
	Flag   bool
	Byte   uint8
	Short  uint16
	Mode   Mode
	Scale  float32
	Matrix [4][4]float32
	Table  [16]int32
	Extra  *Extra
	None   *Extra // always nil

	A, B     []float32 // small multiples of ¼
	I, J     []int32   // any bits
	U        []uint32
	Bytes    []uint8
	Points   []lane.Vec
	Quads    []Quad
	Odd      []Odd
	Vertices []Vertex
	Packets  []Packet
	Empty    []float32 // always nil

	Floats   [8][]float32
	Ints     [8][]int32
	Words    []uint32
	OutQuads []Quad
	OutOdd   []Odd
	Counts   [8]int32
	Sums     [4]float32
	Found    bool
}

// Mode is a named number.
type Mode int32

// Extra is reached through a pointer.
type Extra struct {
	Offset lane.Vec
	Steps  []int32
}

// Quad is an element of 16 bytes.
type Quad struct{ R, G, B, A float32 }

// Odd is an element of 20 bytes.
type Odd struct {
	Quad
	ID int32
}

// Vertex is an element of 64 bytes.
type Vertex struct {
	Position, Normal lane.Vec
	UV               [2]float32
	Colour           Quad
	IDs              [4]int32
}

// A Packet holds rows of one value for each lane.
type Packet struct {
	Rows  [4][lane.Count]float32
	First int32
}

func index(x int32) int32 { return x & (Size - 1) }

func number(c bool) int32 {
	if c {
		return 1
	}
	return 0
}
