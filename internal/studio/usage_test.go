//go:build unix

package studio

import (
	"fmt"
	"runtime/debug"
	"syscall"
	"testing"
	"time"

	"github.com/yunzi3d/yunzi"
)

func processorTime() time.Duration {
	var usage syscall.Rusage
	must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// BenchmarkIdle leaves a tab on the snow, and reports the share of one core that the process takes.
func BenchmarkIdle(b *testing.B) {
	benchClient(b, "snow")
	debug.FreeOSMemory() // as the runtime would, little by little
	before := processorTime()
	for b.Loop() {
		time.Sleep(time.Second)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(100*float64(processorTime()-before)/float64(b.Elapsed()), "%core")
}

// BenchmarkMemory has eight tabs draw a new subject in each round.
// The heap levels off once the renderers' caches are full.
func BenchmarkMemory(b *testing.B) {
	for _, change := range []struct{ subject, param string }{{"stone", "roughness"}, {fullBoard, "scatter"}, {"snow", "wind"}} {
		b.Run(change.subject, func(b *testing.B) {
			s := startWithFullBoard(b)
			var tabs [8]*client
			for i := range tabs {
				tabs[i] = s.dial()
				tabs[i].size = benchSize
			}
			for b.Loop() {
				for _, c := range tabs {
					c.ask(nil, choice{change.subject, yunzi.Args{change.param: fmt.Sprint(float64(c.seq%100) / 100)}})
				}
				for _, c := range tabs {
					c.until(func() bool { return c.frame.Seq == c.seq })
				}
			}
			for _, c := range tabs {
				c.until(func() bool { return c.frame.Final && c.measures.Seq == c.seq })
				*c = client{conn: c.conn} // its pictures are not the server's
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(heapInUse())/1e6, "heap-MB")
		})
	}
}
