//go:build !purego

package lane

import "golang.org/x/sys/cpu"

func vectorPaths() []Path {
	x := &cpu.X86
	switch {
	case !x.HasAVX2 || !x.HasFMA || !x.HasBMI1 || !x.HasBMI2 || !x.HasPOPCNT:
		return nil
	case x.HasAVX512F && x.HasAVX512DQ && x.HasAVX512BW && x.HasAVX512VL:
		return []Path{AVX2, AVX512}
	}
	return []Path{AVX2}
}
