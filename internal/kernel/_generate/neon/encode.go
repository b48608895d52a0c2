package neon

import "fmt"

// An instruction has its registers at bits 0, 5 and 16, the result first.
// Its text is the disassembler's, which a test holds it to.
type instruction struct {
	bits uint32
	text string
}

func three(bits uint32, name, shape string) instruction {
	return instruction{bits, fmt.Sprintf("%s v%%d.%[2]s, v%%d.%[2]s, v%%d.%[2]s", name, shape)}
}

func two(bits uint32, name, shape string) instruction {
	return instruction{bits, fmt.Sprintf("%s v%%d.%[2]s, v%%d.%[2]s", name, shape)}
}

func shift(bits uint32, name string, by int) instruction {
	return instruction{bits, fmt.Sprintf("%s v%%d.4s, v%%d.4s, #%d", name, by)}
}

func shl(by int) instruction  { return shift(0x4f005400|uint32(32+by)<<16, "shl", by) }
func ushr(by int) instruction { return shift(0x6f000400|uint32(64-by)<<16, "ushr", by) }
func sshr(by int) instruction { return shift(0x4f000400|uint32(64-by)<<16, "sshr", by) }

var (
	and = three(0x4e201c00, "and", "16b")
	bic = three(0x4e601c00, "bic", "16b")
	orr = three(0x4ea01c00, "orr", "16b")
	eor = three(0x6e201c00, "eor", "16b")
	bsl = three(0x6e601c00, "bsl", "16b")
	bit = three(0x6ea01c00, "bit", "16b")
	bif = three(0x6ee01c00, "bif", "16b")
	mvn = two(0x6e205800, "mvn", "16b")

	add    = three(0x4ea08400, "add", "4s")
	sub    = three(0x6ea08400, "sub", "4s")
	mul    = three(0x4ea09c00, "mul", "4s")
	neg    = two(0x6ea0b800, "neg", "4s")
	smin   = three(0x4ea06c00, "smin", "4s")
	smax   = three(0x4ea06400, "smax", "4s")
	umin   = three(0x6ea06c00, "umin", "4s")
	umax   = three(0x6ea06400, "umax", "4s")
	sshl   = three(0x4ea04400, "sshl", "4s")
	ushl   = three(0x6ea04400, "ushl", "4s")
	addp   = three(0x4ea0bc00, "addp", "4s")
	smull  = instruction{0x0e60c000, "smull v%d.4s, v%d.4h, v%d.4h"}
	smull2 = instruction{0x4e60c000, "smull2 v%d.4s, v%d.8h, v%d.8h"}

	fadd    = three(0x4e20d400, "fadd", "4s")
	fsub    = three(0x4ea0d400, "fsub", "4s")
	fmul    = three(0x6e20dc00, "fmul", "4s")
	fdiv    = three(0x6e20fc00, "fdiv", "4s")
	fmla    = three(0x4e20cc00, "fmla", "4s")
	fmls    = three(0x4ea0cc00, "fmls", "4s")
	fminnm  = three(0x4ea0c400, "fminnm", "4s")
	fmaxnm  = three(0x4e20c400, "fmaxnm", "4s")
	frecps  = three(0x4e20fc00, "frecps", "4s")
	frsqrts = three(0x4ea0fc00, "frsqrts", "4s")
	frecpe  = two(0x4ea1d800, "frecpe", "4s")
	frsqrte = two(0x6ea1d800, "frsqrte", "4s")
	fneg    = two(0x6ea0f800, "fneg", "4s")
	fsqrt   = two(0x6ea1f800, "fsqrt", "4s")
	frintm  = two(0x4e219800, "frintm", "4s")
	fcvtns  = two(0x4e21a800, "fcvtns", "4s")
	fcvtzs  = two(0x4ea1b800, "fcvtzs", "4s")
	scvtf   = two(0x4e21d800, "scvtf", "4s")

	cmeq  = three(0x6ea08c00, "cmeq", "4s")
	cmgt  = three(0x4ea03400, "cmgt", "4s")
	cmge  = three(0x4ea03c00, "cmge", "4s")
	cmhi  = three(0x6ea03400, "cmhi", "4s")
	cmhs  = three(0x6ea03c00, "cmhs", "4s")
	fcmeq = three(0x4e20e400, "fcmeq", "4s")
	fcmgt = three(0x6ea0e400, "fcmgt", "4s")
	fcmge = three(0x6e20e400, "fcmge", "4s")

	addv  = instruction{0x4eb1b800, "addv s%d, v%d.4s"}
	umaxv = instruction{0x6eb0a800, "umaxv s%d, v%d.4s"}
	uminv = instruction{0x6eb1a800, "uminv s%d, v%d.4s"}

	zip1  = map[int]instruction{4: three(0x4e803800, "zip1", "4s"), 8: three(0x4ec03800, "zip1", "2d")}
	zip2  = map[int]instruction{4: three(0x4e807800, "zip2", "4s"), 8: three(0x4ec07800, "zip2", "2d")}
	uzp1  = three(0x4e801800, "uzp1", "4s")
	uzp2  = three(0x4e805800, "uzp2", "4s")
	rev64 = two(0x4ea00800, "rev64", "4s")
	ext8  = instruction{0x6e004000, "ext v%d.16b, v%d.16b, v%d.16b, #8"}
	tbl   = instruction{0x4e000000, "tbl v%d.16b, {v%d.16b}, v%d.16b"}
)

// vector prints an instruction on some registers, the result first.
func (p *printer) vector(in instruction, registers ...int) {
	if in == orr && registers[1] == registers[2] {
		p.copy(registers[0], registers[1])
		return
	}
	var numbers []any
	for i, n := range registers {
		in.bits, numbers = in.bits|uint32(n)<<[]int{0, 5, 16}[i], append(numbers, n)
	}
	p.Line("WORD", fmt.Sprintf("$0x%08x // %s", in.bits, fmt.Sprintf(in.text, numbers...)))
}

func (p *printer) copy(to, from int) {
	if to != from {
		p.Line("VMOV", fmt.Sprintf("V%d.B16", from), fmt.Sprintf("V%d.B16", to))
	}
}
