package x86

import (
	"fmt"

	"github.com/yunzi3d/yunzi/internal/kernel/_generate/ir"
)

// The moves of general registers, by size.
var (
	loads  = map[int]string{1: "MOVBLZX", 2: "MOVWLZX", 4: "MOVL", 8: "MOVQ"}
	stores = map[int]string{1: "MOVB", 2: "MOVW", 4: "MOVL"}
)

func (p *printer) load(v *ir.Value, to string) {
	at := p.address(v)
	switch {
	case v.Op == ir.Gather:
		p.gather(v, to)
	case v.Op == ir.LoadPart:
		p.loadPart(v, at, to)
	case v.Op == ir.Load && v.Class == ir.Vector:
		p.Line("VBROADCASTSS", at, to)
	case v.Op == ir.Load:
		p.Line(loads[v.Size], at, to)
	case len(v.Args) == 1:
		p.Line("VMOVUPS", at, to)
	default:
		p.Line(p.either("VMOVUPS.Z", "VMASKMOVPS"), at, p.text(v.Args[1]), to)
	}
}

func (p *printer) loadPart(v *ir.Value, at, to string) {
	if v.Part == 0 {
		p.Line(map[int]string{4: "VMOVSS", 8: "VMOVSD", 16: "VMOVUPS"}[v.Size], at, low(to))
		return
	}
	switch into := p.text(v.Args[1]); v.Size {
	case 4:
		p.Line("VPINSRD", immediate(v.Part), at, low(into), low(to))
	case 8:
		p.Line("VMOVHPS", at, low(into), low(to))
	default:
		p.Line(p.either("VINSERTF32X4", "VINSERTF128"), immediate(v.Part), at, into, to)
	}
}

// spread spells the addresses of a gather or scatter, and fills the mask that the instruction clears.
func (p *printer) spread(v *ir.Value, masks []*ir.Value) string {
	if len(masks) > 0 {
		p.Line("KMOVW", p.text(masks[0]), maskScratch)
	} else {
		p.Line("KXNORW", "K0", "K0", maskScratch)
	}
	return fmt.Sprintf("%s(%s*%d)", p.address(v), p.text(v.Args[1]), v.Stride)
}

func (p *printer) gather(v *ir.Value, to string) {
	at := p.spread(v, v.Args[2:])
	p.Line("VXORPS", low(to), low(to), low(to)) // so as not to wait for its old contents
	p.Line("VGATHERDPS", at, maskScratch, to)
}

func (p *printer) store(v *ir.Value) {
	at := p.address(v)
	if v.Op == ir.Prefetch {
		p.Line("PREFETCHT0", at)
		return
	}
	switch from := p.text(v.Args[1]); {
	case v.Op == ir.Scatter:
		p.Line("VSCATTERDPS", p.text(v.Args[2]), maskScratch, p.spread(v, v.Args[3:]))
	case v.Op == ir.Store && v.Args[1].Class == ir.Vector:
		p.Line("VMOVSS", low(from), at)
	case v.Op == ir.Store:
		p.Line(stores[v.Size], from, at)
	case v.Op == ir.StorePart && v.Part == 0:
		p.Line("VMOVUPS", low(from), at)
	case v.Op == ir.StorePart:
		p.Line(p.either("VEXTRACTF32X4", "VEXTRACTF128"), immediate(v.Part), from, at)
	case len(v.Args) == 2:
		p.Line("VMOVUPS", from, at)
	case p.target.AVX512:
		p.Line("VMOVUPS", from, p.text(v.Args[2]), at)
	default:
		p.storeSome(from, p.text(v.Args[2]), at)
	}
}

// storeSome avoids VMASKMOVPS where it can, since that takes 42 µops on AMD's processors.
func (p *printer) storeSome(from, mask, at string) {
	some, done := p.NewLabel(), p.NewLabel()
	p.Line("VMOVMSKPS", mask, scratch)
	p.Line("CMPL", scratch, "$255")
	p.Line("JNE", some)
	p.Line("VMOVUPS", from, at)
	p.Line("JMP", done)
	p.Label(some)
	p.Line("VMASKMOVPS", from, mask, at)
	p.Label(done)
}
