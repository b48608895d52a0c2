package ir

import "slices"

// Offset returns the address so many bytes after p, which lies in a region.
func (b *Builder) Offset(p *Value, bytes int, region string) *Value {
	if p.Op == Offset {
		p, bytes = p.Args[0], bytes+p.Imm
	}
	if bytes == 0 && region == p.Region {
		return p
	}
	return b.Emit(Attrs{Op: Offset, Class: Pointer, Uniform: p.Uniform, Imm: bytes, Region: region}, p)
}

// split returns p as a base and a constant.
func split(p *Value) (base *Value, offset int) {
	if p.Op == Offset {
		return p.Args[0], p.Imm
	}
	return p, 0
}

// Index returns the address of element i of the array at p. Either may vary.
func (b *Builder) Index(p, i *Value, stride int) *Value {
	const reach = 1 << 24 // of a constant in an address
	if n, ok := i.Constant(); ok && max(n, -n)*stride < reach {
		return b.Offset(p, n*stride, p.Region)
	}
	base, offset := split(p)
	if base.Op == Spread {
		start, outer := b.Offset(base.Args[0], offset, p.Region), base.Args[1]
		if i.Uniform {
			return b.Spread(b.Index(start, i, stride), outer, base.Stride, stride)
		}
		unit := gcd(base.Stride, stride)
		i = b.Op(Add, b.Op(Mul, outer, b.Int(base.Stride/unit)), b.Op(Mul, i, b.Int(stride/unit)))
		return b.Spread(start, i, unit, stride)
	}
	if !i.Uniform {
		return b.Spread(p, i, stride, stride)
	}
	i = b.As(Int, i)
	if i.Op == Add {
		if n, ok := i.Args[1].Constant(); ok && max(n, -n)*stride < reach {
			i, offset = i.Args[0], offset+n*stride
		}
	}
	return b.Offset(b.element(base, i, stride), offset, p.Region)
}

func gcd(a, b int) int {
	for b != 0 {
		a, b = b, a%b
	}
	return a
}

func (b *Builder) element(base, i *Value, stride int) *Value {
	scale := gcd(stride, 8)
	if i.Class == Int || stride > scale {
		i = b.Emit(Attrs{Op: Scale, Class: Pointer, Uniform: true, Imm: stride / scale}, i)
	}
	return b.Emit(Attrs{Op: Element, Class: Pointer, Uniform: true, Imm: scale, Region: base.Region}, base, i)
}

// Spread returns an address for each lane, p + i×stride, at which size bytes exist.
func (b *Builder) Spread(p, i *Value, stride, size int) *Value {
	return b.Emit(Attrs{Op: Spread, Class: Pointer, Stride: stride, Size: size, Region: p.Region}, p, i)
}

// Start returns the scalar s for which i is s + unit, or nil. A nil unit is each lane's number.
func (b *Builder) Start(i, unit *Value) *Value {
	switch {
	case i == unit:
		return b.Int(0)
	case i.Op == Const && unit == nil:
		for lane, n := range i.Lanes[:b.Width] {
			if n != i.Lanes[0]+uint32(lane) {
				return nil
			}
		}
		return b.First(i)
	case i.Op == Add || i.Op == Sub:
		x, y := i.Args[0], i.Args[1]
		if i.Op == Add && x.Uniform {
			x, y = y, x
		}
		if start := b.Start(x, unit); start != nil && y.Uniform {
			return b.Op(i.Op, start, b.As(Int, y))
		}
	}
	return nil
}

func (b *Builder) epoch(region string) int {
	switch {
	case region == "" || b.Written[""]:
		return b.clock
	case b.Written[region]:
		return max(b.entered, b.stored[region])
	}
	return 0
}

// Wrote notes a store to a region, after which it must be loaded afresh.
func (b *Builder) Wrote(region string) {
	b.clock++
	b.Written[region], b.stored[region] = true, b.clock
}

// access emits a load or a store at p.
func (b *Builder) access(attrs Attrs, p *Value, args ...*Value) *Value {
	attrs.Region = p.Region
	p, attrs.Imm = split(p)
	if attrs.Class == Void && attrs.Op != Prefetch {
		b.Wrote(attrs.Region)
	} else if attrs.Op != Load || attrs.Class != Pointer { // kernels store no pointers
		attrs.Epoch = b.epoch(attrs.Region)
	}
	return b.Emit(attrs, append([]*Value{p}, args...)...)
}

// masked returns the arguments, followed by the mask unless every lane is active.
func (b *Builder) masked(mask *Value, args ...*Value) []*Value {
	if mask.Is(1) {
		return args
	}
	return append(args, b.As(Mask, mask))
}

