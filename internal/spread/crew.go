package spread

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// A Job does one item of work. Workers are numbered from 0, and each does one item at a time.
type Job func(worker, item int)

// Crew shares jobs among a number of workers without allocating, if each Job is made once and kept.
// It holds no goroutines between jobs. One goroutine uses it at a time.
type Crew struct {
	Threads int // 0 is all cores

	job     Job
	items   int64
	next    atomic.Int64
	others  sync.WaitGroup
	helpers []func() // a go statement with arguments would allocate
}

// Size returns the number of workers.
func (c *Crew) Size() int {
	if c.Threads > 0 {
		return c.Threads
	}
	return runtime.GOMAXPROCS(0)
}

// Run does the items 0..n-1, starting them in order, and waits. The caller is worker 0.
func (c *Crew) Run(n int, job Job) {
	c.job, c.items = job, int64(n)
	c.next.Store(0)
	for worker := 1; worker < min(n, c.Size()); worker++ {
		if worker > len(c.helpers) {
			c.hire(worker)
		}
		c.others.Add(1)
		go c.helpers[worker-1]()
	}
	c.work(0)
	c.others.Wait()
	c.job = nil
}

func (c *Crew) hire(worker int) {
	c.helpers = append(c.helpers, func() {
		defer c.others.Done()
		c.work(worker)
	})
}

func (c *Crew) work(worker int) {
	for i := c.next.Add(1) - 1; i < c.items; i = c.next.Add(1) - 1 {
		c.job(worker, int(i))
	}
}

// Pieces returns the number of blocks of a size that hold n things.
func Pieces(n, size int) int { return (n + size - 1) / size }

// Piece returns the things in block i of those.
func Piece(i, n, size int) (from, to int) { return i * size, min(n, (i+1)*size) }

// A Task shares stretches of 0..n among a crew. It allocates nothing after its first run,
// if each step is a function that captures nothing. It must not be copied after that.
type Task[T any] struct {
	on      *T
	step    func(on *T, worker, from, to int)
	n, size int
	job     Job
}

// Run calls step for each stretch of a size, and waits.
func (t *Task[T]) Run(c *Crew, on *T, n, size int, step func(on *T, worker, from, to int)) {
	if t.on, t.step, t.n, t.size = on, step, n, size; t.job == nil {
		t.job = func(worker, piece int) {
			from, to := Piece(piece, t.n, t.size)
			t.step(t.on, worker, from, to)
		}
	}
	c.Run(Pieces(n, size), t.job)
}
