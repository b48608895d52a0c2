package scene

import "cmp"

// Limits bound what an input may ask for. They are checked before memory is taken.
// A field that is 0 has its default.
type Limits struct {
	Triangles int // counting each instance; default 50 million
	Pixels    int // along a side of a picture or texture; default 16,384
	Particles int // spheres, points, sprites or lines; default 20 million
	Nodes     int // in a scene or a game record; default 1 million
}

// OrDefaults returns l with each zero replaced by its default.
func (l Limits) OrDefaults() Limits {
	return Limits{
		Triangles: cmp.Or(l.Triangles, 50_000_000),
		Pixels:    cmp.Or(l.Pixels, 16_384),
		Particles: cmp.Or(l.Particles, 20_000_000),
		Nodes:     cmp.Or(l.Nodes, 1_000_000),
	}
}
