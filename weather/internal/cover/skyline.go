package cover

import "github.com/yunzi3d/yunzi/internal/kernel/lane"

// findSkyline gives each column a height above which no path of a cone meets the subject on its
// way up, so that fly can stop there. The cone is as in seen.
func (f *field) findSkyline(slant [2]float32, scatter float32) {
	f.skyline = resized(f.skyline, int(f.columns()))
	for column := range f.columns() {
		s := f.first[column+1] - 1
		top := f.sites[s].base
		for side := 4 * s; side < 4*s+4; side++ {
			top = lane.Max(top, f.gateAt(side, sky).sill)
		}
		f.skyline[column] = top
	}
	nx, nz := f.axes[0].count(), f.axes[1].count()
	line := make([]float32, max(nx, nz))
	for k, a := range f.axes {
		stride, lineStride := [...]int32{1, nx}[k], [...]int32{nx, 1}[k]
		for n := range f.axes[1-k].count() {
			heights := f.skyline[n*lineStride:]
			for i := range a.count() {
				line[i] = heights[i*stride]
			}
			for _, way := range [...]int32{1, -1} {
				// A path rises by at least the mean of what each axis alone would need.
				rise, carried := 0.5/lane.Max(scatter+float32(way)*slant[k], 1e-6), float32(0)
				for i := (a.count() - 1) * (1 - way) / 2; i >= 0 && i < a.count(); i += way {
					heights[i*stride] = lane.Max(heights[i*stride], carried)
					carried = lane.Max(line[i], carried-rise*a.width(i))
				}
			}
		}
	}
}
