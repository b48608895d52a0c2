package film

import (
	"bytes"
	"compress/flate"
	"hash/adler32"
	"io"
	"math/rand/v2"
	"testing"
)

func checkRoundTrip(t *testing.T, data []byte) {
	var c runCoder
	file := c.appendBlock(c.appendBlock(nil, data, false), data, true)
	if got, err := io.ReadAll(flate.NewReader(bytes.NewReader(file))); err != nil || !bytes.Equal(got, bytes.Repeat(data, 2)) {
		t.Fatalf("%v from %d bytes: %.100v", err, len(data), data)
	}
	if got, want := adler(data), adler32.Checksum(data); got != want {
		t.Fatalf("the checksum of %d bytes is %x, want %x", len(data), got, want)
	}
}

func TestRunsInflateToTheSameBytes(t *testing.T) {
	for length := 1; length < 3*longestMatch; length++ {
		checkRoundTrip(t, bytes.Repeat([]byte{255}, length))
	}
	random := rand.New(rand.NewPCG(7, 8))
	for range 1000 {
		var data []byte
		values, longest := 1+random.IntN(256), 1<<random.IntN(10)
		for range 1 + random.IntN(100) {
			data = append(data, bytes.Repeat([]byte{byte(random.IntN(1 + random.IntN(values)))}, 1+random.IntN(longest))...)
		}
		checkRoundTrip(t, data)
	}
	var deep []byte // Fibonacci's counts give the deepest tree
	for value, a, b := byte(0), 1, 2; value < 24; value, a, b = value+1, b, a+b {
		deep = append(deep, bytes.Repeat([]byte{value}, a)...)
	}
	random.Shuffle(len(deep), func(i, j int) { deep[i], deep[j] = deep[j], deep[i] })
	checkRoundTrip(t, deep)
}

func FuzzRuns(f *testing.F) {
	f.Add(append(make([]byte, 300), "abcabc"...))
	f.Fuzz(func(t *testing.T, data []byte) { checkRoundTrip(t, append(data, 0)) })
}
