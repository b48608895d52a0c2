package mesh

import (
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/yunzi3d/yunzi/internal/spread"
)

// splits are the vertices that a block of sites adds, and the corners that move to them.
type splits struct {
	sources []uint32
	normals []mgl32.Vec3
	moves   []move
}

type move struct{ corner, split uint32 }

// splitCreases gives each smooth fan of faces round a creased site a normal, and vertices, of its own.
func (s *smoother) splitCreases() {
	if !slices.Contains(s.creased, true) {
		return
	}
	corners := newBuckets(len(s.creased), func(add func(key, value uint32)) {
		for corner, v := range s.Indices {
			if at := s.site[v]; s.creased[at] {
				add(at, uint32(corner))
			}
		}
	})
	scratches := sync.Pool{New: func() any { return new(splits) }} // growing each block's own would treble the memory
	blocks := spread.Blocks(len(s.creased), 1<<12, func(from, to int) splits {
		var f fan
		out, _ := scratches.Get().(*splits)
		defer scratches.Put(out)
		*out = splits{out.sources[:0], out.normals[:0], out.moves[:0]}
		for at := from; at < to; at++ {
			if mine := corners.of(at); len(mine) > 0 {
				f.load(s, mine)
				f.join(s)
				f.assign(s, out)
			}
		}
		return splits{slices.Clone(out.sources), slices.Clone(out.normals), slices.Clone(out.moves)}
	})
	added := 0
	for _, b := range blocks {
		added += len(b.sources)
	}
	if added == 0 {
		return
	}
	sources := make([]uint32, 0, added)
	s.Normals = append(make([]mgl32.Vec3, 0, len(s.Normals)+added), s.Normals...)
	for _, b := range blocks {
		for _, m := range b.moves {
			s.Indices[m.corner] = uint32(len(s.Normals)) + m.split
		}
		s.Normals, sources = append(s.Normals, b.normals...), append(sources, b.sources...)
	}
	s.Positions = extend(s.Positions, s.Positions, sources)
	s.UVs, s.UVs2 = extend(s.UVs, s.UVs, sources), extend(s.UVs2, s.UVs2, sources)
	s.Tangents, s.Colours = extend(s.Tangents, s.Tangents, sources), extend(s.Colours, s.Colours, sources)
}

// fan is the faces round one site.
type fan struct {
	faces []fanFace
	keys  []uint64 // for sorting: something in the high half, and a face in the low
}

type fanFace struct {
	corner, group uint32
	parent        uint32 // in a union-find forest
	normal, sum   vector
}

// load also lists each face's two edges, as the far site << 32 | the face << 1 | whether it is a diagonal.
func (f *fan) load(s *smoother, corners []uint32) {
	f.faces, f.keys = slices.Grow(f.faces[:0], len(corners))[:len(corners)], f.keys[:0]
	for i, corner := range corners {
		t, k := corner/3, corner%3
		next, last := (k+1)%3, (k+2)%3
		b, c := s.Indices[3*t+next], s.Indices[3*t+last]
		a := wide(&s.Positions[s.Indices[corner]])
		ab, ac := wide(&s.Positions[b]).sub(a), wide(&s.Positions[c]).sub(a)
		n := ab.cross(ac)
		face := &f.faces[i]
		face.corner, face.group, face.parent, face.normal, face.sum = corner, orZero(s.groups, t), uint32(i), vector{}, vector{}
		if sine := n.length(); sine > 0 {
			face.normal, face.sum = n.scale(1/sine), n.scale(cornerAngle(sine, ab.dot(ac)))
			diagonals := uint64(orZero(s.Diagonals, t))
			f.keys = append(f.keys,
				uint64(s.site[b])<<32|uint64(i)<<1|diagonals>>k&1,
				uint64(s.site[c])<<32|uint64(i)<<1|diagonals>>last&1)
		}
	}
}

func (f *fan) root(i uint32) uint32 {
	for f.faces[i].parent != i {
		f.faces[i].parent = f.faces[f.faces[i].parent].parent
		i = f.faces[i].parent
	}
	return i
}

// join unites the faces on either side of each smooth edge.
func (f *fan) join(s *smoother) {
	const mostSheets = 8 // on one edge; it bounds the work for a pile of repeated faces
	slices.Sort(f.keys)
	for i, key := range f.keys {
		for j := i - 1; j >= max(0, i-mostSheets) && f.keys[j]>>32 == key>>32; j-- {
			a, b := uint32(key)>>1, uint32(f.keys[j])>>1
			if !s.smoothBetween(&f.faces[a], &f.faces[b], key&f.keys[j]&1 != 0) {
				continue
			}
			if a, b = f.root(a), f.root(b); a != b {
				f.faces[a].parent, f.faces[b].sum = b, f.faces[b].sum.add(f.faces[a].sum)
			}
		}
	}
}

func (s *smoother) smoothBetween(a, b *fanFace, diagonal bool) bool {
	cosine := a.normal.dot(b.normal)
	switch {
	case a.group != b.group:
		return false
	case diagonal && cosine > 0:
		return true
	case a.group == CreaseGroup:
		return cosine >= s.cosCrease
	case a.group == FlatGroup:
		return cosine >= coplanar
	}
	return cosine > -coplanar // the two sides of a sheet have no mean
}

// assign leaves each vertex to the first smooth part of the fan that uses it, and splits off the others.
func (f *fan) assign(s *smoother, out *splits) {
	solid := uint32(max(0, slices.IndexFunc(f.faces, func(face fanFace) bool { return face.normal != vector{} })))
	f.keys = f.keys[:0]
	for i := range f.faces {
		if f.faces[i].normal == (vector{}) {
			f.faces[i].parent = solid // a face with no area needs no vertex of its own
		}
		f.keys = append(f.keys, uint64(f.root(uint32(i)))<<32|uint64(i))
	}
	slices.Sort(f.keys)
	for _, key := range f.keys {
		s.Normals[s.Indices[f.faces[uint32(key)].corner]] = mgl32.Vec3{}
	}
	var normal mgl32.Vec3
	start := 0 // of the present part's splits
	for i, key := range f.keys {
		if i == 0 || key>>32 != f.keys[i-1]>>32 {
			normal, start = f.faces[key>>32].partNormal(), len(out.sources)
		}
		corner := f.faces[uint32(key)].corner
		v := s.Indices[corner]
		if kept := s.Normals[v]; kept == normal || kept == (mgl32.Vec3{}) {
			s.Normals[v] = normal
			continue
		}
		const lookBack = 16 // bounds the work at a pole, where every face has its own vertex
		start = max(start, len(out.sources)-lookBack)
		split := slices.Index(out.sources[start:], v)
		if split < 0 {
			split = len(out.sources) - start
			out.sources, out.normals = append(out.sources, v), append(out.normals, normal)
		}
		out.moves = append(out.moves, move{corner, uint32(start + split)})
	}
}

func (face *fanFace) partNormal() mgl32.Vec3 {
	if n := face.sum.unit(); n != (vector{}) {
		return n.narrow()
	}
	if face.normal != (vector{}) {
		return face.normal.narrow()
	}
	return mgl32.Vec3{0, 1, 0}
}
