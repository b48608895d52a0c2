package lane

// Vec is a point, a direction or a colour. Kernels keep its fields in separate registers.
type Vec struct{ X, Y, Z float32 }

// V converts from an array such as mgl32.Vec3. It is for the callers of kernels.
func V(a [3]float32) Vec { return Vec{a[0], a[1], a[2]} }

// Splat returns the vector with x in each field.
func Splat(x float32) Vec { return Vec{x, x, x} }

// Add returns a + b.
func (a Vec) Add(b Vec) Vec { return Vec{a.X + b.X, a.Y + b.Y, a.Z + b.Z} }

// Sub returns a − b.
func (a Vec) Sub(b Vec) Vec { return Vec{a.X - b.X, a.Y - b.Y, a.Z - b.Z} }

// Mul multiplies field by field.
func (a Vec) Mul(b Vec) Vec { return Vec{a.X * b.X, a.Y * b.Y, a.Z * b.Z} }

// Scale returns k·a.
func (a Vec) Scale(k float32) Vec { return Vec{a.X * k, a.Y * k, a.Z * k} }

// Along returns a + k·b.
func (a Vec) Along(b Vec, k float32) Vec { return Vec{a.X + b.X*k, a.Y + b.Y*k, a.Z + b.Z*k} }

// Mix returns a at t = 0 and b at t = 1.
func (a Vec) Mix(b Vec, t float32) Vec { return a.Along(b.Sub(a), t) }

// Abs returns the size of each field.
func (a Vec) Abs() Vec { return Vec{Abs(a.X), Abs(a.Y), Abs(a.Z)} }

// Dot returns a · b.
func (a Vec) Dot(b Vec) float32 { return a.X*b.X + a.Y*b.Y + a.Z*b.Z }

// Cross returns a × b.
func (a Vec) Cross(b Vec) Vec { return Vec{a.Y*b.Z - a.Z*b.Y, a.Z*b.X - a.X*b.Z, a.X*b.Y - a.Y*b.X} }

// Unit returns a at length 1. The zero vector stays zero.
func (a Vec) Unit() Vec { return a.Scale(Rsqrt(Max(a.Dot(a), 1e-36))) }
