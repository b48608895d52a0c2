package frame

// What recent frames did not use is kept for at most idleFrames, and beyond the last frame's only
// within idleBytes. Two scenes can then take turns, and a batch of models does not pile up.
const (
	idleFrames = 16
	idleBytes  = 16 << 20
)

// Cache keeps what a renderer has prepared for meshes or textures, by their identity and revision.
type Cache[K comparable, V any] struct {
	Drop func(*V) // is told of each value that leaves; may be nil

	entries map[K]*entry[V]
}

type entry[V any] struct {
	value    V
	revision uint64
	bytes    int
	age      int // in frames
}

// Get returns the value for a key, which stands for about so many bytes. If it is stale,
// it is the zero value or that of another revision, and the caller must prepare it.
func (c *Cache[K, V]) Get(key K, revision uint64, bytes int) (value *V, stale bool) {
	e, ok := c.entries[key]
	if !ok {
		if c.entries == nil {
			c.entries = map[K]*entry[V]{}
		}
		e = new(entry[V])
		c.entries[key] = e
	}
	stale = !ok || e.revision != revision || e.bytes != bytes
	e.revision, e.bytes, e.age = revision, bytes, 0
	return &e.value, stale
}

// Forget removes a key, as after a failure to prepare its value.
func (c *Cache[K, V]) Forget(key K) {
	if e, ok := c.entries[key]; ok && c.Drop != nil {
		c.Drop(&e.value)
	}
	delete(c.entries, key)
}

// Sweep ends a frame, and removes what is no longer worth keeping.
func (c *Cache[K, V]) Sweep() {
	var bytes [idleFrames + 1]int
	for _, e := range c.entries {
		bytes[e.age] += e.bytes
	}
	oldest := 1
	for idle := bytes[1]; oldest+1 < idleFrames && idle+bytes[oldest+1] <= idleBytes; oldest++ {
		idle += bytes[oldest+1]
	}
	for key, e := range c.entries {
		if e.age > oldest {
			c.Forget(key)
		}
		e.age++
	}
}

// Clear removes everything.
func (c *Cache[K, V]) Clear() {
	for key := range c.entries {
		c.Forget(key)
	}
}