// LoadPointer reads from a uniform address a pointer to a region.
func (b *Builder) LoadPointer(p *Value, region string) *Value {
	return b.Offset(b.Load(p, Pointer, 8, nil), 0, region)
}

// Load reads size bytes at p. If p varies, size is 4 and only the active lanes' addresses need exist.
func (b *Builder) Load(p *Value, class Class, size int, mask *Value) *Value {
	if p.Uniform {
		return b.access(Attrs{Op: Load, Class: class, Uniform: true, Size: size}, p)
	}
	if at := b.run(p, nil); at != nil {
		return b.access(Attrs{Op: LoadVector, Class: Vector}, at, b.masked(mask)...)
	}
	if at := b.run(p, b.Rank(mask)); at != nil {
		b.Weight += Hazard
		return b.pack(Expand, b.access(Attrs{Op: LoadVector, Class: Vector}, at), mask)
	}
	s, offset := split(p)
	attrs := Attrs{Op: Gather, Class: Vector, Imm: offset, Stride: s.Stride, Size: s.Size, Region: p.Region, Epoch: b.epoch(p.Region)}
	return b.Emit(attrs, b.masked(mask, s.Args...)...)
}

// run returns the first address of p if its indices are a scalar plus unit, in steps of 4 bytes, or else nil.
func (b *Builder) run(p, unit *Value) *Value {
	s, offset := split(p)
	if start := b.Start(s.Args[1], unit); start != nil && s.Stride == 4 {
		return b.Offset(b.Index(s.Args[0], start, 4), offset, p.Region)
	}
	return nil
}

// StoreUniform writes size bytes at a uniform address.
func (b *Builder) StoreUniform(p, v *Value, size int) {
	if v.Class == Mask {
		v = b.Any(v)
	} else if v.Class == Vector && (size < 4 || v.Op == Const) {
		v = b.First(v)
	}
	b.access(Attrs{Op: Store, Size: size}, p, v)
}

// Store writes, in the active lanes, 4 bytes at each lane's address.
func (b *Builder) Store(p, v, mask *Value) {
	s, offset := split(p)
	if at := b.run(p, nil); at != nil {
		if !mask.Is(1) && !b.AVX512 && !bounding(mask) { // a masked store is slow, or missing
			v, mask = b.Select(mask, v, b.access(Attrs{Op: LoadVector, Class: Vector}, at)), b.Bool(true)
		}
		b.access(Attrs{Op: StoreVector}, at, b.masked(mask, b.As(Vector, v))...)
	} else if at := b.run(p, b.Rank(mask)); at != nil {
		b.access(Attrs{Op: StoreVector}, at, b.pack(Compress, b.As(Vector, v), mask))
	} else if b.AVX512 && (s.Stride == 4 || s.Stride == 8) {
		b.access(Attrs{Op: Scatter, Stride: s.Stride}, b.Offset(s.Args[0], offset, p.Region), b.masked(mask, s.Args[1], b.As(Vector, v))...)
	} else {
		b.Weight += Hazard
		for lane := range b.Width {
			b.storeLane(Attrs{Op: Store, Size: 4}, p, lane, b.lane(Int, v, lane), mask)
		}
	}
}

// StoreRows writes, in the active lanes, four neighbouring fields at each lane's address.
func (b *Builder) StoreRows(p *Value, fields []*Value, mask *Value) {
	rows := b.transpose(fields)
	for lane := range b.Width {
		b.storeLane(Attrs{Op: StorePart, Size: 16, Part: lane / 4}, p, lane, rows[lane%4], mask)
	}
}

// StorePart writes four lanes of v, from 4×part on, at a uniform address.
func (b *Builder) StorePart(p, v *Value, part int) {
	b.access(Attrs{Op: StorePart, Size: 16, Part: part}, p, b.As(Vector, v))
}

// LoadPart returns v with the four lanes from 4×part on read from a uniform address. For part 0, v is nil.
func (b *Builder) LoadPart(p, v *Value, part int) *Value {
	return b.access(Attrs{Op: LoadPart, Class: Vector, Size: 16, Part: part}, p, []*Value{v}[:min(part, 1)]...)
}

// storeLane makes one lane's store. An inactive lane writes to scratch space, which needs no jump.
func (b *Builder) storeLane(attrs Attrs, p *Value, lane int, v, mask *Value) {
	s, offset := split(p)
	at := b.Offset(b.laneAddress(s.Args[0], s.Args[1], s.Stride, lane), offset, p.Region)
	if !mask.Is(1) {
		active := b.Compare(Ne, b.Op(And, b.bits(mask), b.Int(1<<lane)), b.Int(0))
		at = b.Offset(b.Select(active, at, b.Emit(Attrs{Op: Scratch, Class: Pointer, Uniform: true})), 0, p.Region)
	}
	b.access(attrs, at, v)
}

