package cover

import (
	"math"
	"slices"
)

// axis is the grid along x or z. Its cells are even over the subject, and widen towards the border.
type axis struct {
	edge []float32 // between cells, from one border to the other
	at   []float32 // the column that stands in each cell

	first, last int32 // the even cells
	cell        float32
}

// growth is how much wider than its neighbour a cell may be.
const growth = 1.12

// newAxis divides −half to half, with cells of about the given size from low to high.
func newAxis(half, low, high, cell float64) axis {
	if low < cell-half {
		low = -half
	}
	if high > half-cell {
		high = half
	}
	even := max(2, int(math.Ceil((high-low)/cell)))
	cell = (high - low) / float64(even)

	var a axis
	before := widening(low+half, cell, half)
	for _, reach := range slices.Backward(before) {
		a.edge = append(a.edge, float32(low-reach))
	}
	for i := range even + 1 {
		a.edge = append(a.edge, float32(low+cell*float64(i)))
	}
	for _, reach := range widening(half-high, cell, half) {
		a.edge = append(a.edge, float32(high+reach))
	}
	// Columns stand a little off centre, where no model has a face.
	for i := range len(a.edge) - 1 {
		a.at = append(a.at, (a.edge[i]+a.edge[i+1])/2+float32(cell*0.01371))
	}
	a.first, a.last, a.cell = int32(len(before)), int32(len(before)+even-1), float32(cell)
	return a
}

// widening returns the far edges of ever wider cells that fill a length.
func widening(length, cell, half float64) (edges []float64) {
	widest, sum := max(cell, half/24), 0.0
	for sum < length {
		cell = min(cell*growth, widest)
		sum += cell
		edges = append(edges, sum)
	}
	for i := range edges {
		edges[i] *= length / sum
	}
	return edges
}

func (a *axis) count() int32 { return int32(len(a.at)) }

func (a *axis) width(i int32) float32 { return a.edge[i+1] - a.edge[i] }

// find returns the cell that holds x, or the nearest.
func (a *axis) find(x float32) int32 {
	i, _ := slices.BinarySearch(a.edge, x)
	return min(max(int32(i)-1, 0), a.count()-1)
}

// from returns the first even cell whose column is at or past x, or the cell after the last.
func (a *axis) from(x float32) int32 {
	i := a.first + int32(min(max((x-a.at[a.first])/a.cell, 0), float32(a.last-a.first)))
	for i <= a.last && a.at[i] < x {
		i++
	}
	return i
}
