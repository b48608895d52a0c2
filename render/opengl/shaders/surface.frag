// Shades a mesh or a sphere, or with DEPTH_ONLY just cuts its holes. The result is premultiplied.

#define VARYING(how, type, name) how in type name;
#if VARIED
in Vertex {
#include "varyings.glsl"
} given;
#endif

#if CORNERS
in vec3 weights;
flat in mat3 cornerOffsets, cornerNormals;
#else
const vec3 weights = vec3(1.0 / 3.0);
#endif

uniform sampler2D colourMap, metallicRoughnessMap, normalMap, occlusionMap, emissiveMap;
out vec4 result;

#if LIT || CATCHER
#include "light.glsl"
#endif

vec2 pixel; // in the picture
vec3 offset, normal;
float turn; // of the normal, in a pixel
bool back;
Coordinates uvs[2];

vec3 viewFrom(vec3 offset) {
	return PERSPECTIVE == 1 ? -Vec_Unit(offset) : -scene.Camera.Forward;
}

// Mipmaps already average over a pixel, so every round reads them at its centre.
Coordinates withSteps(vec2 uv) {
	vec2 across = dFdx(uv), down = dFdy(uv);
#if JITTERED
	uv -= jitter.x * across + jitter.y * down;
#endif
	return Coordinates(uv.x, uv.y, across.x, across.y, down.x, down.y);
}

#if SPHERES
bool meet(vec2 at, out float distance, out vec3 outward) {
	Camera c = scene.Camera;
	c.Eye = vec3(0);
	vec3 origin, ray;
	bool hit;
	Camera_Ray(c, at.x, at.y, origin, ray);
	MeetSphere(origin, ray, given.ball.xyz, given.ball.w, distance, outward, hit);
	offset = origin + distance * ray;
	return hit;
}

// Each sample has its own depth, and takes the colour of its pixel's centre.
void locate() {
	vec2 at = pixel;
	float distance;
#if MULTISAMPLED && defined(GL_ARB_sample_shading)
	at += gl_SamplePosition - 0.5;
#endif
	if (!meet(at, distance, normal) || distance < scene.Camera.Near) {
		discard;
	}
	gl_FragDepth = Camera_Depth(scene.Camera, distance);
#if MULTISAMPLED || JITTERED
	pixel -= jitter.xy;
	meet(pixel, distance, normal);
#endif
	turn = Camera_Footprint(scene.Camera, distance) / given.ball.w;
	back = false;
#if UVS
	uvs[0] = uvs[1] = SphereUV(given.unturn * normal, turn);
#endif
}
#else
void locate() {
	back = TWO_SIDED == 1 && !gl_FrontFacing;
#if LOCATED
	offset = given.offset;
#endif
#if NORMALS && FLAT
	normal = Vec_Unit(cross(Vec_Unit(dFdy(offset)), Vec_Unit(dFdx(offset))));
	turn = 0.0;
#elif NORMALS
	normal = Vec_Unit(given.normal);
	turn = max(length(dFdx(normal)), length(dFdy(normal)));
	normal = back ? -normal : normal;
#endif
#if UVS
	uvs[0] = withSteps(given.uv);
#else
	uvs[0] = withSteps(vec2(0));
#endif
#if SECOND_UVS
	uvs[1] = withSteps(given.uv2);
#endif
}
#endif

// placed returns the coordinates of map n, which reads set MAPS[n] − 1.
Coordinates placed(int n) {
	vec4 a = mapTransforms[2 * n], b = mapTransforms[2 * n + 1];
	Coordinates c = MAPS[n] == 2 ? uvs[1] : uvs[0];
	return TRANSFORMED == 1 ? Coordinates_Transformed(c, float[6](a.x, a.y, a.z, b.x, b.y, b.z)) : c;
}

vec4 texel(sampler2D map, int n) {
	if (MAPS[n] == 0) {
		return vec4(1);
	}
	Coordinates c = placed(n);
#if SPHERES
	return textureGrad(map, vec2(c.U, c.V), vec2(c.UX, c.VX), vec2(c.UY, c.VY));
#else
	return texture(map, vec2(c.U, c.V));
#endif
}

vec4 baseColour() {
	vec4 base = vec4(material.Colour, material.Alpha) * texel(colourMap, 0);
#if TINTED
	base *= given.tint;
#endif
#if COLOURED && !SPHERES
	base *= vec4(clamp(given.colour.rgb, 0.0, 1.0), given.colour.a);
#endif
	return base;
}

void bump() {
	if (MAPS[2] == 0) {
		return;
	}
	float side = back ? -1.0 : 1.0;
	vec3 tangent, bitangent;
#if TANGENTS
	tangent = Vec_Unit(given.tangent.xyz);
	bitangent = cross(normal, tangent) * (given.tangent.w * side);
#else
	Camera_Tangents(scene.Camera, normal, viewFrom(offset), placed(2), tangent, bitangent);
#endif
	normal = Bumped(normal, tangent * side, bitangent * side, texel(normalMap, 2).rgb, material.NormalScale);
}

#if LIT
vec3 lit(vec3 colour, float distance) {
	Spot at = spot(pixel, offset, distance, normal);
	at.open *= mix(1.0, texel(occlusionMap, 3).r, material.Occlusion);
	vec4 finish = texel(metallicRoughnessMap, 1);
	bump();
	Surface s = Surface(colour, METAL == 1 ? material.Metallic * finish.b : 0.0, material.Roughness * finish.g, normal, viewFrom(offset));
#if CORNERS
	vec3 sum = vec3(0);
	for (int k = 0; k < 3; k++) {
		s.View = viewFrom(cornerOffsets[k]);
		s.Normal = FLAT == 1 ? normal : Vec_Unit(back ? -cornerNormals[k] : cornerNormals[k]);
		at.position = scene.Camera.Eye + cornerOffsets[k];
		sum += weights[k] * lightOn(s, at);
	}
	return sum;
#else
	return lightOn(s, at);
#endif
}
#endif

void main() {
	pixel = floor(gl_FragCoord.xy) + 0.5 + window.xy + jitter.xy - jitter.zw;
	locate();
	vec4 base = baseColour();
	vec3 colour = base.rgb;
	float distance = dot(offset, scene.Camera.Forward), alpha = BLENDED == 1 ? Saturate(base.a) : 1.0;

#if EXPLAINED
	colour = Explainer_Colour(scene.Explainer, Explained(normal, viewFrom(offset), uvs[0], weights, distance, back, turn));
#elif CATCHER
	vec3 sums = lightOn(Surface(colour, 0.0, 1.0, normal, normal), spot(pixel, offset, distance, normal));
	colour = vec3(0);
	alpha = Caught(sums.x, sums.y) * Fog_Clear(scene.Fog, distance);
#elif TONED
#if LIT
	colour = lit(colour, distance);
#endif
#if GLOWS
	colour += material.Emissive * texel(emissiveMap, 4).rgb;
#endif
	colour = Neutral(colour);
#if FOGGED
	colour = Fog_Over(scene.Fog, colour, distance);
#endif
#endif

#if !DEPTH_ONLY
	result = vec4(clamp(colour, 0.0, 1.0) * alpha, alpha);
#endif
#if CUT_OUT
	if (base.a < material.Cutoff) { // last, since textures need the steps to their neighbours
		discard;
	}
#endif
}
