// Averages a pixel's samples. Unless it is one of several ROUNDS that are being summed, it puts
// the backdrop behind them and encodes the result as premultiplied sRGB.

#if MULTISAMPLED
uniform sampler2DMS drawn;
#else
uniform sampler2D drawn;
#endif
uniform sampler2D colourMap;
in vec2 across;
out vec4 result;

void main() {
	ivec2 at = ivec2(vec2(across.x, FLIPPED == 1 ? 1.0 - across.y : across.y) * 2.0 / window.zw);
	vec4 c = texelFetch(drawn, at, 0);
#if MULTISAMPLED
	c = 0.25 * (c + texelFetch(drawn, at, 1) + texelFetch(drawn, at, 2) + texelFetch(drawn, at, 3));
#endif
#if ROUNDS
	result = c / float(ROUNDS);
#else
	vec4 behind = backdrop;
#if UVS
	vec2 uv = backdropMap.xy + (vec2(at) + 0.5 + window.xy) * backdropMap.zw;
	behind = textureGrad(colourMap, uv, vec2(backdropMap.z, 0), vec2(0, backdropMap.w));
	behind.rgb *= behind.a;
#endif
	c += behind * (1.0 - c.a);
	c.a = Saturate(c.a);
	c.rgb /= max(c.a, 1e-9);
	result = vec4(vec3(EncodeSRGB(c.r), EncodeSRGB(c.g), EncodeSRGB(c.b)) * (c.a / 255.0), c.a);
#endif
}
