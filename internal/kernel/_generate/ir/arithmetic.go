package ir

import (
	"math"
	"math/bits"
	"slices"
)

// Float returns a float constant.
func (b *Builder) Float(x float32) *Value { return b.Constant(Vector, math.Float32bits(x)) }

// Op applies an operation from Add to ToFloat.
func (b *Builder) Op(op Op, args ...*Value) *Value {
	class := Int
	if op >= Dot16 || op != Div && op != UDiv && slices.ContainsFunc(args, func(a *Value) bool { return a.Class == Vector }) {
		class = Vector
	}
	if v := b.fold(op, class, args); v != nil {
		return v
	}
	if len(args) == 2 {
		if (&Value{Attrs: Attrs{Op: op}}).Commutes() && args[0].Op == Const {
			args = []*Value{args[1], args[0]}
		}
		if v := b.simplify(op, class, args[0], args[1]); v != nil {
			return v
		}
	}
	return b.lanewise(Attrs{Op: op, Class: class}, class, args...)
}

// simplify returns a cheaper form of x op y, or nil. Of floats it changes no bits, except by fusing,
// which depends only on the shape of the expression: equal source gives equal results.
func (b *Builder) simplify(op Op, class Class, x, y *Value) *Value {
	n, constant := y.Constant()
	switch op {
	case FAdd, FSub:
		switch {
		case y.Op == FMul:
			return b.Op(map[Op]Op{FAdd: FMA, FSub: FNMA}[op], y.Args[0], y.Args[1], x)
		case x.Op == FMul:
			return b.Op(map[Op]Op{FAdd: FMA, FSub: FMS}[op], x.Args[0], x.Args[1], y)
		}
	case FMul:
		if y.Is(math.Float32bits(1)) {
			return b.Rounded(x)
		}
	case Add:
		switch { // constants move outwards, where addresses absorb them
		case y.Is(0):
			return x
		case class == Vector:
		case x.Op == Add && x.Args[1].Op == Const && constant:
			return b.Op(Add, x.Args[0], b.Op(Add, x.Args[1], y))
		case x.Op == Add && x.Args[1].Op == Const:
			return b.Op(Add, b.Op(Add, x.Args[0], y), x.Args[1])
		case y.Op == Add && y.Args[1].Op == Const:
			return b.Op(Add, b.Op(Add, x, y.Args[0]), y.Args[1])
		}
	case Sub:
		if constant {
			return b.Op(Add, x, b.Int(-n))
		}
	case Mul:
		switch {
		case y.Is(0):
			return y
		case constant && n > 0 && n&(n-1) == 0:
			return b.Op(Shl, x, b.Int(bits.TrailingZeros(uint(n))))
		}
	case And:
		if y.Is(0) {
			return y
		}
	case Or, Xor:
		if y.Is(0) {
			return x
		}
	case AndNot:
		if constant {
			return b.Op(And, x, b.Int(^n))
		}
	case Shl, Shr, Sar:
		switch {
		case y.Is(0):
			return x
		case constant && uint(n) > 31 && op != Sar:
			return b.Int(0)
		case constant:
			return b.lanewise(Attrs{Op: op, Class: x.Class, Imm: int(min(uint(n), 31))}, x.Class, x)
		}
	case Min, Max, UMin, UMax:
		if class == Int {
			return b.Select(b.Compare(map[Op]Cond{Min: Lt, Max: Gt, UMin: ULt, UMax: UGt}[op], x, y), x, y)
		}
	}
	return nil
}

// Rounded keeps a product from being fused with a later sum.
func (b *Builder) Rounded(x *Value) *Value {
	if x.Op != FMul {
		return x
	}
	return b.lanewise(Attrs{Op: Rounded, Class: Vector}, Vector, x)
}

// Rsqrt refines the target's estimate of 1/√x by one of Newton's steps.
func (b *Builder) Rsqrt(x *Value) *Value {
	y := b.Op(Rsqrt, x)
	residue := b.Op(FNMA, b.Op(FMul, x, y), y, b.Float(1))
	return b.Op(FMA, b.Op(FMul, y, b.Float(0.5)), residue, y)
}

// Reduce combines all the lanes of v.
func (b *Builder) Reduce(op Op, v *Value) *Value {
	v = b.As(Vector, v)
	for distance := b.Width / 2; distance > 0; distance /= 2 {
		v = b.Op(op, v, b.Emit(Attrs{Op: Swap, Class: Vector, Imm: distance}, v))
	}
	return b.First(v)
}

// fold returns the result of an operation on constants, or nil.
func (b *Builder) fold(op Op, class Class, args []*Value) *Value {
	if slices.ContainsFunc(args, func(a *Value) bool { return a.Op != Const }) {
		return nil
	}
	x, y := args[0].Lanes, args[len(args)-1].Lanes
	if _, ok := evaluate(op, x[0], y[0]); !ok {
		return nil
	}
	return b.table(class, func(i int) uint32 {
		result, _ := evaluate(op, x[i], y[i])
		return result
	})
}

func evaluate(op Op, x, y uint32) (result uint32, ok bool) {
	f, g := math.Float32frombits(x), math.Float32frombits(y)
	switch op {
	case Add:
		return x + y, true
	case Sub:
		return x - y, true
	case Mul:
		return x * y, true
	case And:
		return x & y, true
	case Or:
		return x | y, true
	case Xor:
		return x ^ y, true
	case AndNot:
		return x &^ y, true
	case Shl:
		return x << y, true
	case Shr:
		return x >> y, true
	case Sar:
		return uint32(int32(x) >> y), true
	case Min:
		return uint32(min(int32(x), int32(y))), true
	case Max:
		return uint32(max(int32(x), int32(y))), true
	case Div:
		if y != 0 {
			return uint32(int32(x) / int32(y)), true
		}
	case ToFloat:
		return math.Float32bits(float32(int32(x))), true
	case FAdd:
		return finite(f + g)
	case FSub:
		return finite(f - g)
	case FMul:
		return finite(f * g)
	case FDiv:
		return finite(f / g)
	}
	return 0, false
}

// finite declines to fold a NaN, whose bits depend on the machine that generates.
func finite(x float32) (uint32, bool) { return math.Float32bits(x), !math.IsNaN(float64(x)) }
