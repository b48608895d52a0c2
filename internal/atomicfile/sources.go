package atomicfile

import (
	"fmt"
	"os"
	"sync"
)

// Sources are the files on disk that an output is made from. The zero value has none.
type Sources struct{ paths sync.Map }

// Watch returns a function that notes each path as a source, and passes it on to also, unless that is nil.
func (s *Sources) Watch(also func(path string)) func(path string) {
	return func(path string) {
		s.paths.Store(path, true)
		if also != nil {
			also(path)
		}
	}
}

// Protect refuses an output that is one of the sources: model.png is often the texture of model.obj.
func (s *Sources) Protect(output string) error {
	to, err := os.Stat(output)
	if err != nil {
		return nil // there is nothing to lose
	}
	for path := range s.paths.Range {
		if from, err := os.Stat(path.(string)); err == nil && os.SameFile(from, to) {
			return fmt.Errorf("%s: the output is made from this file, and would replace it; give the output another name", output)
		}
	}
	return nil
}