// Prefetch hints that a uniform address will be read.
func (b *Builder) Prefetch(p *Value) { b.access(Attrs{Op: Prefetch}, p) }

func (b *Builder) lane(class Class, v *Value, lane int) *Value {
	switch {
	case v.Uniform:
		return b.As(Int, v)
	case v.Op == Const:
		return b.Constant(Int, v.Lanes[lane])
	}
	return b.Emit(Attrs{Op: Lane, Class: class, Uniform: true, Imm: lane}, v)
}

// laneAddress returns p + i×stride for one lane of i, in 64 bits.
func (b *Builder) laneAddress(p, i *Value, stride, lane int) *Value {
	if start := b.Start(i, nil); start != nil {
		return b.Index(p, b.Op(Add, start, b.Int(lane)), stride)
	}
	if i.Op == Const {
		return b.Index(p, b.lane(Int, i, lane), stride)
	}
	scale := gcd(stride, 8) // one product serves all the lanes, and 32 bits of it reach 16 GB
	i, stride = b.Op(Mul, i, b.Int(stride/scale)), scale
	base, offset := split(p)
	return b.Offset(b.element(base, b.lane(Pointer, i, lane), stride), offset, p.Region)
}

func (b *Builder) shuffle(op Op, size int, x, y *Value) *Value {
	return b.Emit(Attrs{Op: op, Class: Vector, Size: size}, b.As(Vector, x), b.As(Vector, y))
}

// transpose swaps the rows and columns of the 4×4 matrix in each 16 bytes of four vectors.
func (b *Builder) transpose(v []*Value) []*Value {
	var out []*Value
	for _, half := range []Op{ZipLow, ZipHigh} {
		x, y := b.shuffle(half, 4, v[0], v[1]), b.shuffle(half, 4, v[2], v[3])
		out = append(out, b.shuffle(ZipLow, 8, x, y), b.shuffle(ZipHigh, 8, x, y))
	}
	return out
}

// Flatten returns a gather like g whose base has no constant part, as the instruction wants.
func (b *Builder) Flatten(g *Value) *Value {
	base, offset := split(g.Args[0])
	attrs := g.Attrs
	attrs.Imm += offset
	return b.Emit(attrs, append([]*Value{base}, g.Args[1:]...)...)
}

// A Window is 4, 8 or 16 bytes of an element.
type Window struct{ Offset, Size int }

// LoadWindows replaces gathers like g with one load for each lane and window.
// It returns the fields by their offsets. If direct, the indices are a plain load that can be made again lane by lane.
func (b *Builder) LoadWindows(g *Value, windows []Window, direct bool) map[int]*Value {
	i := g.Args[1]
	if len(g.Args) > 2 {
		i = b.Select(g.Args[2], i, b.Int(0))
	}
	rows := make([][4]*Value, len(windows))     // whole vectors
	quarters := make([][4]*Value, len(windows)) // 16 bytes of them, being filled
	for step := range b.Width {
		lane := step
		if g.Size >= 16 { // finish a row at a time, so that fewer are live
			lane = step%(b.Width/4)*4 + step/(b.Width/4)
		}
		p := b.laneAddress(g.Args[0], i, g.Stride, lane)
		if direct {
			index := b.Emit(Attrs{Op: Load, Class: Int, Uniform: true, Size: 4, Imm: i.Imm + 4*lane, Region: i.Region, Epoch: i.Epoch}, i.Args[0])
			p = b.Index(g.Args[0], index, g.Stride)
		}
		for w, window := range windows {
			base, offset := split(p)
			attrs := Attrs{Op: LoadPart, Class: Vector, Size: window.Size, Imm: offset + window.Offset, Region: g.Region, Epoch: g.Epoch}
			fits := 16 / window.Size
			row, into := &rows[w][lane%4/fits], &quarters[w][lane%4/fits]
			if attrs.Part = lane % fits; fits == 1 {
				into, attrs.Part = row, lane/4
			}
			*into = b.Emit(attrs, []*Value{base, *into}[:1+min(attrs.Part, 1)]...)
			switch {
			case fits == 1 || attrs.Part < fits-1:
			case lane < 4:
				*row = *into
			default:
				*row = b.Emit(Attrs{Op: Join, Class: Vector, Part: lane / 4}, *row, *into)
			}
		}
	}
	fields := map[int]*Value{}
	for w, window := range windows {
		columns := slices.Clone(rows[w][:window.Size/4])
		switch window.Size {
		case 16:
			columns = b.transpose(columns)
		case 8:
			columns = []*Value{b.shuffle(Evens, 4, columns[0], columns[1]), b.shuffle(Odds, 4, columns[0], columns[1])}
		}
		for k, v := range columns {
			fields[window.Offset+4*k] = v
		}
	}
	return fields
}
