// Hands on the depth of the nearest opaque surface, as OpenGL's usual projections give it.

#if MULTISAMPLED
uniform sampler2DMS drawn;
#else
uniform sampler2D drawn;
#endif
in vec2 across;

void main() {
	float depth = texelFetch(drawn, ivec2(vec2(across.x, 1.0 - across.y) * 2.0 / window.zw), 0).r;
	if (depth <= depthFloor) {
		discard;
	}
	float distance = Camera_Distance(scene.Camera, depth), near = usualRange.x, far = usualRange.y;
	gl_FragDepth = (distance - near) / (far - near) * (PERSPECTIVE == 1 ? far / distance : 1.0);
}
