// Code generated from package glsltest by internal/kernel/_generate/glsl. DO NOT EDIT.

void swapped_(float x_1, float y_1, out float a_1, out float b_1) {
	a_1 = 0.0;
	b_1 = 0.0;
	float t_1 = x_1;
	float t_2 = y_1;
	a_1 = t_1;
	b_1 = t_2;
	if (x_1 > 0.0) {
		float t_3 = b_1;
		float t_4 = a_1;
		a_1 = t_3;
		b_1 = t_4;
		return;
	}
	return;
}

void forwarded_(float x_1, out float r_1, out float r_2) {
	float t_1;
	float t_2;
	swapped_(x_1, 2.0, t_1, t_2);
	r_1 = t_1;
	r_2 = t_2;
	return;
}

struct pair_ {
	float in_;
	vec3 out_;
};

void pair_grow(inout pair_ p_1, float by_1) {
	p_1.in_ += by_1;
}

void growTwice_(inout pair_ p_1, float by_1) {
	pair_grow(p_1, by_1);
	p_1.out_.y--;
}

struct Input {
	float Gain;
	vec3 Axis;
	int Count;
	bool Flag;
	pair_ pair_;
	float[3] Weights;
	pair_[2] Pairs;
	uint Seed;
};

vec3 loops_(Input in_1) {
	vec3 sum_1 = vec3(0.0);
	float[3] t_1 = in_1.Weights;
	for (int i_1 = int(0); i_1 < 3; i_1++) {
		int i_2 = i_1;
		float w_1 = t_1[i_1];
		sum_1.x += w_1 * float(i_2 + 1);
	}
	int n_1 = in_1.Count;
	int t_2 = n_1;
	for (int i_3 = int(0); i_3 < t_2; i_3++) {
		int i_4 = i_3;
		n_1--;
		if (i_4 == 1) {
			continue;
		}
		sum_1.y += float(i_4 + n_1);
	}
	float step_1 = 1.0;
	for (; ; step_1 *= 2.0) {
		sum_1.z += step_1;
		if (sum_1.z > (20.0 + (10.0 * in_1.Gain))) {
			break;
		}
	}
	return sum_1;
}

float Cos(float turns_1) {
	return sin(6.28318531 * fract(((turns_1 - floor(turns_1)) + 0.25)));
}

vec3 Vec_Unit(vec3 a_1) {
	return (a_1 * inversesqrt(max(dot(a_1, a_1), 1e-36)));
}

uint Hash(uint x_1) {
	x_1 = (x_1 ^ (x_1 >> 16)) * 2146121005u;
	x_1 = (x_1 ^ (x_1 >> 15)) * 2221713035u;
	return x_1 ^ (x_1 >> 16);
}

float Unit(uint hash_1) {
	return float(int(hash_1 >> 8)) * 5.9604645e-08;
}

float Input_load(Input in_1, int i_1);

vec3 Run(Input in_1, int which_1) {
	float x_1 = in_1.Gain;
	int t_1 = which_1;
	if (t_1 == 0) {
		uint bits_1 = (((in_1.Seed >> 3) & 255u) + (1u << (in_1.Seed & 3u))) | ((~in_1.Seed) & ~4294967280u);
		return vec3(float(bits_1), float((in_1.Count - 9) - (in_1.Count - 9) / 4 * 4), (-(-x_1)) - (x_1 - 1.0));
	}
	else if (t_1 == 1) {
		float t_2;
		float t_3;
		forwarded_(x_1, t_2, t_3);
		float a_1 = t_2;
		float b_1 = t_3;
		float t_4 = b_1;
		float t_5 = a_1;
		a_1 = t_4;
		float c_1 = t_5;
		float t_6 = b_1 + 1.0;
		float t_7 = a_1 + 2.0;
		a_1 = t_6;
		b_1 = t_7;
		return vec3(a_1, b_1, c_1);
	}
	else if (t_1 == 2) {
		pair_ p_1 = in_1.Pairs[1];
		growTwice_(p_1, in_1.pair_.in_);
		pair_ first_1 = in_1.Pairs[0];
		return cross((p_1.out_ + first_1.out_ * p_1.in_), in_1.pair_.out_);
	}
	else if (t_1 == 3) {
		return loops_(in_1);
	}
	else if (t_1 == 4) {
		return vec3(exp2(clamp(x_1, -126.0, 126.0)) + (sqrt((2.0 + x_1))), log2((2.0 + x_1)), sin(6.28318531 * fract((3.0 * x_1))) + Cos(x_1));
	}
	else if (t_1 == 5 || t_1 == 99) {
		float x_2 = x_1 * 2.0;
		if (in_1.Flag) {
			return vec3(0.0, 0.0, x_2);
		}
		else {
			if (x_2 > 0.0) {
				return Vec_Unit(in_1.Axis);
			}
		}
		return vec3(float(max(max(in_1.Count, 2), int(x_1 * 9.0))));
	}
	else if (t_1 == 6) {
		Input made_1 = Input(2.0, vec3(0.0), 0, false, pair_(x_1, vec3(0.0)), float[3](0.0, 0.0, 0.0), pair_[2](pair_(0.0, vec3(0.0)), pair_(0.0, vec3(0.0))), 0u);
		return (made_1.pair_.out_ + vec3(made_1.pair_.in_, made_1.Gain, 0.0));
	}
	else {
		return vec3(Unit(Hash((in_1.Seed + uint(which_1)))), float(int(roundEven((x_1 * 7.0)))), Input_load(in_1, (which_1 & 3)));
	}
}
