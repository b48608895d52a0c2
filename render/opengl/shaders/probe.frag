// Works out the unblurred shades of the contact picture.

out vec4 result;

float neighbour(Contact c, vec2 at) {
	bool inside = all(greaterThan(at, vec2(0))) && all(lessThan(at, vec2(c.View.Width, c.View.Height)));
	return inside ? Distances_At(c.View, at.x, at.y) : NOWHERE;
}

void main() {
	Contact c = contactPicture();
	vec2 at = floor(gl_FragCoord.xy) + 0.5;
	Shade s = Shade(Distances_At(c.View, at.x, at.y), 1.0, 1.0, 1.0);
	if (s.Distance < NOWHERE) {
		Probed probed = Contact_Probe(c, at.x, at.y, s.Distance,
			neighbour(c, at - vec2(1, 0)), neighbour(c, at + vec2(1, 0)), neighbour(c, at - vec2(0, 1)), neighbour(c, at + vec2(0, 1)));
		s = Contact_Unblurred(c, probed, int(at.x), int(at.y), KEY > 0, keyMap(), penumbra);
	}
	result = vec4(s.Distance, s.Open, s.Lit, s.Facing);
}
