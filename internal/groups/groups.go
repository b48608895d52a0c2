// Package groups finds which of some numbered things are connected.
package groups

// Groups holds, for each thing, one of its group with no greater number.
type Groups []int32

// New returns n things, each on its own.
func New(n int) Groups {
	g := make(Groups, n)
	for i := range g {
		g[i] = int32(i)
	}
	return g
}

// Least returns the least number in a thing's group.
func (g Groups) Least(i int32) int32 {
	for g[i] != i {
		g[i] = g[g[i]]
		i = g[i]
	}
	return i
}

// Join makes one group of two things' groups.
func (g Groups) Join(a, b int32) {
	a, b = g.Least(a), g.Least(b)
	g[max(a, b)] = min(a, b)
}
