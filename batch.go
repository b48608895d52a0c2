package yunzi

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/unicode/norm"

	"github.com/yunzi3d/yunzi/format/film"
)

// Placeholder stands for each input's name in the output of a [Batch].
const Placeholder = "{name}"

// Batch renders any number of subjects with the same options.
type Batch struct {
	Inputs  []string
	Output  string // with several inputs, it has a [Placeholder]; missing folders are made
	Options Options

	// Shard is a part of the inputs or, for a single input and numbered pictures, of the frames.
	Shard Shard

	// Prepare may change each shot before it is drawn. It is told the number of frames in the
	// whole batch, if every input takes as many as this one.
	Prepare func(shot *Shot, frames int) error

	// Progress is told of each file, or of each frame if there is only one input.
	// Failed is told of each input that failed, if there are several.
	// These, Prepare and Options.Warn may be nil, and are never called at once.
	Progress func(done, total int)
	Failed   func(err error)
}

// runTogether matches a name and a frame's number of no fixed width, with nothing to tell where one ends.
var runTogether = regexp.MustCompile(`\{name\}\d*%d|%d\d*\{name\}`)

// Check reports an output that cannot suit the inputs or the shard.
func (b *Batch) Check() error {
	kind, err := film.KindOf(b.Output)
	switch named := strings.Contains(b.Output, Placeholder); {
	case err != nil:
		return err
	case len(b.Inputs) > 1 && !named:
		return fmt.Errorf("%d subjects cannot share %s; put {name} in it, as in 'thumbs/{name}.png'", len(b.Inputs), b.Output)
	case len(b.Inputs) > 1 && runTogether.MatchString(b.Output):
		return fmt.Errorf("in %s, frame 11 of a would overwrite frame 1 of a1; part the number from the name, as in {name}-%%d.png", b.Output)
	case b.Shard.Count > 1 && !named && kind != film.Numbered:
		return fmt.Errorf("shards cannot share %s; number the frames (frame-%%04d.png) or name each input ({name}.png)", b.Output)
	}
	return nil
}

// Run renders the batch. An input that fails does not stop the others.
func (b *Batch) Run(ctx context.Context) error {
	if err := b.Check(); err != nil {
		return err
	}
	kind, _ := film.KindOf(b.Output) // Check has accepted it
	outputs := b.outputs()
	if len(b.Inputs) == 1 && (kind == film.Numbered || b.Shard.Count <= 1) {
		return b.one(ctx, b.Inputs[0], outputs[0], 1, SaveOptions{b.Shard, b.Progress})
	}

	var turn sync.Mutex // over the callbacks and the counts
	shared := *b
	if warn := b.Options.Warn; warn != nil {
		shared.Options.Warn = func(message string) { turn.Lock(); defer turn.Unlock(); warn(message) }
	}
	if b.Prepare != nil {
		shared.Prepare = func(shot *Shot, frames int) error { turn.Lock(); defer turn.Unlock(); return b.Prepare(shot, frames) }
	}
	from, to := b.Shard.Range(len(b.Inputs))
	atOnce := shared.spread(to - from)
	done, failed, clashes := 0, 0, b.clashes(ctx, outputs, atOnce)
	var group errgroup.Group
	group.SetLimit(atOnce)
	for i := from; i < to && ctx.Err() == nil; i++ {
		group.Go(func() error {
			err := clashes[i]
			if err == nil {
				err = shared.one(ctx, b.Inputs[i], outputs[i], to-from, SaveOptions{})
			}
			turn.Lock()
			defer turn.Unlock()
			if done++; err != nil && ctx.Err() == nil {
				if failed++; b.Failed != nil {
					b.Failed(err)
				}
			}
			if b.Progress != nil {
				b.Progress(done, to-from)
			}
			return nil
		})
	}
	if err := errors.Join(group.Wait(), ctx.Err()); err != nil || failed == 0 {
		return err
	}
	return fmt.Errorf("%d of %d subjects failed", failed, to-from)
}

// spread shares the threads among files, which keeps cores busy while one of them is read,
// and returns how many to work on at once. More than a few would multiply memory for little.
func (b *Batch) spread(files int) int {
	threads := b.Options.Threads
	if threads == 0 {
		threads = runtime.GOMAXPROCS(0)
	}
	atOnce := max(1, min(files, threads, 8))
	b.Options.Threads = (threads + atOnce - 1) / atOnce
	return atOnce
}

func (b *Batch) one(ctx context.Context, input, output string, files int, o SaveOptions) error {
	shot, err := Open(ctx, input, b.Options)
	if err != nil {
		return err
	}
	defer shot.Close()
	if b.Prepare != nil {
		from, to := o.Shard.Range(shot.Frames(output))
		if err := b.Prepare(shot, files*(to-from)); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(output), 0o777); err != nil {
		return err
	}
	if err = shot.SaveWith(ctx, output, o); err != nil && len(b.Inputs) > 1 {
		return fmt.Errorf("%s: %w", input, err)
	}
	return err
}

// outputs names each input's output. Where names clash, even in letter case alone, later inputs
// get -2, -3 and so on. Every shard sees all the inputs, and so agrees.
func (b *Batch) outputs() []string {
	fold := func(name string) string { return strings.ToLower(norm.NFC.String(name)) }
	names := make([]string, len(b.Inputs))
	wanted, last := map[string]bool{}, map[string]int{}
	for i, input := range b.Inputs {
		base := filepath.Base(input)
		// A per cent sign would be read as a frame's number, and ".." as a folder.
		names[i] = strings.ReplaceAll(strings.TrimSuffix(base, filepath.Ext(base)), "%", "_")
		if strings.Trim(names[i], ".") == "" {
			names[i] = "_"
		}
		wanted[fold(names[i])] = true
	}
	outputs := make([]string, len(names))
	for i, name := range names {
		key := fold(name)
		for last[key]++; last[key] > 1; last[key]++ {
			if name = fmt.Sprintf("%s-%d", names[i], last[key]); !wanted[fold(name)] {
				break
			}
		}
		outputs[i] = strings.ReplaceAll(b.Output, Placeholder, name)
		if name != names[i] && b.Options.Warn != nil {
			b.Options.Warn(fmt.Sprintf("%s: an earlier input has the same name, so this one goes to %s", b.Inputs[i], outputs[i]))
		}
	}
	return outputs
}
