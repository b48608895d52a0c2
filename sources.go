package yunzi

import (
	"fmt"
	"os"
	"sync"
)

// sources are the files on disk that a shot was made from.
type sources struct{ paths sync.Map }

// watch returns the options, with each file that they open noted.
func (s *sources) watch(o Options) Options {
	also := o.Opened
	o.Opened = func(path string) {
		s.paths.Store(path, true)
		if also != nil {
			also(path)
		}
	}
	return o
}

// protect refuses an output that is one of them: model.png is often the texture of model.obj.
func (s *sources) protect(output string) error {
	to, err := os.Stat(output)
	if err != nil {
		return nil // there is nothing to lose
	}
	for path := range s.paths.Range {
		if from, err := os.Stat(path.(string)); err == nil && os.SameFile(from, to) {
			return fmt.Errorf("%s: the picture is made from this file, and would replace it; give the output another name", output)
		}
	}
	return nil
}
