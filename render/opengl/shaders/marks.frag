// Works out how much of a pixel a sprite or a line covers. The result is premultiplied.

uniform sampler2D colourMap;
flat in vec4 place, shape, colour;
out vec4 result;

void main() {
	vec2 pixel = floor(gl_FragCoord.xy) + 0.5 + window.xy;
	vec4 c = colour;
#if LINES
	float cover, depth;
	Line_Cover(Line(place.x, place.y, place.z, shape.x, shape.y, shape.z, shape.w, 0.0, 0.0), pixel.x, pixel.y, cover, depth);
	gl_FragDepth = depth;
	c.a *= cover;
#else
	vec2 at = (pixel - place.xy) * mat2(shape);
	c.a *= SpriteCover(at.x, at.y, inversesqrt(dot(shape.xy, shape.xy)), inversesqrt(dot(shape.zw, shape.zw)));
#if UVS
	float reach = 0.5 / cells, row = floor((place.w + 0.5) / cells);
	vec2 uv = (2.0 * vec2(place.w - row * cells, row) + 1.0 + clamp(at, -1.0, 1.0)) * reach;
	c *= textureGrad(colourMap, clamp(uv, 0.0, 1.0), shape.xz * reach, shape.yw * reach);
#endif
#endif
	result = vec4(c.rgb * c.a, c.a);
}
