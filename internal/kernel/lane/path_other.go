//go:build purego || !amd64

package lane

func vectorPaths() []Path { return nil }
