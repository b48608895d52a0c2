package raster

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

// item returns an item's packet, its triangle's place there, and its block.
func (t *Tile) item(n int32) (p *Packet, j, block int32) {
	pair := t.Items.Pair[n]
	return &t.Packets[pair>>(blockBits+4)], pair >> blockBits & (lane.Count - 1), pair & (Blocks - 1)
}

// depthAt returns item n's depth at sample s of pixel i.
func (t *Tile) depthAt(p *Packet, j, n, s, i int32) float32 {
	return t.Items.Z[n] + p.ZX[j]*t.Pattern.X[s][i] + p.ZY[j]*t.Pattern.Y[s][i]
}

// inside reports whether item n covers sample s of pixel i. Unless it is wide, its triangle is small.
func (t *Tile) inside(p *Packet, j, n, s, i int32, wide bool) bool {
	place, bar := t.At[s][i], &t.Items.Bar
	if wide {
		return edgeAt(p.Low[0][j], p.High[0][j], place) > bar[0][n] &&
			edgeAt(p.Low[1][j], p.High[1][j], place) > bar[1][n] &&
			edgeAt(p.Low[2][j], p.High[2][j], place) > bar[2][n]
	}
	return lane.Dot16(p.Low[0][j], place) > bar[0][n] && lane.Dot16(p.Low[1][j], place) > bar[1][n] && lane.Dot16(p.Low[2][j], place) > bar[2][n]
}

// write keeps the nearer of a sample and what the tile has. It stores whole vectors, which the next load can be fed from.
func write(depths []float32, ids []uint32, at int32, covered bool, z float32, id uint32) {
	depth, seen := depths[at], ids[at]
	if covered && z > depth {
		depth, seen = z, id
	}
	depths[at], ids[at] = depth, seen
}

func (t *Tile) stampItem(n, samples int32, wide bool) {
	if wide && t.Items.Bar[0][n] == whole {
		t.stampSamples(n, samples, true, true)
	} else {
		t.stampSamples(n, samples, wide, false)
	}
}

func (t *Tile) stampSamples(n, samples int32, wide, filled bool) {
	p, j, block := t.item(n)
	for s := range samples {
		at := (block*samples + s) * lane.Count
		for i := range lane.Each(lane.Count) {
			write(t.Depth, t.ID, at+i, filled || t.inside(p, j, n, s, i, wide), t.depthAt(p, j, n, s, i), p.ID[j])
		}
	}
}

func (t *Tile) stampItems(wide bool) {
	if t.Samples == 1 {
		for n := range t.Items.N {
			t.stampItem(n, 1, wide)
		}
		return
	}
	for n := range t.Items.N {
		t.stampItem(n, t.Samples, wide)
	}
}

// stampSmall draws the items of small triangles.
//
//kernel:vector
func stampSmall(t *Tile) { t.stampItems(false) }

// stampWide draws the items of any triangles.
//
//kernel:vector
func stampWide(t *Tile) { t.stampItems(true) }

// cover makes a fragment for each pixel where an item is in front of what the tile has,
// and a stamp for each item. It writes nothing to the tile.
//
//kernel:vector
//kernel:double
func cover(t *Tile, f *Fragments) {
	switch {
	case t.Items.Wide:
		t.coverItems(f, t.Samples, true)
	case t.Samples == 1:
		t.coverItems(f, 1, false)
	case t.Samples == 4:
		t.coverItems(f, 4, false)
	default:
		t.coverItems(f, t.Samples, false)
	}
}

func (t *Tile) coverItems(f *Fragments, samples int32, wide bool) {
	k := int32(FirstSlot)
	for n := range t.Items.N {
		p, j, block := t.item(n)
		for i := range lane.Each(lane.Count) {
			stamp := int32(0)
			for s := range samples {
				if t.inside(p, j, n, s, i, wide) && t.depthAt(p, j, n, s, i) > t.Depth[(block*samples+s)*lane.Count+i] {
					stamp |= 1 << s
				}
			}
			pixel := pixelOf(block, i)
			if stamp != 0 {
				f.ID[k], f.Where[k] = p.ID[j], k<<PixelBits|pixel
				stamp |= k << 16
				k++
			}
			f.Stamps[n*lane.Count+i] = stamp
		}
	}
	f.End = k
}

// cutOut draws the samples of the stamps whose fragments have an alpha above 0.
//
//kernel:vector
func cutOut(t *Tile, f *Fragments) {
	for n := range t.Items.N {
		p, j, block := t.item(n)
		for i := range lane.Each(lane.Count) {
			stamp := f.Stamps[n*lane.Count+i]
			solid := f.Colours[stamp>>16].A > 0
			for s := range t.Samples {
				at := (block*t.Samples + s) * lane.Count
				write(t.Depth, t.ID, at+i, solid && stamp&(1<<s) != 0, t.depthAt(p, j, n, s, i), p.ID[j])
			}
		}
	}
}
