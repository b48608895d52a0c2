package yunzi

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/yunzi3d/yunzi/internal/spread"
)

// clashes returns, for each output, an error if some input of the batch is made from that file: a.png may be
// the texture of b.obj. A file can name only what is in its own folder tree or the allowed one, so the inputs
// that are read for this are those with an output that exists there already.
func (b *Batch) clashes(ctx context.Context, outputs []string, atOnce int) []error {
	existing, around := map[string]int{}, map[string]bool{}
	for i, output := range outputs {
		if path := realPath(output); path != "" {
			existing[path] = i
			for dir := filepath.Dir(path); !around[dir]; dir = filepath.Dir(dir) {
				around[dir] = true
			}
		}
	}
	var turn sync.Mutex
	clashes, allowed := make([]error, len(outputs)), b.Options.Allow != "" && around[realPath(b.Options.Allow)]
	crew := spread.Crew{Threads: atOnce}
	crew.Run(len(b.Inputs), func(_, n int) {
		input, o := b.Inputs[n], b.Options
		if _, err := os.Stat(input); err != nil || ctx.Err() != nil || !allowed && !around[realPath(filepath.Dir(input))] {
			return
		}
		o.Warn, o.Opened = nil, func(path string) {
			if i, ok := existing[realPath(path)]; ok {
				turn.Lock()
				defer turn.Unlock()
				clashes[i] = fmt.Errorf("%s: %s is made from this file, and the output would replace it; give the output another name", outputs[i], input)
			}
		}
		_, _ = o.Opener().Open(ctx, input, o.Params) // a fault is reported when the input is rendered
	})
	return clashes
}

// realPath returns one spelling for all the names of a file, or "" if it does not exist.
func realPath(name string) string {
	path, err := filepath.Abs(name)
	if err == nil {
		path, err = filepath.EvalSymlinks(path)
	}
	if err != nil {
		return ""
	}
	return strings.ToLower(path) // many file systems ignore case
}
