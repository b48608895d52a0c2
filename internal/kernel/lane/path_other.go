//go:build purego || !(amd64 || arm64)

package lane

func vectorPaths() []Path { return nil }
