package kifu

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// BenchmarkBesideSabaki parses and replays a thousand records, and has Node do the same. NODE_PATH
// must lead to @sabaki/sgf and @sabaki/go-board. Both start from UTF-8 in memory.
func BenchmarkBesideSabaki(b *testing.B) {
	if exec.CommandContext(b.Context(), "node", "-e", "require('@sabaki/sgf'); require('@sabaki/go-board')").Run() != nil {
		b.Skip("needs node, with @sabaki/sgf and @sabaki/go-board on NODE_PATH")
	}
	b.Run("public", func(b *testing.B) {
		var records []string
		for _, row := range publicRecords(b) {
			records = append(records, written(b, mustRead(b, row[9])...))
		}
		besideSabaki(b, func(i int) string { return records[i%len(records)] })
	})
	b.Run("random", func(b *testing.B) {
		random := rand.New(rand.NewPCG(3, 4))
		besideSabaki(b, func(int) string { return written(b, randomGame(random, 19, 250)) })
	})
}

func besideSabaki(b *testing.B, record func(i int) string) {
	records, folder := make([]string, 1000), b.TempDir()
	for i := range records {
		records[i] = record(i)
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprint(i)), []byte(records[i]), 0o600); err != nil {
			b.Fatal(err)
		}
	}
	output, err := exec.CommandContext(b.Context(), "node", "testdata/sabaki.js", folder).Output()
	if err != nil {
		b.Fatal(err)
	}
	var seconds float64
	var want int
	if _, err := fmt.Sscan(string(output), &seconds, &want); err != nil {
		b.Fatal(err)
	}
	for b.Loop() {
		stones := 0
		for _, text := range records {
			board := mustReplay(b, mustRead(b, text)[0])
			stones += board.Stones(Black) + board.Stones(White)
		}
		if stones != want {
			b.Fatalf("we end with %d stones, and Sabaki with %d", stones, want)
		}
	}
	b.ReportMetric(1000*seconds, "sabaki-ms")
	b.ReportMetric(seconds*float64(b.N)/b.Elapsed().Seconds(), "times-as-fast")
}

func BenchmarkLongRecord(b *testing.B) {
	for _, moves := range []int{90_000, 900_000} {
		text := "(;" + strings.Repeat("(;B[aa]", moves) + strings.Repeat(")", moves+1)
		b.Run(fmt.Sprint(moves), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				mustReplay(b, mustRead(b, text)[0])
			}
		})
	}
}
