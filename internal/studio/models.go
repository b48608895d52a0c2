package studio

import (
	"context"
	"io/fs"
	"os"
	"slices"
	"sync"

	"github.com/yunzi3d/yunzi"
	"github.com/yunzi3d/yunzi/subject"
	"github.com/yunzi3d/yunzi/subject/scenefile"
)

// keptModels is enough for two sides, and for going back to the pair before.
const keptModels = 4

// modelCache shares models that have been read, so that a slider does not read its file
// again and many tabs hold one copy.
type modelCache struct {
	mu     sync.Mutex
	models []*model // the last used comes last
}

type model struct {
	file     fs.FileInfo
	revision int // of the library

	mu       sync.Mutex      // held while the file is read
	still    subject.Subject // which never changes
	warnings []string
}

// definitions returns caching versions of the types of model. A scene file has state, so it cannot be shared.
func (c *modelCache) definitions(revision int) (cached []*subject.Definition) {
	for _, d := range yunzi.Subjects() {
		if !d.NeedsFile || len(d.Params) > 0 || d == scenefile.Definition {
			continue
		}
		caching := *d
		caching.Open = func(ctx context.Context, r subject.Request) (subject.Subject, error) {
			file, err := r.File.Stat()
			if err != nil {
				return nil, err
			}
			return c.find(file, revision).open(ctx, d, r)
		}
		cached = append(cached, &caching)
	}
	return cached
}

func (c *modelCache) find(file fs.FileInfo, revision int) *model {
	c.mu.Lock()
	defer c.mu.Unlock()
	found := &model{file: file, revision: revision}
	c.models = slices.DeleteFunc(c.models, func(m *model) bool {
		same := m.revision == revision && os.SameFile(m.file, file)
		if same {
			found = m
		}
		return same || m.revision < revision
	})
	c.models = append(slices.Delete(c.models, 0, max(0, len(c.models)+1-keptModels)), found)
	return found
}

func (m *model) open(ctx context.Context, d *subject.Definition, r subject.Request) (subject.Subject, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	warn := r.File.Opener.Warn
	if m.still == nil {
		m.warnings = nil
		r.File.Opener.Warn = func(message string) { m.warnings = append(m.warnings, message) }
		s, err := d.Open(ctx, r)
		if err != nil {
			return nil, err
		}
		m.still = s
	}
	for _, message := range m.warnings {
		warn(message)
	}
	return m.still, nil
}
