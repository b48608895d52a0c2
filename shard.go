package yunzi

import (
	"errors"
	"strconv"
	"strings"
)

// Shard is one of Count equal parts of the files or frames of a job. The zero value is all of it.
type Shard struct{ Index, Count int }

// ParseShard reads "I/N", where I counts from 0.
func ParseShard(text string) (Shard, error) {
	before, after, _ := strings.Cut(text, "/")
	index, err1 := strconv.ParseInt(before, 10, 32)
	count, err2 := strconv.ParseInt(after, 10, 32)
	if err1 != nil || err2 != nil || index < 0 || index >= count {
		return Shard{}, errors.New("must be I/N, with I from 0 to N−1, such as 0/4")
	}
	return Shard{int(index), int(count)}, nil
}

// Range returns the shard's part of n things: from up to, but not including, to.
// Parts are runs, since neighbouring frames share a simulation's work.
func (s Shard) Range(n int) (from, to int) {
	count := int64(max(1, s.Count))
	return int(int64(n) * int64(s.Index) / count), int(int64(n) * int64(s.Index+1) / count)
}
