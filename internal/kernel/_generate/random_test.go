package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// An author writes a random kernel on the corpus's Job. Its arithmetic is exact, so all paths must give the same bits.
type author struct {
	*rand.Rand
	names   int
	helpers string
	place
}

// A place is what the code being written may use.
type place struct {
	variables []string
	exits     []string // statements that leave
	counters  *[]int   // those that have yet to be stepped; nil where lanes may not step one
	reduces   bool
}

func randomKernel(seed uint64) string {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 1)), names: int(seed) * 10000}
	a.place = place{[]string{"u"}, []string{"continue"}, &[]int{0, 1}, true}
	body := a.block(3, 10, "")
	return fmt.Sprintf(`%s
//kernel:vector
%s
func random%d(j *Job, n int32) {
	var k0, k1, sum, low int32
	for i := range lane.Each(%s) {
		u := j.Table[3]
		%s
	}
	for i := range lane.Each(lane.Count) {
		j.Ints[6][k0+i], j.Ints[7][k1+i] = 0, 0
	}
	j.Counts = [8]int32{k0, k1, sum, low}
}
`, a.helpers, a.pick("//", "//kernel:double"), seed, a.pick("n", "n", "lane.Count"), body)
}

func (a *author) pick(from ...string) string { return from[a.IntN(len(from))] }

func (a *author) name() string {
	a.names++
	return fmt.Sprint("v", a.names)
}

// expand picks a pattern, and writes an expression for each E, a condition for each C, and a small number for each N.
func (a *author) expand(depth int, patterns ...string) string {
	var text strings.Builder
	pattern := a.pick(patterns...)
	for i, r := range pattern {
		switch {
		case i > 0 && pattern[i-1] == '.':
			text.WriteRune(r)
		case r == 'E':
			text.WriteString(a.expression(depth - 1))
		case r == 'C':
			text.WriteString(a.condition(depth - 1))
		case r == 'N':
			fmt.Fprint(&text, a.IntN(4))
		default:
			text.WriteRune(r)
		}
	}
	return text.String()
}

func (a *author) expression(depth int) string {
	if depth <= 0 || a.IntN(4) == 0 {
		if a.IntN(2) == 0 {
			return a.pick(a.variables...)
		}
		return a.expand(0, "i", "j.I[i]", "j.J[i+N]", "int32(j.U[i])", "j.Ints[N][i]", "j.Table[N]", "int32(j.Byte)", "j.Extra.Steps[N]",
			"larger[int32](N, -1)", "larger[int32](-N, -9)", "int32(j.A[i])", "j.Odd[i].ID")
	}
	return a.expand(depth, "(E + E)", "(E - E)", "(E * E)", "(E & E)", "(E | E)", "(E ^ E)", "(E &^ E)", "(-E)", "(E*N + 4099)",
		"(E << N)", "(E >> 2N)", "(E >> (E & 31))", "int32(uint32(E) >> (E & 31))", "min(E, E)", "max(E, E)", "lane.Dot16(E, E)", "number(C)",
		"j.I[index(E)]", "j.Table[E&15]", "j.Vertices[index(E)].IDs[N]", "int32(j.Points[index(E)].Dot(j.Extra.Offset))",
		"int32(j.Quads[index(E)].sum())", "lane.Round(float32(E&63)*j.B[i] - float32(E>>2N>>8))", "int32(lane.Clamp(j.A[i]*j.Scale, -N, float32(E&7)))")
}

func (a *author) condition(depth int) string {
	if depth > 0 && a.IntN(3) == 0 {
		return a.expand(depth, "(C && C)", "(C || C)", "!(C)", "((C) != (C))")
	}
	return a.expand(depth, "E < E", "E >= E", "E <= N", "E&3 == N", "E&7 != 0", "uint32(E) > uint32(E)", "uint32(E) <= uint32(E)",
		"j.Flag", "j.A[i] > j.B[i]", "j.Scale <= float32(E&7)", "j.Table[N] > 0", "i < n")
}

// block writes so many statements and a last one, and then stores some of its variables.
func (a *author) block(depth, statements int, last string) string {
	outer, text := a.place, ""
	defer func() { a.place = outer }()
	for range statements {
		text += a.statement(depth) + "\n"
	}
	for _, v := range a.variables[max(len(outer.variables)-1, 0):] {
		text += fmt.Sprintf("j.Ints[%d][i] ^= %s\n", a.IntN(6), v)
	}
	return text + a.expand(2, last)
}

func (a *author) nested(depth int) string { return "{\n" + a.block(depth-1, 1+a.IntN(3), "") + "}" }

func (a *author) declare(value string) string {
	name := a.name()
	a.variables = append(slices.Clip(a.variables), name)
	return name + " := " + value
}

func (a *author) statement(depth int) string {
	if depth > 0 && a.IntN(5) < 2 {
		return a.compound(depth)
	}
	switch choice := a.IntN(12); {
	case choice < 4:
		return a.declare(a.expression(3))
	case choice == 4:
		return a.expand(2, "if C { "+a.pick(a.exits...)+" }")
	case choice == 5 && a.reduces:
		return a.expand(2, "sum += E | 1", "low = min(low, E)")
	case choice == 6 && a.counters != nil && len(*a.counters) > 0:
		k := (*a.counters)[0]
		*a.counters = (*a.counters)[1:]
		return a.expand(2, fmt.Sprintf("if C { j.Ints[%d][k%d] = E + k%[2]d; k%[2]d++ }", 6+k, k))
	case choice < 9:
		return a.expand(3, "j.Ints[N][i] = E", "j.Words[i] += uint32(E)", "j.OutOdd[i].ID = E", "j.OutQuads[i] = j.Quads[index(E)]")
	}
	return a.pick(a.variables...) + a.expand(3, " = E", " += E", " ^= E")
}

func (a *author) compound(depth int) string {
	outer := a.place
	switch a.IntN(7) {
	case 0:
		return a.expand(2, "if C ") + a.nested(depth) + " else " + a.nested(depth)
	case 1:
		return a.expand(2, "if c := C; lane.Any(c) { if c ") + a.nested(depth) + " }"
	case 2:
		return a.expand(2, "switch E & 3 { case 0: ") + a.nested(depth) + "\ncase 1, 2: " + a.nested(depth) + " }"
	case 3, 4:
		defer func() { a.place = outer }()
		turns := a.expand(2, "int32(N)", "E & 3", "j.Table[N] & 3")
		a.exits, a.counters = append(slices.Clip(a.exits), "break", "continue"), nil
		return "for turn := range " + turns + " {\nu += turn\n" + a.nested(depth) + " }"
	case 5:
		name := a.name()
		a.place = place{variables: []string{"u"}, exits: []string{"return E"}}
		body := a.block(depth-1, 3, "return E")
		a.helpers += fmt.Sprintf("func %s(j *Job, i, n, u int32) int32 {\n%s\n}\n", name, body)
		a.place = outer
		return a.declare(a.expand(2, name+"(j, i, n, E)"))
	}
	return a.expand(2, "if C ") + a.nested(depth)
}
