package corpus

import (
	"bytes"
	"math/rand/v2"
	"reflect"
	"testing"
	"unsafe"

	"github.com/yunzi3d/yunzi/internal/kernel/lane"
)

// fill gives every part of v a random value, and each slice Size elements.
func fill(v reflect.Value, r *rand.Rand) {
	switch v.Kind() {
	case reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		fill(v.Elem(), r)
	case reflect.Struct:
		for _, field := range v.Fields() {
			fill(field, r)
		}
	case reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), Size, Size))
		fallthrough
	case reflect.Array:
		for i := range v.Len() {
			fill(v.Index(i), r)
		}
	case reflect.Float32:
		v.SetFloat(float64(r.IntN(65)-32) / 4)
	case reflect.Int32:
		v.SetInt(int64(int32(r.Uint32())))
	case reflect.Bool:
		v.SetBool(r.IntN(2) == 0)
	default:
		v.SetUint(r.Uint64() >> (64 - v.Type().Bits()))
	}
}

func newJob(seed uint64) *Job {
	var j Job
	fill(reflect.ValueOf(&j).Elem(), rand.New(rand.NewPCG(seed, 1)))
	j.None, j.Empty = nil, nil
	return &j
}

// detach gives v its own copy of each slice.
func detach(v reflect.Value) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			detach(v.Field(i))
		}
	case reflect.Array:
		for i := range v.Len() {
			detach(v.Index(i))
		}
	case reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.Zero(v.Type()), v))
	}
}

func memory(slice reflect.Value) []byte {
	return unsafe.Slice((*byte)(slice.UnsafePointer()), slice.Len()*int(slice.Type().Elem().Size()))
}

// compare reports the first place at which got is not want.
func compare(t *testing.T, got, want reflect.Value, where ...any) {
	switch {
	case t.Failed() || got.Kind() == reflect.Slice && bytes.Equal(memory(got), memory(want)):
	case got.Kind() == reflect.Pointer: // which no kernel writes through
	case got.Kind() == reflect.Struct:
		for field, v := range got.Fields() {
			compare(t, v, want.FieldByIndex(field.Index), append(where, field.Name)...)
		}
	case got.Kind() == reflect.Slice || got.Kind() == reflect.Array:
		for i := range got.Len() {
			compare(t, got.Index(i), want.Index(i), append(where, i)...)
		}
	case !got.Equal(want):
		t.Errorf("%v is %v, want %v", where, got, want)
	}
}

type kernel func(*Job, int32)

// agree checks that each dispatcher, on every vector path, does to random jobs just what its source does.
func agree(t *testing.T, pairs map[string][2]kernel) {
	var jobs []*Job
	for seed := range uint64(24) {
		jobs = append(jobs, newJob(seed))
	}
	for name, pair := range pairs {
		for _, path := range lane.Paths()[1:] {
			t.Run(name+"/"+path.String(), func(t *testing.T) {
				defer lane.Use(lane.Use(path))
				for seed, job := range jobs {
					results := [2]Job{*job, *job}
					for i, run := range pair {
						detach(reflect.ValueOf(&results[i]).Elem())
						run(&results[i], int32(seed*9))
					}
					compare(t, reflect.ValueOf(results[0]), reflect.ValueOf(results[1]), "seed", seed)
				}
			})
		}
	}
}
