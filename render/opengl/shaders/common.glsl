// What every shader shares: the pass's place in the picture, and shade's intrinsics.

uniform sampler2D shadowAtlas, contactDepths, contactShades, penumbraCells, groundSky;
uniform sampler2DArray radiance;

// GLSL has no empty blocks, so a program that needs nothing from varyings.glsl must declare none.
#define VARIED (LOCATED || UVS || SECOND_UVS || COLOURED || TINTED || SPHERES)

// Distances have no memory here, so their Stride says which texture to read. Set to a constant, it costs no branch.
const int inAtlas = 0, inContact = 1;
ivec2 atlasCorner; // of the map that shadowMap last returned

// clipped takes a position whose depth runs from 0 to 1 into the driver's range.
vec4 clipped(vec4 p) {
#if !CLIP_CONTROL
	p.z = 2.0 * p.z - p.w;
#endif
	return p;
}

// project takes an offset from the eye to clip space.
vec4 project(vec3 offset) {
	return mat4(projection[0], projection[1], projection[2], projection[3]) * vec4(offset, 1);
}

Contact contactPicture() {
	Contact c = contact;
	c.View.Stride = inContact;
	return c;
}

Distances shadowMap(int n, bool placed) {
	Distances d = shadowMaps[n];
	atlasCorner = ivec2(d.Stride & 0xffff, d.Stride >> 16);
	d.Stride = inAtlas;
	d.Camera.Spread = placed ? d.Camera.Spread : 0.0;
	return d;
}

Distances keyMap() {
	return shadowMap(FIRST_VIEW[max(KEY - 1, 0)], false);
}

float distanceAt(Distances d, ivec2 texel) {
	bool coarse = d.Stride == inContact;
	float depth = coarse ? texelFetch(contactDepths, texel, 0).r : texelFetch(shadowAtlas, texel + atlasCorner, 0).r;
	return depth > (coarse ? depthFloor : 0.0) ? Camera_Distance(d.Camera, depth) : NOWHERE;
}

float Distances_At(Distances d, float x, float y) {
	return distanceAt(d, ivec2(clamp(vec2(x, y), vec2(0), vec2(d.Width, d.Height) - 1.0)));
}

void Distances_four(Distances d, int column, int row, out float a, out float b, out float c, out float e) {
	a = distanceAt(d, ivec2(column, row));
	b = distanceAt(d, ivec2(column + 1, row));
	c = distanceAt(d, ivec2(column + 2, row));
	e = distanceAt(d, ivec2(column + 3, row));
}

Look Contact_tap(Contact c, int n) {
	return taps[n];
}

float Contact_beside(Contact c, int column, int row, int dx, int dy) {
	ivec2 at = ivec2(column + dx, row + dy), inside = clamp(at, ivec2(0, 1), ivec2(c.View.Width, c.View.Height) - 1);
	return at.x == inside.x ? distanceAt(c.View, inside) : NOWHERE;
}

float Ground_open(Ground g, float x, float y) {
	return textureLod(groundSky, (vec2(x, y) + 0.5) / vec2(textureSize(groundSky, 0)), 0.0).r;
}

Shade shadeAt(ivec2 texel) {
	vec4 s = texelFetch(contactShades, texel, 0);
	return Shade(s.x, s.y, s.z, s.w);
}

void Contact_square(Contact c, int column, int row, out Shade a, out Shade b, out Shade d, out Shade e) {
	a = shadeAt(ivec2(column, row));
	b = shadeAt(ivec2(column + 1, row));
	d = shadeAt(ivec2(column, row + 1));
	e = shadeAt(ivec2(column + 1, row + 1));
}

void Penumbra_cell(Penumbra p, float x, float y, out float outline, out float free) {
	vec2 cell = textureLod(penumbraCells, (vec2(x, y) + 0.5) / float(PENUMBRA_SIDE), 0.0).rg;
	outline = cell.x;
	free = cell.y;
}

vec3 Environment_radiance(Environment e, float x, float y, float level) {
	vec2 at = (vec2(x, y) + 0.5) / e.Side;
	float sharper = floor(level);
	return mix(textureLod(radiance, vec3(at, sharper), 0.0).rgb, textureLod(radiance, vec3(at, sharper + 1.0), 0.0).rgb, level - sharper);
}
