// Places the vertices of a mesh, or a square that covers each sphere.

#define VARYING(how, type, name) how out type name;
#if VARIED
out Vertex {
#include "varyings.glsl"
} next;
#endif

uniform samplerBuffer vertices, instances;

#if PULLED
// Blended triangles come in any order, so an index names both the instance and the vertex.
#define PLACING(k) texelFetch(instances, (firstInstance + gl_VertexID / vertexCount) * 6 + k)
#define VERTEX(name, at) texelFetch(vertices, gl_VertexID % vertexCount * vertexSize + at)
#else
layout(location = 0) in vec4 placing0;
layout(location = 1) in vec4 placing1;
layout(location = 2) in vec4 placing2;
layout(location = 3) in vec4 placing3;
layout(location = 4) in vec4 placing4;
layout(location = 5) in vec4 placing5;
layout(location = 6) in vec4 positionU;
layout(location = 7) in vec4 normalV;
layout(location = 8) in vec4 colour;
layout(location = 9) in vec4 tangent;
layout(location = 10) in vec4 uv2;
#define PLACING(k) placing##k
#define VERTEX(name, at) name
#endif

#if SPHERES
void placeSphere(mat3 rows, vec3 origin) {
	int first = gl_VertexID / 6 * vertexSize;
	vec4 ball = texelFetch(vertices, first);
	float scale = length(vec3(rows[0].x, rows[1].x, rows[2].x));
	vec3 centre = origin + ball.xyz * rows;
	float radius = ball.w * scale;
	next.ball = vec4(centre, radius);
#if COLOURED
	next.tint = texelFetch(vertices, first + 1);
#endif
#if UVS
	next.unturn = rows / scale;
#endif

	// The square stands across the ray through the centre, and holds the cone that touches the sphere.
	vec3 right = scene.Camera.Right, down = scene.Camera.Down;
#if PERSPECTIVE
	float distance2 = dot(centre, centre), clearance = distance2 - radius * radius;
	radius *= clearance > 0.0 ? sqrt(distance2 / clearance) : 0.0;
	right = normalize(cross(abs(dot(centre, down)) < abs(dot(centre, right)) + abs(dot(centre, scene.Camera.Forward)) ? down : right, centre));
	down = normalize(cross(centre, right));
#endif
	int corner = 0xb64 >> gl_VertexID % 6 * 2 & 3; // 0 1 2, 1 3 2
	gl_Position = project(centre + radius * (float(corner & 1) * 2.0 - 1.0) * right + radius * (float(corner & 2) - 1.0) * down);
	gl_Position.z = 0.5 * gl_Position.w; // fragments find their own depth
}
#else
void placeVertex(mat3 rows, vec3 origin) {
	vec4 first = VERTEX(positionU, 0), second = VERTEX(normalV, 1);
	vec3 offset = origin + first.xyz * rows;
	gl_Position = project(offset);
#if LOCATED
	next.offset = offset;
#endif
#if NORMALS
	rows *= inversesqrt(dot(rows[0], rows[0]) + dot(rows[1], rows[1]) + dot(rows[2], rows[2])); // keeps products in range
	mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
	float hand = dot(rows[0], cofactors[0]) < 0.0 ? -1.0 : 1.0;
#if !FLAT
	next.normal = second.xyz * cofactors * hand;
#endif
#if TANGENTS
	vec4 along = VERTEX(tangent, tangentAt);
	next.tangent = vec4(along.xyz * rows, along.w * hand);
#endif
#endif
#if UVS
	next.uv = vec2(first.w, second.w);
#if SHIFTED
	vec4 a = PLACING(4), b = PLACING(5);
	next.uv = vec3(next.uv, 1) * mat2x3(a.xyz, a.w, b.xy);
#endif
#endif
#if SECOND_UVS
	next.uv2 = VERTEX(uv2, uv2At).xy;
#endif
#if COLOURED
	next.colour = VERTEX(colour, colourAt);
#endif
}
#endif

void main() {
	vec4 x = PLACING(0), y = PLACING(1), z = PLACING(2);
	mat3 rows = mat3(x.xyz, y.xyz, z.xyz);
	vec3 origin = vec3(x.w, y.w, z.w) - scene.Camera.Eye;
#if TINTED
	next.tint = PLACING(3);
#endif
#if SPHERES
	placeSphere(rows, origin);
#else
	placeVertex(rows, origin);
#endif
	gl_Position = clipped(gl_Position);
}
