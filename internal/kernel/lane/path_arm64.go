//go:build !purego

package lane

// Every arm64 processor that Go supports has NEON.
func vectorPaths() []Path { return []Path{NEON} }
