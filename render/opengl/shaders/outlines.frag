// For each cell of the penumbra's grid, counts the texels on an outline and sums their distances.

out vec4 result;

void main() {
	Distances map = keyMap();
	int cell = int(1.0 / penumbra.PerTexel + 0.5);
	ivec2 corner = ivec2(gl_FragCoord.xy) * cell, end = min(corner + cell, ivec2(map.Width, map.Height) - 1);
	vec2 sums = vec2(0);
	for (int y = max(corner.y, 1); y < end.y; y++) {
		int x = max(corner.x, 1);
		float left = distanceAt(map, ivec2(x - 1, y)), centre = distanceAt(map, ivec2(x, y));
		for (; x < end.x; x++) {
			float right = distanceAt(map, ivec2(x + 1, y));
			sums += vec2(1, centre) * Outline(centre, left, right, distanceAt(map, ivec2(x, y - 1)), distanceAt(map, ivec2(x, y + 1)), map.Camera.Pixel);
			left = centre;
			centre = right;
		}
	}
	result = vec4(sums, 0, 0);
}
