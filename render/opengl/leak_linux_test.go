package opengl

import (
	"bytes"
	"image"
	"os"
	"runtime"
	"testing"

	"github.com/ebitengine/purego"

	"github.com/yunzi3d/yunzi/internal/testenv"
	"github.com/yunzi3d/yunzi/scene"
)

type holdings struct{ kilobytes, mappings, goroutines, threads, files int }

// held counts the bytes in use on both heaps. Resident memory would not do: it wanders as the C library's arenas fill and empty.
func held(t *testing.T) holdings {
	at, err := purego.Dlsym(purego.RTLD_DEFAULT, "mallinfo2")
	if err != nil {
		testenv.Missing(t, err.Error())
	}
	var mallinfo func() struct{ Arena, Chunks, FastChunks, Mappings, Mapped, Unused, FastFree, InUse, Free, Top uint64 }
	purego.RegisterFunc(&mallinfo, at)
	runtime.GC()
	runtime.GC() // the second empties the pools
	var goHeap runtime.MemStats
	runtime.ReadMemStats(&goHeap)
	cHeap := mallinfo()
	mappings, _ := os.ReadFile("/proc/self/maps")
	threads, _ := os.ReadDir("/proc/self/task")
	files, _ := os.ReadDir("/proc/self/fd")
	return holdings{int((goHeap.HeapAlloc + cHeap.Mapped + cHeap.InUse) / 1024), bytes.Count(mappings, []byte("\n")), runtime.NumGoroutine(), len(threads), len(files)}
}

func TestAThousandRenderersLeakNothing(t *testing.T) {
	if testing.Short() {
		t.Skip("takes many seconds")
	}
	_ = openChecked(t).Close()
	trial := newTrial()
	trial.size, trial.Samples, trial.material.Kind = image.Pt(64, 64), 1, scene.Display
	cycle := func(times int) holdings {
		for range times {
			r, err := Open()
			if err != nil {
				t.Fatal(err)
			}
			trial.picture(t, r)
			_ = r.Close()
		}
		return held(t)
	}
	before := cycle(50)
	after := cycle(950)
	t.Logf("after 50: %+v; after 1000: %+v", before, after)
	// The Go runtime may start a few more threads, each with its own small store of memory.
	if after.kilobytes > before.kilobytes+3000 || after.mappings > before.mappings+100 ||
		after.goroutines > before.goroutines+1 || after.threads > before.threads+4 || after.files > before.files {
		t.Error("something leaks")
	}
}
