// Blurs the contact picture along its rows, or down its columns.

out vec4 result;

Shade beside(int steps) {
	ivec2 at = ivec2(gl_FragCoord.xy) + (DOWN == 1 ? ivec2(0, steps) : ivec2(steps, 0));
	ivec2 inside = clamp(at, ivec2(0), ivec2(contact.View.Width, contact.View.Height) - 1);
	Shade s = shadeAt(inside);
	s.Distance = at == inside ? s.Distance : NOWHERE;
	return s;
}

void main() {
	Shade s = Contact_Blurred(contact, beside(-2), beside(-1), beside(0), beside(1), beside(2));
	result = vec4(s.Distance, s.Open, s.Lit, s.Facing);
}
