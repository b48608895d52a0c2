package lane

import (
	"fmt"
	"os"
	"slices"
	"sync/atomic"
)

// A Path is a way to run kernels: as their Go source, or as one instruction set's assembly.
type Path uint32

// The paths. Only those in Paths can run on this machine.
const (
	Portable Path = iota
	AVX2
	AVX512
	NEON
)

// String returns the path's name, as YUNZI_CPU spells it.
func (p Path) String() string { return [...]string{"portable", "avx2", "avx512", "neon"}[p] }

var (
	active    atomic.Uint32
	errChoice error
)

func init() {
	var p Path
	p, errChoice = choose(os.Getenv("YUNZI_CPU"), Paths())
	active.Store(uint32(p))
}

// choose returns the path with a name, or else the fastest.
func choose(name string, paths []Path) (Path, error) {
	fastest := paths[len(paths)-1]
	if name == "" {
		return fastest, nil
	}
	for p := range NEON + 1 {
		if p.String() != name {
			continue
		}
		if !slices.Contains(paths, p) {
			return fastest, fmt.Errorf("YUNZI_CPU=%s is not available: this processor and build have %v", name, paths)
		}
		return p, nil
	}
	return fastest, fmt.Errorf("YUNZI_CPU=%q is unknown: choose one of %v", name, paths)
}

// Paths lists the paths that this processor and build can run, from Portable to the fastest.
func Paths() []Path { return append([]Path{Portable}, vectorPaths()...) }

// Active returns the path that kernels take: the one that YUNZI_CPU names, or else the fastest.
func Active() Path { return Path(active.Load()) }

// Err reports a YUNZI_CPU that is unknown or unavailable.
func Err() error { return errChoice }

// Use makes all kernels take p, one of Paths, and returns the path that they took before.
// It is for tests: defer lane.Use(lane.Use(p)).
func Use(p Path) Path {
	if !slices.Contains(Paths(), p) {
		panic("lane: this machine cannot run " + p.String())
	}
	return Path(active.Swap(uint32(p)))
}
