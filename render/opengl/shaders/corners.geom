// Tells each fragment of its triangle's corners.

layout(triangles) in;
layout(triangle_strip, max_vertices = 3) out;

#define VARYING(how, type, name) how in type name;
in Vertex {
#include "varyings.glsl"
} given[];
#undef VARYING

#define VARYING(how, type, name) how out type name;
out Vertex {
#include "varyings.glsl"
} next;
#undef VARYING

out vec3 weights;
flat out mat3 cornerOffsets, cornerNormals;

void main() {
	for (int k = 0; k < 3; k++) {
#define VARYING(how, type, name) next.name = given[k].name;
#include "varyings.glsl"
		weights = vec3(equal(ivec3(k), ivec3(0, 1, 2)));
		cornerOffsets = mat3(given[0].offset, given[1].offset, given[2].offset);
#if FLAT
		cornerNormals = mat3(0);
#else
		cornerNormals = mat3(given[0].normal, given[1].normal, given[2].normal);
#endif
		gl_Position = gl_in[k].gl_Position;
		EmitVertex();
	}
}
