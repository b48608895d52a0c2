package yunzi

import (
	"sync"

	"github.com/yunzi3d/yunzi/render"
	"github.com/yunzi3d/yunzi/render/cpu"
)

// idle keeps CPU renderers, and their buffers, between shots. The garbage collector empties it.
var idle sync.Pool

func borrow() render.Renderer {
	if r, ok := idle.Get().(render.Renderer); ok {
		return r
	}
	return cpu.New()
}

func giveBack(r render.Renderer) { idle.Put(r) }
