// Package spread shares numbered pieces of work among the cores.
package spread

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Blocks cuts 0..n into blocks of the given size and returns work's result for each, in order.
// The blocks do not depend on the number of cores, so neither does a sum over them.
func Blocks[T any](n, size int, work func(from, to int) T) []T {
	results := make([]T, (n+size-1)/size)
	Each(len(results), func(i int) { results[i] = work(i*size, min(n, (i+1)*size)) })
	return results
}

// Each calls work for each of 0..n-1, on all cores, and waits.
func Each(n int, work func(i int)) {
	var next atomic.Int64
	run := func() {
		for i := next.Add(1) - 1; i < int64(n); i = next.Add(1) - 1 {
			work(int(i))
		}
	}
	var others sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(run)
	}
	run()
	others.Wait()
}
