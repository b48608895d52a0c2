// Puts a rectangle round each raster.Mark. An index is four times the mark's number, plus the corner's.

uniform isamplerBuffer marks; // as floats, its small integers could be flushed to zero
flat out vec4 place, shape, colour;

void main() {
	int first = gl_VertexID & ~3;
	bvec2 far = bvec2(gl_VertexID & 1, gl_VertexID & 2);
	place = intBitsToFloat(texelFetch(marks, first));
	shape = intBitsToFloat(texelFetch(marks, first + 1));
	colour = intBitsToFloat(texelFetch(marks, first + 2));
#if LINES
	// A pixel that the line touches must lie wholly inside, for all its samples to take the colour.
	float reach = shape.w + 1.25, span = length(shape.xy);
	vec2 along = span > 1e-6 ? shape.xy / span : vec2(1, 0);
	vec2 pixel = place.xy + (far.x ? shape.xy + reach * along : -reach * along) + (far.y ? reach : -reach) * vec2(-along.y, along.x);
	float depth = 0.5; // fragments find their own
#else
	ivec3 words = texelFetch(marks, first + 3).xyz;
	vec2 pixel = vec2(far.x ? (words.y & 0xffff) + 1 : words.x & 0xffff, far.y ? (words.y >> 16) + 1 : words.x >> 16);
	float depth = place.z;
	place.w = float(words.z);
#endif
	gl_Position = clipped(vec4((pixel - window.xy) * window.zw - 1.0, depth, 1));
}
