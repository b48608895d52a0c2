package film

import (
	"context"
	"fmt"
	"image"
	"path/filepath"
	"regexp"
	"sync"
)

var numberVerb = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`%(0[1-9][0-9]?)?d`) })

// frameNumber returns where the last %d or %04d lies in a file's own name, or nil.
func frameNumber(name string) []int {
	folder, base := filepath.Split(name)
	found := numberVerb().FindAllStringIndex(base, -1)
	if found == nil {
		return nil
	}
	last := found[len(found)-1]
	return []int{len(folder) + last[0], len(folder) + last[1]}
}

// FrameName returns the name of frame n under a pattern such as frame-%04d.png.
// Any other per cent sign is part of the name.
func FrameName(pattern string, n int) string {
	at := frameNumber(pattern)
	if at == nil {
		return pattern
	}
	return pattern[:at[0]] + fmt.Sprintf(pattern[at[0]:at[1]], n) + pattern[at[1]:]
}

// numbered writes each frame to a file of its own, which appears as soon as it is complete.
type numbered struct {
	pattern string
	options Options
}

func (e numbered) encode(ctx context.Context, n int, img *image.RGBA) error {
	return Save(ctx, FrameName(e.pattern, n), img, e.options)
}

func (numbered) commit(context.Context) error { return nil }
func (numbered) abort()                       {}
