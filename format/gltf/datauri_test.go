package gltf

import (
	"bytes"
	"encoding/base64"
	"errors"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestLongDataURIsHoweverTheyAreSpelt(t *testing.T) {
	const head = "data:application/octet-stream;base64,"
	read := func(uri string) (*io.SectionReader, error) {
		var d reader
		if err := d.parse(strings.NewReader(`{"buffers": [{"uri": "` + uri + `"}, {"uri": "` + uri + `"}]}`)); err != nil {
			t.Fatal(err)
		}
		return d.dataURI(d.Buffers[1].URI)
	}
	for _, length := range []int{10, 20_000, 20_001, 250_001} {
		data := make([]byte, length)
		_, _ = rand.NewChaCha8([32]byte{}).Read(data)
		text := base64.StdEncoding.EncodeToString(data)
		for name, spelt := range map[string]string{
			"plain": text, "no padding": strings.TrimRight(text, "="), "JSON escapes": strings.ReplaceAll(text, "/", `\/`),
			"URI escapes": strings.ReplaceAll(text, "+", "%2B"), "a late space": text[:len(text)-4] + " " + text[len(text)-4:],
		} {
			section, err := read(head + spelt)
			if err != nil || section.Size() != int64(length) {
				t.Fatalf("%d bytes, %s: error %v", length, name, err)
			}
			for _, from := range []int{0, 1, 2, length - 2} {
				got := make([]byte, length-from)
				if err := readAt(section, got, int64(from)); err != nil || !bytes.Equal(got, data[from:]) {
					t.Errorf("%d bytes, %s, from %d: other bytes, or error %v", length, name, from, err)
				}
			}
		}
		section, err := read(head + text[:8] + "????" + text[8:])
		if err == nil {
			_, err = io.ReadAll(section)
		}
		if !errors.Is(err, errDataURI) {
			t.Errorf("%d bytes with damage: error %v", length, err)
		}
	}
}
