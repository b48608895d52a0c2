package subject

import (
	"encoding/json"
	"fmt"
)

// Fact is one thing that info reports.
type Fact struct {
	Key   string // in snake case, with its unit: "mean_depth_m"
	Value any    // more Facts, or anything that encoding/json takes
}

// Facts is a JSON object that keeps its order.
type Facts []Fact

// Get returns the value with the given key, or nil.
func (f Facts) Get(key string) any {
	for _, fact := range f {
		if fact.Key == key {
			return fact.Value
		}
	}
	return nil
}

// MarshalJSON writes the facts in their order.
func (f Facts) MarshalJSON() ([]byte, error) {
	out := []byte{'{'}
	for i, fact := range f {
		member, err := json.Marshal(map[string]any{fact.Key: fact.Value})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", fact.Key, err)
		}
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, member[1:len(member)-1]...)
	}
	return append(out, '}'), nil
}
