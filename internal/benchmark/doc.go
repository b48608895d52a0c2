// Package benchmark times the renderers on scenes that it builds itself: ordinary ones, awkward ones,
// and each at ten times the size. It holds only tests. See docs/performance.md.
package benchmark
