package gl

import (
	"errors"
	"runtime"
	"sync"
)

// ErrClosed is the error of a call to a Thread after Close.
var ErrClosed = errors.New("the OpenGL renderer is closed")

// Thread is a context without a window, on an operating system thread of its own.
// Any goroutine may use it.
type Thread struct {
	*Functions                           // to be called only inside Do
	Address    func(name string) uintptr // finds a function of the context

	turn   sync.Mutex
	jobs   chan func() error // nil once closed
	result chan outcome
}

type outcome struct {
	err      error
	panicked any
}

// headless is a system's context, current on the thread that opened it.
type headless struct {
	address func(name string) uintptr
	destroy func()
}

// Open starts a thread with an OpenGL 3.3 core context, on a GPU where there is one.
// With debug, the driver keeps a log for GetDebugMessageLog.
func Open(debug bool) (*Thread, error) {
	t := &Thread{jobs: make(chan func() error), result: make(chan outcome)}
	go t.serve(t.jobs, debug)
	if err := (<-t.result).err; err != nil {
		return nil, err
	}
	return t, nil
}

func (t *Thread) serve(jobs <-chan func() error, debug bool) {
	runtime.LockOSThread()
	// Unlocking hands the thread back for reuse, so that a driver's thread-local storage is too.
	defer runtime.UnlockOSThread()
	context, err := openHeadless(debug)
	if err == nil {
		t.Address = context.address
		if t.Functions, err = Load(t.Address); err != nil {
			context.destroy()
		}
	}
	t.result <- outcome{err: err}
	if err != nil {
		return
	}
	for job := range jobs {
		t.result <- run(job)
	}
	context.destroy()
	t.result <- outcome{}
}

func run(job func() error) (o outcome) {
	defer func() { o.panicked = recover() }()
	return outcome{err: job()}
}

// Do runs job on the thread and waits for it. A panic in job continues in the caller.
func (t *Thread) Do(job func() error) error {
	t.turn.Lock()
	defer t.turn.Unlock()
	if t.jobs == nil {
		return ErrClosed
	}
	t.jobs <- job
	o := <-t.result
	if o.panicked != nil {
		panic(o.panicked)
	}
	return o.err
}

// Close destroys the context, and with it every object that it holds.
func (t *Thread) Close() {
	t.turn.Lock()
	defer t.turn.Unlock()
	if t.jobs != nil {
		close(t.jobs)
		t.jobs = nil
		<-t.result
	}
}
