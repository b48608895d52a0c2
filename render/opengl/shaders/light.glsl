// Sums the light on a surface. The first lights are written out one by one with their kinds as
// constants, so that a plain light pays for no shadow or falloff.

// Spot is a point of a surface, as the lights see it.
struct Spot {
	vec3 position;
	float footprint;
	float open, key; // from the contact picture
};

// add puts one light into the sum. A shadow catcher sums the luminance that it gets in x, and what it would get unshadowed in y.
void add(inout vec3 sum, Surface s, Spot at, Light light, bool placed, int firstView, int views, bool shadowed, bool key) {
	light.Placed = placed;
	vec3 toLight, lux;
	Light_Incident(light, at.position, toLight, lux);

	int view = firstView;
	for (int n = 1; n < views; n++) {
		if (Distances_Covers(shadowMaps[firstView + n], at.position)) {
			view = firstView + n;
		}
	}
	Distances map = shadowMap(view, placed);
	bool covered = views > 0 && Distances_Covers(map, at.position);
	float lit = key ? at.key : 1.0;
	if (shadowed && !key && (covered || !placed)) {
		lit = Distances_Lit(map, at.position, s.Normal, at.footprint);
	}
#if CATCHER
	sum.xy += Matt(s.Normal, toLight, lux) * vec2(lit, 1);
#else
	sum += Reflected(s, toLight, light.Widening) * lux * lit;
#if SPARKLES
	sum += Glint(s, at.position, toLight, at.footprint) * material.Sparkle * lux * lit;
#endif
#if TRANSLUCENT
	if (covered) {
		sum += Transmitted(material, s, toLight, Distances_Path(map, at.position, s.Normal, at.footprint)) * lux;
	}
#endif
#endif
}

#define ADD(n) add(sum, s, at, lights[n], PLACED[n], FIRST_VIEW[n], VIEWS[n], SHADOWED[n], KEY == n + 1)

vec3 lightOn(Surface s, Spot at) {
#if CATCHER
	float around = scene.Ambient;
#if SURROUNDED
	around += Luminance(Environment_Diffuse(scene.Environment, s.Normal));
#endif
	vec3 sum = around * vec3(at.open, 1, 0);
#else
	vec3 sum = s.Colour * (scene.Ambient * at.open);
#if SURROUNDED
	sum += Environment_Reflected(scene.Environment, s, at.open);
#endif
#endif

#if LIGHTS > 0
	ADD(0);
#endif
#if LIGHTS > 1
	ADD(1);
#endif
#if LIGHTS > 2
	ADD(2);
#endif
#if LIGHTS > 3
	ADD(3);
#endif
#if LIGHTS > 4
	for (int n = 4; n < LIGHTS; n++) {
		add(sum, s, at, lights[n], lights[n].Placed, 0, 0, false, false);
	}
#endif
	return sum;
}

// spot finds the darkening and the key light's shadow. A surface that the contact picture missed gets a sharp shadow.
Spot spot(vec2 pixel, vec3 offset, float distance, vec3 normal) {
	Spot at = Spot(scene.Camera.Eye + offset, Camera_Footprint(scene.Camera, distance), 1.0, 1.0);
#if TOUCHES
	float trust;
	Contact_At(contact, pixel.x, pixel.y, distance, normal, CATCHER == 1, at.open, at.key, trust);
#if KEY
	if (trust < 1.0) {
		at.key = mix(Distances_Lit(keyMap(), at.position, normal, at.footprint), at.key, trust);
	}
#endif
#endif
	return at;
}
