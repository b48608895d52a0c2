// Code generated from package shade by internal/kernel/_generate/glsl. DO NOT EDIT.

float Clamp(float x_1, float lo_1, float hi_1) {
	return min(max(x_1, lo_1), hi_1);
}

struct Camera {
	vec3 Eye;
	vec3 Right;
	vec3 Down;
	vec3 Forward;
	float CentreX;
	float CentreY;
	float Spread;
	float Pixel;
	float Near;
	float Far;
};

struct Distances {
	Camera Camera;
	float Width;
	float Height;
	int Stride;
};

struct Ground {
	bool Present;
	vec3 Corner;
	float PerCell;
	float Clearance;
};

struct Contact {
	Distances View;
	float Scale;
	Ground Ground;
};

void Contact_Place(Contact c_1, float x_1, float y_1, out float left_1, out float top_1, out float fx_1, out float fy_1) {
	left_1 = 0.0;
	top_1 = 0.0;
	fx_1 = 0.0;
	fy_1 = 0.0;
	float t_1 = (x_1 * c_1.Scale) - 0.5;
	float t_2 = (y_1 * c_1.Scale) - 0.5;
	x_1 = t_1;
	y_1 = t_2;
	float t_3 = Clamp(floor(x_1), 0.0, (c_1.View.Width - 2.0));
	float t_4 = Clamp(floor(y_1), 0.0, (c_1.View.Height - 2.0));
	left_1 = t_3;
	top_1 = t_4;
	float t_5 = left_1;
	float t_6 = top_1;
	float t_7 = x_1 - left_1;
	float t_8 = y_1 - top_1;
	left_1 = t_5;
	top_1 = t_6;
	fx_1 = t_7;
	fy_1 = t_8;
	return;
}

struct Shade {
	float Distance;
	float Open;
	float Lit;
	float Facing;
};

void Contact_square(Contact c_1, int column_1, int row_1, out Shade a_1, out Shade b_1, out Shade d_1, out Shade e_1);

vec3 Camera_Local(Camera c_1, vec3 v_1) {
	return vec3(dot(v_1, c_1.Right), dot(v_1, c_1.Down), dot(v_1, c_1.Forward));
}

float withSign_(float size_1, float of_1) {
	return uintBitsToFloat((floatBitsToUint(size_1) | (floatBitsToUint(of_1) & 2147483648u)));
}

float Camera_Footprint(Camera c_1, float distance_1) {
	return c_1.Pixel + (c_1.Spread * distance_1);
}

float Saturate(float x_1) {
	return Clamp(x_1, 0.0, 1.0);
}

float square_(float x_1) {
	return x_1 * x_1;
}

float onPlane_(float height_1) {
	return square_(Saturate((1.1 - (0.4 * abs(height_1)))));
}

float akin_(float facing_1, float other_1) {
	return Clamp((2.5 - (1.4 * abs((facing_1 - other_1)))), 0.002, 1.0);
}

void Contact_At(Contact c_1, float x_1, float y_1, float distance_1, vec3 normal_1, bool catcher_1, out float open_1, out float lit_1, out float trust_1) {
	open_1 = 0.0;
	lit_1 = 0.0;
	trust_1 = 0.0;
	float t_1;
	float t_2;
	float t_3;
	float t_4;
	Contact_Place(c_1, x_1, y_1, t_1, t_2, t_3, t_4);
	float left_1 = t_1;
	float top_1 = t_2;
	float fx_1 = t_3;
	float fy_1 = t_4;
	float t_5 = x_1 * c_1.Scale;
	float t_6 = y_1 * c_1.Scale;
	x_1 = t_5;
	y_1 = t_6;
	Shade t_7;
	Shade t_8;
	Shade t_9;
	Shade t_10;
	Contact_square(c_1, int(left_1), int(top_1), t_7, t_8, t_9, t_10);
	Shade s00_1 = t_7;
	Shade s10_1 = t_8;
	Shade s01_1 = t_9;
	Shade s11_1 = t_10;
	vec3 n_1 = Camera_Local(c_1.View.Camera, normal_1);
	float along_1 = n_1.z + (c_1.View.Camera.Spread * ((n_1.x * (x_1 - c_1.View.Camera.CentreX)) + (n_1.y * (y_1 - c_1.View.Camera.CentreY))));
	if (abs(along_1) < 0.25) {
		along_1 = withSign_(0.25, along_1);
	}
	along_1 *= (1.0 / Camera_Footprint(c_1.View.Camera, distance_1));
	float corner_1 = ((-n_1.x) * fx_1) - (n_1.y * fy_1);
	float t_11 = Clamp(fx_1, 0.02, 0.98);
	float t_12 = Clamp(fy_1, 0.02, 0.98);
	fx_1 = t_11;
	fy_1 = t_12;
	float own_1 = 0.5;
	if (catcher_1 && c_1.Ground.Present) {
		own_1 = 3.0;
	}
	float w00_1 = (((1.0 - fx_1) * (1.0 - fy_1)) * onPlane_((((s00_1.Distance - distance_1) * along_1) + corner_1))) * akin_(s00_1.Facing, own_1);
	float w10_1 = ((fx_1 * (1.0 - fy_1)) * onPlane_(((((s10_1.Distance - distance_1) * along_1) + corner_1) + n_1.x))) * akin_(s10_1.Facing, own_1);
	float w01_1 = (((1.0 - fx_1) * fy_1) * onPlane_(((((s01_1.Distance - distance_1) * along_1) + corner_1) + n_1.y))) * akin_(s01_1.Facing, own_1);
	float w11_1 = ((fx_1 * fy_1) * onPlane_((((((s11_1.Distance - distance_1) * along_1) + corner_1) + n_1.x) + n_1.y))) * akin_(s11_1.Facing, own_1);
	float total_1 = ((w00_1 + w10_1) + w01_1) + w11_1;
	open_1 = (((((0.0001 * min(min(s00_1.Open, s10_1.Open), min(s01_1.Open, s11_1.Open))) + (w00_1 * s00_1.Open)) + (w10_1 * s10_1.Open)) + (w01_1 * s01_1.Open)) + (w11_1 * s11_1.Open)) / (0.0001 + total_1);
	float t_13 = w00_1 * s00_1.Facing;
	float t_14 = w10_1 * s10_1.Facing;
	float t_15 = w01_1 * s01_1.Facing;
	float t_16 = w11_1 * s11_1.Facing;
	w00_1 = t_13;
	w10_1 = t_14;
	w01_1 = t_15;
	w11_1 = t_16;
	lit_1 = ((((w00_1 * s00_1.Lit) + (w10_1 * s10_1.Lit)) + (w01_1 * s01_1.Lit)) + (w11_1 * s11_1.Lit)) / ((((1e-12 + w00_1) + w10_1) + w01_1) + w11_1);
	float t_17 = open_1;
	float t_18 = lit_1;
	float t_19 = Saturate((total_1 * 500.0));
	open_1 = t_17;
	lit_1 = t_18;
	trust_1 = t_19;
	return;
}

float slope_(float before_1, float centre_1, float after_1) {
	if (abs((after_1 - centre_1)) < abs((centre_1 - before_1))) {
		return after_1 - centre_1;
	}
	return centre_1 - before_1;
}

Shade Contact_Blurred(Contact c_1, Shade far0_1, Shade near0_1, Shade middle_1, Shade near1_1, Shade far1_1) {
	float step_1 = slope_(near0_1.Distance, middle_1.Distance, near1_1.Distance);
	float strict_1 = (1.0 / ((3.0 * Camera_Footprint(c_1.View.Camera, middle_1.Distance)) + abs(step_1)));
	float wf0_1 = (0.5 * Saturate((1.5 - (abs(((far0_1.Distance - middle_1.Distance) + (2.0 * step_1))) * strict_1)))) * akin_(far0_1.Facing, middle_1.Facing);
	float wn0_1 = Saturate((1.5 - (abs(((near0_1.Distance - middle_1.Distance) + step_1)) * strict_1))) * akin_(near0_1.Facing, middle_1.Facing);
	float wn1_1 = Saturate((1.5 - (abs(((near1_1.Distance - middle_1.Distance) - step_1)) * strict_1))) * akin_(near1_1.Facing, middle_1.Facing);
	float wf1_1 = (0.5 * Saturate((1.5 - (abs(((far1_1.Distance - middle_1.Distance) - (2.0 * step_1))) * strict_1)))) * akin_(far1_1.Facing, middle_1.Facing);
	float open_1 = ((((middle_1.Open + (wf0_1 * far0_1.Open)) + (wn0_1 * near0_1.Open)) + (wn1_1 * near1_1.Open)) + (wf1_1 * far1_1.Open)) / ((((1.0 + wf0_1) + wn0_1) + wn1_1) + wf1_1);
	float t_1 = (0.5 * wn0_1) * near0_1.Facing;
	float t_2 = (0.5 * wn1_1) * near1_1.Facing;
	wn0_1 = t_1;
	wn1_1 = t_2;
	float lit_1 = (((middle_1.Facing * middle_1.Lit) + (wn0_1 * near0_1.Lit)) + (wn1_1 * near1_1.Lit)) / ((middle_1.Facing + wn0_1) + wn1_1);
	return Shade(middle_1.Distance, open_1, lit_1, middle_1.Facing);
}

vec3 Vec_Unit(vec3 a_1) {
	return (a_1 * inversesqrt(max(dot(a_1, a_1), 1e-36)));
}

vec3 Bumped(vec3 normal_1, vec3 tangent_1, vec3 bitangent_1, vec3 texel_1, float scale_1) {
	tangent_1 = Vec_Unit((tangent_1 + normal_1 * (-dot(normal_1, tangent_1))));
	vec3 across_1 = cross(normal_1, tangent_1);
	if (dot(across_1, bitangent_1) < 0.0) {
		across_1 = (across_1 * (-1.0));
	}
	return Vec_Unit((((normal_1 * ((2.0 * texel_1.z) - 1.0)) + tangent_1 * (((2.0 * texel_1.x) - 1.0) * scale_1)) + across_1 * (((2.0 * texel_1.y) - 1.0) * scale_1)));
}

float Caught(float lit_1, float unshadowed_1) {
	return Saturate(((unshadowed_1 - lit_1) / max(unshadowed_1, 1e-06)));
}

struct Fog {
	vec3 Colour;
	float Density;
};

float Fog_Clear(Fog f_1, float distance_1) {
	return exp2(clamp((((-1.442695) * f_1.Density) * max(distance_1, 0.0)), -126.0, 126.0));
}

float decodeChannel_(float x_1) {
	x_1 = Saturate(x_1);
	if (x_1 < 0.04045) {
		return x_1 * 0.07739938;
	}
	return exp2(clamp((2.4 * log2(((x_1 + 0.055) * 0.9478673))), -126.0, 126.0));
}

vec3 decodeSRGB_(vec3 c_1) {
	return vec3(decodeChannel_(c_1.x), decodeChannel_(c_1.y), decodeChannel_(c_1.z));
}

float stripes_(float x_1, float width_1) {
	float triangle_1 = 0.25 - abs(((x_1 - floor((x_1 + 0.25))) - 0.25));
	return Clamp(((2.0 * triangle_1) / max(width_1, 1e-06)), (-1.0), 1.0) * Saturate((2.5 - (2.5 * width_1)));
}

struct Explainer {
	int Mode;
	float Near;
	float Far;
	vec3 Up;
};

struct Coordinates {
	float U;
	float V;
	float UX;
	float VX;
	float UY;
	float VY;
};

struct Explained {
	vec3 Normal;
	vec3 View;
	Coordinates UV;
	vec3 Corners;
	float Distance;
	bool Back;
	float Turn;
};

vec3 Explainer_Colour(Explainer e_1, Explained p_1) {
	int t_1 = e_1.Mode;
	if (t_1 == 1) {
		return decodeSRGB_(((p_1.Normal * 0.5) + vec3(0.5)));
	}
	else if (t_1 == 2) {
		float du_1 = stripes_((p_1.UV.U * 8.0), ((abs(p_1.UV.UX) + abs(p_1.UV.UY)) * 8.0));
		float dv_1 = stripes_((p_1.UV.V * 8.0), ((abs(p_1.UV.VX) + abs(p_1.UV.VY)) * 8.0));
		vec3 hue_1 = vec3(0.25 + (0.75 * (p_1.UV.U - floor(p_1.UV.U))), 0.25 + (0.75 * (p_1.UV.V - floor(p_1.UV.V))), 0.6);
		return decodeSRGB_((hue_1 * (0.8 + ((0.2 * du_1) * dv_1))));
	}
	else if (t_1 == 3) {
		return decodeSRGB_(vec3((1.0 - (0.9 * Saturate(((p_1.Distance - e_1.Near) / (e_1.Far - e_1.Near)))))));
	}
	else if (t_1 == 4) {
		vec3 mirror_1 = ((p_1.Normal * (2.0 * dot(p_1.Normal, p_1.View))) - p_1.View);
		return vec3((0.455 + (0.445 * stripes_((4.0 * dot(mirror_1, e_1.Up)), (8.0 * p_1.Turn)))));
	}
	else if (t_1 == 5) {
		float headlight_1 = 0.15 + (0.85 * square_(((0.7 * abs(dot(p_1.Normal, p_1.View))) + (0.3 * (0.5 + (0.5 * dot(p_1.Normal, e_1.Up)))))));
		if (p_1.Back) {
			return (vec3(0.9, 0.08, 0.06) * headlight_1);
		}
		return (vec3(0.08, 0.28, 0.9) * headlight_1);
	}
	return decodeSRGB_(p_1.Corners);
}

float roughRoot_(float x_1) {
	return sqrt(x_1);
}

struct Line {
	float X;
	float Y;
	float Depth;
	float DX;
	float DY;
	float DDepth;
	float Radius;
	float Alpha;
	float Distance;
};

void Line_Cover(Line l_1, float x_1, float y_1, out float cover_1, out float depth_1) {
	cover_1 = 0.0;
	depth_1 = 0.0;
	float t_1 = x_1 - l_1.X;
	float t_2 = y_1 - l_1.Y;
	x_1 = t_1;
	y_1 = t_2;
	float along_1 = Saturate((((x_1 * l_1.DX) + (y_1 * l_1.DY)) / (((l_1.DX * l_1.DX) + (l_1.DY * l_1.DY)) + 1e-12)));
	float t_3 = x_1 - (along_1 * l_1.DX);
	float t_4 = y_1 - (along_1 * l_1.DY);
	x_1 = t_3;
	y_1 = t_4;
	float t_5 = Saturate(((l_1.Radius + 0.5) - roughRoot_((((x_1 * x_1) + (y_1 * y_1)) + 1e-12))));
	float t_6 = l_1.Depth + (along_1 * l_1.DDepth);
	cover_1 = t_5;
	depth_1 = t_6;
	return;
}

void Camera_Project(Camera c_1, vec3 p_1, out float x_1, out float y_1, out float distance_1) {
	x_1 = 0.0;
	y_1 = 0.0;
	distance_1 = 0.0;
	vec3 v_1 = Camera_Local(c_1, (p_1 - c_1.Eye));
	float scale_1 = 1.0 / Camera_Footprint(c_1, v_1.z);
	float t_1 = c_1.CentreX + (v_1.x * scale_1);
	float t_2 = c_1.CentreY + (v_1.y * scale_1);
	float t_3 = v_1.z;
	x_1 = t_1;
	y_1 = t_2;
	distance_1 = t_3;
	return;
}

bool Distances_Covers(Distances d_1, vec3 p_1) {
	float t_1;
	float t_2;
	float t_3;
	Camera_Project(d_1.Camera, p_1, t_1, t_2, t_3);
	float x_1 = t_1;
	float y_1 = t_2;
	float distance_1 = t_3;
	return (((distance_1 > d_1.Camera.Near) && (min(x_1, y_1) > 3.0)) && (x_1 < (d_1.Width - 3.0))) && (y_1 < (d_1.Height - 3.0));
}

float Camera_Depth(Camera c_1, float distance_1) {
	if (c_1.Spread > 0.0) {
		return c_1.Near / distance_1;
	}
	return (c_1.Far - distance_1) / (c_1.Far - c_1.Near);
}

struct Environment {
	bool Present;
	vec3[9] Irradiance;
	vec3 Strength;
	float Cos;
	float Sin;
	float Side;
	float TopLevel;
	bool Smooth;
};

vec3 Environment_turned(Environment e_1, vec3 v_1) {
	return vec3((v_1.x * e_1.Cos) - (v_1.z * e_1.Sin), v_1.y, (v_1.x * e_1.Sin) + (v_1.z * e_1.Cos));
}

vec3 Environment_Diffuse(Environment e_1, vec3 normal_1) {
	vec3 n_1 = Environment_turned(e_1, normal_1);
	vec3 sum_1 = (((e_1.Irradiance[0] + e_1.Irradiance[1] * n_1.x) + e_1.Irradiance[2] * n_1.y) + e_1.Irradiance[3] * n_1.z);
	sum_1 = (((sum_1 + e_1.Irradiance[4] * (n_1.x * n_1.y)) + e_1.Irradiance[5] * (n_1.y * n_1.z)) + e_1.Irradiance[6] * (n_1.x * n_1.z));
	return ((sum_1 + e_1.Irradiance[7] * ((n_1.x * n_1.x) - (n_1.z * n_1.z))) + e_1.Irradiance[8] * (n_1.y * n_1.y));
}

float Camera_Distance(Camera c_1, float depth_1) {
	if (c_1.Spread > 0.0) {
		return c_1.Near / depth_1;
	}
	return c_1.Far - (depth_1 * (c_1.Far - c_1.Near));
}

float EncodeSRGB(float x_1) {
	x_1 = Clamp(x_1, 1e-09, 1.0);
	float s_1 = roughRoot_(x_1);
	float encoded_1 = (-9.43928) + (s_1 * (369.2487 + (s_1 * ((-241.0508) + (s_1 * (215.047 + (s_1 * (-78.9956))))))));
	if (x_1 < 0.0031308) {
		encoded_1 = x_1 * 3294.6;
	}
	return encoded_1;
}

uint Hash(uint x_1) {
	x_1 = (x_1 ^ (x_1 >> 16)) * 2146121005u;
	x_1 = (x_1 ^ (x_1 >> 15)) * 2221713035u;
	return x_1 ^ (x_1 >> 16);
}

struct Surface {
	vec3 Colour;
	float Metallic;
	float Roughness;
	vec3 Normal;
	vec3 View;
};

float Glint(Surface s_1, vec3 p_1, vec3 toLight_1, float footprint_1) {
	float perMetre_1 = uintBitsToFloat((floatBitsToUint((1.0 / footprint_1)) & 2139095040u));
	float x_1 = (p_1.x * perMetre_1) + 0.37;
	float y_1 = (p_1.y * perMetre_1) + 0.37;
	float z_1 = (p_1.z * perMetre_1) + 0.37;
	uint hash_1 = Hash((((uint(int(floor(x_1))) * 73856093u) ^ (uint(int(floor(y_1))) * 19349663u)) ^ (uint(int(floor(z_1))) * 83492791u)));
	vec3 tilt_1 = vec3(float(int(hash_1 & 1023u)) - 511.5, float(int((hash_1 >> 10) & 1023u)) - 511.5, float(int((hash_1 >> 20) & 1023u)) - 511.5);
	float aim_1 = dot(Vec_Unit((s_1.Normal + tilt_1 * 0.0025)), Vec_Unit((s_1.View + toLight_1)));
	return (2.0 * Saturate(((aim_1 - 0.998) * 500.0))) * Saturate((4.0 * dot(s_1.Normal, toLight_1)));
}

struct Light {
	vec3 Colour;
	vec3 Towards;
	vec3 Position;
	bool Placed;
	float Widening;
	float InverseRange2;
	float ConeScale;
	float ConeOffset;
};

void Light_Incident(Light l_1, vec3 p_1, out vec3 toLight_1, out vec3 lux_1) {
	toLight_1 = vec3(0.0);
	lux_1 = vec3(0.0);
	if ((!l_1.Placed)) {
		vec3 t_1 = l_1.Towards;
		vec3 t_2 = l_1.Colour;
		toLight_1 = t_1;
		lux_1 = t_2;
		return;
	}
	toLight_1 = (l_1.Position - p_1);
	float distance2_1 = max(dot(toLight_1, toLight_1), 1e-18);
	float inverse_1 = inversesqrt(distance2_1);
	toLight_1 = (toLight_1 * inverse_1);
	float reach_1 = distance2_1 * l_1.InverseRange2;
	float cone_1 = Saturate(((dot(toLight_1, l_1.Towards) * l_1.ConeScale) + l_1.ConeOffset));
	vec3 t_3 = toLight_1;
	vec3 t_4 = (l_1.Colour * ((((Saturate((1.0 - (reach_1 * reach_1))) * cone_1) * cone_1) * inverse_1) * inverse_1));
	toLight_1 = t_3;
	lux_1 = t_4;
	return;
}

void Distances_block(Distances d_1, vec3 p_1, vec3 normal_1, float lift_1, float footprint_1, out int column_1, out int row_1, out float fx_1, out float fy_1, out float distance_1) {
	column_1 = 0;
	row_1 = 0;
	fx_1 = 0.0;
	fy_1 = 0.0;
	distance_1 = 0.0;
	float texel_1 = Camera_Footprint(d_1.Camera, dot((p_1 - d_1.Camera.Eye), d_1.Camera.Forward));
	float t_1;
	float t_2;
	float t_3;
	Camera_Project(d_1.Camera, (p_1 + normal_1 * (lift_1 * max(texel_1, (0.25 * footprint_1)))), t_1, t_2, t_3);
	float x_1 = t_1;
	float y_1 = t_2;
	distance_1 = t_3;
	float t_4 = Clamp((x_1 - 1.5), 0.0, (d_1.Width - 4.0));
	float t_5 = Clamp((y_1 - 1.5), 0.0, (d_1.Height - 4.0));
	x_1 = t_4;
	y_1 = t_5;
	int t_6 = int(x_1);
	int t_7 = int(y_1);
	float t_8 = x_1 - floor(x_1);
	float t_9 = y_1 - floor(y_1);
	float t_10 = distance_1;
	column_1 = t_6;
	row_1 = t_7;
	fx_1 = t_8;
	fy_1 = t_9;
	distance_1 = t_10;
	return;
}

void Distances_four(Distances d_1, int column_1, int row_1, out float a_1, out float b_1, out float c_1, out float e_1);

float passes_(float caster_1, float receiver_1, float weight_1) {
	if (caster_1 >= receiver_1) {
		return weight_1;
	}
	return 0.0;
}

float Distances_litRow(Distances d_1, int column_1, int row_1, float fx_1, float distance_1) {
	float t_1;
	float t_2;
	float t_3;
	float t_4;
	Distances_four(d_1, column_1, row_1, t_1, t_2, t_3, t_4);
	float a_1 = t_1;
	float b_1 = t_2;
	float c_1 = t_3;
	float e_1 = t_4;
	return ((passes_(a_1, distance_1, (1.0 - fx_1)) + passes_(b_1, distance_1, 1.0)) + passes_(c_1, distance_1, 1.0)) + passes_(e_1, distance_1, fx_1);
}

float Mix(float a_1, float b_1, float t_1) {
	return a_1 + ((b_1 - a_1) * t_1);
}

float Distances_Lit(Distances d_1, vec3 p_1, vec3 normal_1, float footprint_1) {
	int t_1;
	int t_2;
	float t_3;
	float t_4;
	float t_5;
	Distances_block(d_1, p_1, normal_1, 3.0, footprint_1, t_1, t_2, t_3, t_4, t_5);
	int column_1 = t_1;
	int row_1 = t_2;
	float fx_1 = t_3;
	float fy_1 = t_4;
	float distance_1 = t_5;
	float inner_1 = Distances_litRow(d_1, column_1, (row_1 + 1), fx_1, distance_1) + Distances_litRow(d_1, column_1, (row_1 + 2), fx_1, distance_1);
	return (inner_1 + Mix(Distances_litRow(d_1, column_1, row_1, fx_1, distance_1), Distances_litRow(d_1, column_1, (row_1 + 3), fx_1, distance_1), fy_1)) * 0.11111111;
}

float Luminance(vec3 c_1) {
	return ((0.2126 * c_1.x) + (0.7152 * c_1.y)) + (0.0722 * c_1.z);
}

float Matt(vec3 normal_1, vec3 toLight_1, vec3 lux_1) {
	return (Luminance(lux_1) * max(dot(normal_1, toLight_1), 0.0)) * 0.31830987;
}

void MeetSphere(vec3 origin_1, vec3 direction_1, vec3 centre_1, float radius_1, out float distance_1, out vec3 normal_1, out bool hit_1) {
	distance_1 = 0.0;
	normal_1 = vec3(0.0);
	hit_1 = false;
	vec3 toCentre_1 = (centre_1 - origin_1);
	float inverse_1 = inversesqrt(dot(direction_1, direction_1));
	vec3 unit_1 = (direction_1 * inverse_1);
	float along_1 = dot(toCentre_1, unit_1);
	vec3 aside_1 = ((unit_1 * along_1) - toCentre_1);
	float inside2_1 = (radius_1 * radius_1) - dot(aside_1, aside_1);
	float inside_1 = sqrt(max(inside2_1, 0.0));
	float t_1 = (along_1 - inside_1) * inverse_1;
	vec3 t_2 = Vec_Unit((aside_1 + unit_1 * (-inside_1)));
	bool t_3 = inside2_1 >= 0.0;
	distance_1 = t_1;
	normal_1 = t_2;
	hit_1 = t_3;
	return;
}

vec3 Neutral(vec3 c_1) {
	float low_1 = Clamp(min(c_1.x, min(c_1.y, c_1.z)), 0.0, 0.08);
	c_1 = (c_1 - vec3((low_1 - ((6.25 * low_1) * low_1))));
	float peak_1 = max(c_1.x, max(c_1.y, c_1.z));
	if ((peak_1 > 0.76)) {
		peak_1 = max(peak_1, 0.76);
		float squeezed_1 = 1.0 - (0.0576 * (1.0 / ((peak_1 + 1.0) - 1.52)));
		float saturation_1 = (1.0 / ((0.15 * (peak_1 - squeezed_1)) + 1.0));
		if (peak_1 > 0.76) {
			c_1 = (vec3((squeezed_1 * (1.0 - saturation_1))) + c_1 * ((squeezed_1 * (1.0 / peak_1)) * saturation_1));
		}
	}
	return c_1;
}

float SpriteLight(vec3 normal_1, vec3 toLight_1) {
	return (0.4 + (0.6 * abs(dot(normal_1, toLight_1)))) * 0.31830987;
}

struct Lighting {
	Camera Camera;
	float Ambient;
	Environment Environment;
	Fog Fog;
	Explainer Explainer;
	Light[4] Lights;
	int LightCount;
};

vec3 Lighting_OnSprite(Lighting l_1, vec3 p_1, vec3 normal_1) {
	vec3 sum_1 = vec3(l_1.Ambient);
	if (l_1.Environment.Present) {
		sum_1 = (sum_1 + Environment_Diffuse(l_1.Environment, vec3(0.0, 1.0, 0.0)));
	}
	int t_1 = l_1.LightCount;
	for (int i_1 = int(0); i_1 < t_1; i_1++) {
		int n_1 = i_1;
		vec3 t_2;
		vec3 t_3;
		Light_Incident(l_1.Lights[n_1], p_1, t_2, t_3);
		vec3 toLight_1 = t_2;
		vec3 lux_1 = t_3;
		sum_1 = (sum_1 + lux_1 * SpriteLight(normal_1, toLight_1));
	}
	return sum_1;
}

float Outline(float centre_1, float left_1, float right_1, float up_1, float down_1, float texel_1) {
	float jump_1 = max((left_1 + right_1), (up_1 + down_1)) - (2.0 * centre_1);
	if ((jump_1 > (6.0 * texel_1))) {
		return 1.0;
	}
	else if ((jump_1 > (1.5 * texel_1))) {
		return 0.01;
	}
	return 0.0;
}

vec3 Vec_Mix(vec3 a_1, vec3 b_1, float t_1) {
	return (a_1 + (b_1 - a_1) * t_1);
}

vec3 Fog_Over(Fog f_1, vec3 c_1, float distance_1) {
	if (f_1.Density > 0.0) {
		return Vec_Mix(f_1.Colour, c_1, Fog_Clear(f_1, distance_1));
	}
	return c_1;
}

float Distances_pathRow(Distances d_1, int column_1, int row_1, float fx_1, float distance_1) {
	float t_1;
	float t_2;
	float t_3;
	float t_4;
	Distances_four(d_1, column_1, row_1, t_1, t_2, t_3, t_4);
	float a_1 = t_1;
	float b_1 = t_2;
	float c_1 = t_3;
	float e_1 = t_4;
	return (max((distance_1 - b_1), 0.0) + max((distance_1 - c_1), 0.0)) + Mix(max((distance_1 - a_1), 0.0), max((distance_1 - e_1), 0.0), fx_1);
}

float Distances_Path(Distances d_1, vec3 p_1, vec3 normal_1, float footprint_1) {
	int t_1;
	int t_2;
	float t_3;
	float t_4;
	float t_5;
	Distances_block(d_1, p_1, normal_1, (-2.0), footprint_1, t_1, t_2, t_3, t_4, t_5);
	int column_1 = t_1;
	int row_1 = t_2;
	float fx_1 = t_3;
	float fy_1 = t_4;
	float distance_1 = t_5;
	float inner_1 = Distances_pathRow(d_1, column_1, (row_1 + 1), fx_1, distance_1) + Distances_pathRow(d_1, column_1, (row_1 + 2), fx_1, distance_1);
	return (inner_1 + Mix(Distances_pathRow(d_1, column_1, row_1, fx_1, distance_1), Distances_pathRow(d_1, column_1, (row_1 + 3), fx_1, distance_1), fy_1)) * 0.11111111;
}

void Camera_Ray(Camera c_1, float x_1, float y_1, out vec3 origin_1, out vec3 direction_1) {
	origin_1 = vec3(0.0);
	direction_1 = vec3(0.0);
	vec3 across_1 = ((c_1.Right * (x_1 - c_1.CentreX)) + c_1.Down * (y_1 - c_1.CentreY));
	vec3 t_1 = (c_1.Eye + across_1 * c_1.Pixel);
	vec3 t_2 = (c_1.Forward + across_1 * c_1.Spread);
	origin_1 = t_1;
	direction_1 = t_2;
	return;
}

struct Probed {
	float Distance;
	vec3 Position;
	vec3 Normal;
	vec3 Local;
};

Probed Contact_Probe(Contact c_1, float x_1, float y_1, float distance_1, float left_1, float right_1, float up_1, float down_1) {
	Camera camera_1 = c_1.View.Camera;
	float inverse_1 = 1.0 / Camera_Footprint(camera_1, distance_1);
	float gx_1 = Clamp((slope_(left_1, distance_1, right_1) * inverse_1), (-100.0), 100.0);
	float gy_1 = Clamp((slope_(up_1, distance_1, down_1) * inverse_1), (-100.0), 100.0);
	vec3 n_1 = Vec_Unit(vec3(gx_1, gy_1, (-1.0) - (camera_1.Spread * ((gx_1 * (x_1 - camera_1.CentreX)) + (gy_1 * (y_1 - camera_1.CentreY))))));
	vec3 t_1;
	vec3 t_2;
	Camera_Ray(camera_1, x_1, y_1, t_1, t_2);
	vec3 origin_1 = t_1;
	vec3 ray_1 = t_2;
	return Probed(distance_1, (origin_1 + ray_1 * distance_1), (((camera_1.Right * n_1.x) + camera_1.Down * n_1.y) + camera_1.Forward * n_1.z), n_1);
}

Line Camera_ProjectLine(Camera c_1, vec3 a_1, vec3 b_1, float width_1, float thickness_1) {
	float da_1 = dot((a_1 - c_1.Eye), c_1.Forward);
	float db_1 = dot((b_1 - c_1.Eye), c_1.Forward);
	float near_1 = c_1.Near + (0.01 * abs(c_1.Near));
	vec3 crossing_1 = Vec_Mix(a_1, b_1, ((near_1 - da_1) / (db_1 - da_1)));
	if (da_1 < near_1) {
		a_1 = crossing_1;
	}
	if (db_1 < near_1) {
		b_1 = crossing_1;
	}
	float t_1;
	float t_2;
	float t_3;
	Camera_Project(c_1, a_1, t_1, t_2, t_3);
	float ax_1 = t_1;
	float ay_1 = t_2;
	float distanceA_1 = t_3;
	float t_4;
	float t_5;
	float t_6;
	Camera_Project(c_1, b_1, t_4, t_5, t_6);
	float bx_1 = t_4;
	float by_1 = t_5;
	float distanceB_1 = t_6;
	float middle_1 = 0.5 * (distanceA_1 + distanceB_1);
	if (width_1 == 0.0) {
		width_1 = thickness_1 / Camera_Footprint(c_1, middle_1);
	}
	float radius_1 = 0.5 * max(width_1, 1.0);
	float alpha_1 = min(width_1, 1.0);
	if ((!(max(da_1, db_1) > near_1))) {
		alpha_1 = 0.0;
	}
	float lift_1 = 2.0 + (1.5 * radius_1);
	float depthA_1 = Camera_Depth(c_1, max((distanceA_1 - (lift_1 * Camera_Footprint(c_1, distanceA_1))), c_1.Near));
	float depthB_1 = Camera_Depth(c_1, max((distanceB_1 - (lift_1 * Camera_Footprint(c_1, distanceB_1))), c_1.Near));
	return Line(ax_1, ay_1, depthA_1, bx_1 - ax_1, by_1 - ay_1, depthB_1 - depthA_1, radius_1, alpha_1, middle_1);
}

struct Sprite {
	float X;
	float Y;
	float Distance;
	float UX;
	float UY;
	float VX;
	float VY;
	float Alpha;
};

Sprite Camera_ProjectSprite(Camera c_1, vec3 centre_1, vec3 right_1, vec3 up_1) {
	float t_1;
	float t_2;
	float t_3;
	Camera_Project(c_1, centre_1, t_1, t_2, t_3);
	float x_1 = t_1;
	float y_1 = t_2;
	float distance_1 = t_3;
	float scale_1 = 1.0 / Camera_Footprint(c_1, distance_1);
	float leanX_1 = (x_1 - c_1.CentreX) * c_1.Spread;
	float leanY_1 = (y_1 - c_1.CentreY) * c_1.Spread;
	vec3 u_1 = (Camera_Local(c_1, right_1) * scale_1);
	vec3 v_1 = (Camera_Local(c_1, up_1) * (-scale_1));
	float ux_1 = u_1.x - (leanX_1 * u_1.z);
	float uy_1 = u_1.y - (leanY_1 * u_1.z);
	float vx_1 = v_1.x - (leanX_1 * v_1.z);
	float vy_1 = v_1.y - (leanY_1 * v_1.z);
	float area_1 = (ux_1 * vy_1) - (uy_1 * vx_1);
	float hand_1 = withSign_(1.0, area_1);
	float cos_1 = ux_1 + (hand_1 * vy_1);
	float sin_1 = uy_1 - (hand_1 * vx_1);
	float sum_1 = sqrt((((cos_1 * cos_1) + (sin_1 * sin_1)) + 1e-20));
	float narrow_1 = 0.5 * (sum_1 - sqrt(max(((sum_1 * sum_1) - (4.0 * abs(area_1))), 0.0)));
	float grow_1 = max((1.0 - narrow_1), 0.0) / sum_1;
	float t_4 = ux_1 + (grow_1 * cos_1);
	float t_5 = uy_1 + (grow_1 * sin_1);
	float t_6 = vx_1 - ((hand_1 * grow_1) * sin_1);
	float t_7 = vy_1 + ((hand_1 * grow_1) * cos_1);
	ux_1 = t_4;
	uy_1 = t_5;
	vx_1 = t_6;
	vy_1 = t_7;
	float alpha_1 = abs(area_1) / max(abs(((ux_1 * vy_1) - (uy_1 * vx_1))), 1.0);
	return Sprite(x_1, y_1, distance_1, ux_1, uy_1, vx_1, vy_1, alpha_1);
}

void Environment_Mirrored(Environment e_1, Surface s_1, out float x_1, out float y_1) {
	x_1 = 0.0;
	y_1 = 0.0;
	float lean_1 = s_1.Roughness * s_1.Roughness;
	vec3 d_1 = Environment_turned(e_1, ((s_1.Normal * (((2.0 - (2.0 * lean_1)) * max(dot(s_1.Normal, s_1.View), 0.0)) + lean_1)) + s_1.View * (lean_1 - 1.0)));
	float scale_1 = 1.0 / (((abs(d_1.x) + abs(d_1.y)) + abs(d_1.z)) + 1e-12);
	float u_1 = d_1.x * scale_1;
	float v_1 = d_1.z * scale_1;
	if (d_1.y < 0.0) {
		float t_1 = withSign_((1.0 - abs(v_1)), u_1);
		float t_2 = withSign_((1.0 - abs(u_1)), v_1);
		u_1 = t_1;
		v_1 = t_2;
	}
	float half_1 = 0.5 * (e_1.Side - 1.001);
	float t_3 = Clamp((half_1 + (half_1 * u_1)), 0.0, (2.0 * half_1));
	float t_4 = Clamp((half_1 + (half_1 * v_1)), 0.0, (2.0 * half_1));
	x_1 = t_3;
	y_1 = t_4;
	return;
}

vec3 Environment_radiance(Environment e_1, float x_1, float y_1, float level_1);

vec3 Environment_Blurred(Environment e_1, float x_1, float y_1, float roughness_1) {
	return Environment_radiance(e_1, x_1, y_1, (Saturate(roughness_1) * (e_1.TopLevel - 0.001)));
}

void splitSum_(float roughness_1, float nv_1, out float scale_1, out float bias_1) {
	scale_1 = 0.0;
	bias_1 = 0.0;
	float smooth_1 = 1.0 - roughness_1;
	float edge_1 = ((min((smooth_1 * smooth_1), square_(square_(square_((1.0 - (0.73 * nv_1)))))) * smooth_1) + 0.0425) - (0.0275 * roughness_1);
	float t_1 = (1.04 - (0.572 * roughness_1)) - (1.04 * edge_1);
	float t_2 = ((1.04 * edge_1) + (0.022 * roughness_1)) - 0.04;
	scale_1 = t_1;
	bias_1 = t_2;
	return;
}

vec3 Environment_Lit(Environment e_1, Surface s_1, vec3 radiance_1, float open_1) {
	float t_1;
	float t_2;
	splitSum_(s_1.Roughness, Saturate(dot(s_1.Normal, s_1.View)), t_1, t_2);
	float scale_1 = t_1;
	float bias_1 = t_2;
	float gloss_1 = (0.04 * scale_1) + bias_1;
	vec3 specular_1 = (vec3((bias_1 + (((1.0 - s_1.Metallic) * 0.04) * scale_1))) + s_1.Colour * (s_1.Metallic * scale_1));
	vec3 bounce_1 = (vec3(1.0) + s_1.Colour * (0.9 - (0.9 * open_1)));
	vec3 matt_1 = (Environment_Diffuse(e_1, s_1.Normal) * (s_1.Colour * bounce_1));
	return ((((radiance_1 * e_1.Strength) * specular_1) + matt_1 * ((1.0 - s_1.Metallic) * (1.0 - gloss_1))) * open_1);
}

vec3 Environment_Reflected(Environment e_1, Surface s_1, float open_1) {
	float t_1;
	float t_2;
	Environment_Mirrored(e_1, s_1, t_1, t_2);
	float x_1 = t_1;
	float y_1 = t_2;
	return Environment_Lit(e_1, s_1, Environment_Blurred(e_1, x_1, y_1, s_1.Roughness), open_1);
}

float smith_(float nl_1, float nv_1, float alpha2_1) {
	return (nv_1 * roughRoot_((alpha2_1 + (((1.0 - alpha2_1) * nl_1) * nl_1)))) + ((nl_1 * roughRoot_((alpha2_1 + (((1.0 - alpha2_1) * nv_1) * nv_1)))) + 1e-06);
}

float schlick_(float cosine_1) {
	float k_1 = 1.0 - cosine_1;
	return ((k_1 * k_1) * (k_1 * k_1)) * k_1;
}

vec3 Reflected(Surface s_1, vec3 toLight_1, float widening_1) {
	float roughness_1 = max(s_1.Roughness, 0.03);
	float alpha2_1 = min((((roughness_1 * roughness_1) * (roughness_1 * roughness_1)) + widening_1), 1.0);
	float nl_1 = max(dot(s_1.Normal, toLight_1), 0.0);
	vec3 half_1 = (s_1.View + toLight_1);
	float half2_1 = dot(half_1, half_1) + 1e-12;
	float inverse_1 = inversesqrt(half2_1);
	vec3 off_1 = cross(s_1.Normal, half_1);
	float lobe_1 = (0.5 * alpha2_1) * (1.0 / (square_((alpha2_1 + (dot(off_1, off_1) * ((inverse_1 * inverse_1) * (1.0 - alpha2_1))))) * smith_(nl_1, abs(dot(s_1.Normal, s_1.View)), alpha2_1)));
	float grazing_1 = schlick_(((0.5 * half2_1) * inverse_1));
	float fresnel_1 = (0.04 * (1.0 - s_1.Metallic)) + ((0.96 * (1.0 - s_1.Metallic)) * grazing_1);
	float tinted_1 = ((1.0 - s_1.Metallic) - fresnel_1) + ((s_1.Metallic - (s_1.Metallic * grazing_1)) * lobe_1);
	float white_1 = (fresnel_1 + (s_1.Metallic * grazing_1)) * lobe_1;
	nl_1 *= 0.31830987;
	return (vec3((white_1 * nl_1)) + s_1.Colour * (tinted_1 * nl_1));
}

float turns_(float y_1, float x_1) {
	float ax_1 = abs(x_1);
	float ay_1 = abs(y_1);
	float t_1 = min(ax_1, ay_1) / max(max(ax_1, ay_1), 1e-30);
	float s_1 = t_1 * t_1;
	float angle_1 = t_1 * (0.15903 + (s_1 * ((-0.05112) + (s_1 * (0.02328 - (s_1 * 0.0062))))));
	if (ay_1 > ax_1) {
		angle_1 = 0.25 - angle_1;
	}
	if (x_1 < 0.0) {
		angle_1 = 0.5 - angle_1;
	}
	return withSign_(angle_1, y_1);
}

Coordinates SphereUV(vec3 normal_1, float turn_1) {
	float across_1 = sqrt(((normal_1.x * normal_1.x) + (normal_1.z * normal_1.z)));
	return Coordinates(0.5 + turns_(normal_1.x, normal_1.z), 2.0 * turns_(across_1, normal_1.y), turn_1 * 0.15915494, 0.0, 0.0, turn_1 * 0.31830987);
}

float SpriteCover(float u_1, float v_1, float pixelsU_1, float pixelsV_1) {
	return Saturate((((1.0 - abs(u_1)) * pixelsU_1) + 0.5)) * Saturate((((1.0 - abs(v_1)) * pixelsV_1) + 0.5));
}

void Camera_Tangents(Camera c_1, vec3 normal_1, vec3 view_1, Coordinates uv_1, out vec3 tangent_1, out vec3 bitangent_1) {
	tangent_1 = vec3(0.0);
	bitangent_1 = vec3(0.0);
	float nv_1 = max(dot(normal_1, view_1), 0.01);
	vec3 along_1 = ((c_1.Right * nv_1) + view_1 * (-dot(normal_1, c_1.Right)));
	vec3 down_1 = ((c_1.Down * nv_1) + view_1 * (-dot(normal_1, c_1.Down)));
	float hand_1 = withSign_(1.0, ((uv_1.UX * uv_1.VY) - (uv_1.UY * uv_1.VX)));
	vec3 t_1 = Vec_Unit(((along_1 * (uv_1.VY * hand_1)) + down_1 * ((-uv_1.VX) * hand_1)));
	vec3 t_2 = Vec_Unit(((along_1 * (uv_1.UY * hand_1)) + down_1 * ((-uv_1.UX) * hand_1)));
	tangent_1 = t_1;
	bitangent_1 = t_2;
	return;
}

Coordinates Coordinates_Transformed(Coordinates c_1, float[6] t_1) {
	return Coordinates(((t_1[0] * c_1.U) + (t_1[1] * c_1.V)) + t_1[2], ((t_1[3] * c_1.U) + (t_1[4] * c_1.V)) + t_1[5], (t_1[0] * c_1.UX) + (t_1[1] * c_1.VX), (t_1[3] * c_1.UX) + (t_1[4] * c_1.VX), (t_1[0] * c_1.UY) + (t_1[1] * c_1.VY), (t_1[3] * c_1.UY) + (t_1[4] * c_1.VY));
}

float Smooth(float x_1) {
	x_1 = Saturate(x_1);
	return (x_1 * x_1) * (3.0 - (2.0 * x_1));
}

struct Material {
	vec3 Colour;
	float Alpha;
	float Metallic;
	float Roughness;
	vec3 Emissive;
	float NormalScale;
	float Occlusion;
	float Cutoff;
	float Translucency;
	vec3 Absorption;
	float Sparkle;
};

vec3 Transmitted(Material m_1, Surface s_1, vec3 toLight_1, float path_1) {
	float forwards_1 = 0.5 - (0.5 * dot(s_1.View, toLight_1));
	forwards_1 *= forwards_1;
	float behind_1 = Smooth((0.6 - (0.8 * dot(s_1.Normal, toLight_1))));
	vec3 loss_1 = (m_1.Absorption * ((-1.442695) * path_1));
	vec3 left_1 = vec3(exp2(clamp(loss_1.x, -126.0, 126.0)), exp2(clamp(loss_1.y, -126.0, 126.0)), exp2(clamp(loss_1.z, -126.0, 126.0)));
	return (left_1 * (((m_1.Translucency * Mix(behind_1, 1.0, (forwards_1 * forwards_1))) * (0.1 + (0.9 * forwards_1))) * 0.31830987));
}

void Turned(float x_1, float y_1, float z_1, float w_1, out vec3 right_1, out vec3 up_1) {
	right_1 = vec3(0.0);
	up_1 = vec3(0.0);
	right_1 = vec3(1.0 - (2.0 * ((y_1 * y_1) + (z_1 * z_1))), 2.0 * ((x_1 * y_1) + (w_1 * z_1)), 2.0 * ((x_1 * z_1) - (w_1 * y_1)));
	up_1 = vec3(2.0 * ((x_1 * y_1) - (w_1 * z_1)), 1.0 - (2.0 * ((x_1 * x_1) + (z_1 * z_1))), 2.0 * ((y_1 * z_1) + (w_1 * x_1)));
	vec3 t_1 = right_1;
	vec3 t_2 = up_1;
	right_1 = t_1;
	up_1 = t_2;
	return;
}

float Ground_open(Ground g_1, float x_1, float y_1);

struct Look {
	float X;
	float Y;
	float Length2;
	float Fading;
	float Weight;
};

Look Contact_tap(Contact c_1, int n_1);

float Contact_beside(Contact c_1, int column_1, int row_1, int dx_1, int dy_1);

float Contact_open(Contact c_1, int column_1, int row_1, float distance_1, vec3 normal_1) {
	Camera camera_1 = c_1.View.Camera;
	float scale_1 = 1.0 / Camera_Footprint(camera_1, distance_1);
	float along_1 = normal_1.z + (camera_1.Spread * ((normal_1.x * ((float(column_1) + 0.5) - camera_1.CentreX)) + (normal_1.y * ((float(row_1) + 0.5) - camera_1.CentreY))));
	float hidden_1 = 0.0;
	int first_1 = (row_1 & 3) * 24;
	for (int i_1 = int(0); i_1 < 6; i_1++) {
		int direction_1 = i_1;
		float horizon_1 = 0.0;
		for (int i_2 = int(0); i_2 < 4; i_2++) {
			int step_1 = i_2;
			Look tap_1 = Contact_tap(c_1, ((first_1 + (direction_1 * 4)) + step_1));
			float further_1 = min(((Contact_beside(c_1, column_1, row_1, int(tap_1.X), int(tap_1.Y)) - distance_1) * scale_1), 1e+09);
			float sine_1 = (((further_1 * along_1) + (normal_1.x * tap_1.X)) + (normal_1.y * tap_1.Y)) * inversesqrt(((further_1 * further_1) + tap_1.Length2));
			float weight_1 = Clamp((1.6 + (further_1 * tap_1.Fading)), 0.0, tap_1.Weight);
			horizon_1 = max(horizon_1, ((sine_1 - 0.12) * weight_1));
		}
		hidden_1 += horizon_1;
	}
	return max((1.0 - (hidden_1 * 0.26666668)), 0.15);
}

Shade Contact_Unshadowed(Contact c_1, Probed p_1, int column_1, int row_1) {
	Shade s_1 = Shade(p_1.Distance, 1.0, 0.0, 1.0);
	float footprint_1 = Camera_Footprint(c_1.View.Camera, p_1.Distance);
	float sky_1 = 1.0;
	float strength_1 = 1.0;
	if (c_1.Ground.Present) {
		vec3 offset_1 = (p_1.Position - c_1.Ground.Corner);
		if (abs(offset_1.y) < min((0.1 * footprint_1), c_1.Ground.Clearance)) {
			sky_1 = Ground_open(c_1.Ground, Clamp((offset_1.x * c_1.Ground.PerCell), 0.0, 126.999), Clamp((offset_1.z * c_1.Ground.PerCell), 0.0, 126.999));
			float t_1 = Saturate(((0.9 - sky_1) * 8.0));
			strength_1 = t_1;
			s_1.Facing = 3.0;
		}
	}
	if ((strength_1 > 0.0)) {
		s_1.Open = Mix(1.0, Contact_open(c_1, column_1, row_1, p_1.Distance, p_1.Local), strength_1);
	}
	s_1.Lit = 0.4 + (0.6 * s_1.Open);
	s_1.Open = min(s_1.Open, sky_1);
	return s_1;
}

struct Receiver {
	float X;
	float Y;
	float Distance;
	float SlopeX;
	float SlopeY;
	float Magnified;
};

Receiver Distances_Receive(Distances d_1, vec3 p_1, vec3 normal_1, float footprint_1) {
	float t_1;
	float t_2;
	float t_3;
	Camera_Project(d_1.Camera, (p_1 + normal_1 * max((0.8 * d_1.Camera.Pixel), (0.25 * footprint_1))), t_1, t_2, t_3);
	float x_1 = t_1;
	float y_1 = t_2;
	float distance_1 = t_3;
	vec3 n_1 = Camera_Local(d_1.Camera, normal_1);
	float slope_1 = d_1.Camera.Pixel * (1.0 / max((-n_1.z), 0.15));
	return Receiver(x_1, y_1, distance_1, n_1.x * slope_1, n_1.y * slope_1, max((d_1.Camera.Pixel * (1.0 / footprint_1)), 1.0));
}

float Distances_At(Distances d_1, float x_1, float y_1);

struct Penumbra {
	float Tangent;
	float PerTexel;
};

void Penumbra_cell(Penumbra p_1, float x_1, float y_1, out float outline_1, out float free_1);

void Distances_Edge(Distances d_1, Penumbra pen_1, Receiver r_1, float caster_1, out float lit_1, out float radius_1) {
	lit_1 = 0.0;
	radius_1 = 0.0;
	float t_1;
	float t_2;
	Penumbra_cell(pen_1, Clamp(((r_1.X * pen_1.PerTexel) + 31.5), 0.0, 158.999), Clamp(((r_1.Y * pen_1.PerTexel) + 31.5), 0.0, 158.999), t_1, t_2);
	float outline_1 = t_1;
	float free_1 = t_2;
	float gap_1 = r_1.Distance - outline_1;
	if (caster_1 < r_1.Distance) {
		gap_1 = min(gap_1, (1.5 * (r_1.Distance - caster_1)));
	}
	radius_1 = Clamp((gap_1 * (pen_1.Tangent / d_1.Camera.Pixel)), 1.5, (32.0 / pen_1.PerTexel));
	if (radius_1 <= free_1) {
		radius_1 = 0.0;
	}
	float t_3 = passes_(caster_1, r_1.Distance, 1.0);
	float t_4 = radius_1;
	lit_1 = t_3;
	radius_1 = t_4;
	return;
}

float Phase(int column_1, int row_1) {
	return float((((column_1 ^ row_1) & 1) << 1) | (row_1 & 1));
}

float Distances_Filtered(Distances d_1, Receiver r_1, float radius_1, float phase_1) {
	float cos_1 = abs((phase_1 - 2.0)) - 1.0;
	float sin_1 = 1.0 - abs((phase_1 - 1.0));
	float taps_1 = 4.0 * floor(Clamp(((0.1 * square_((radius_1 * r_1.Magnified))) + 0.7), 1.0, 5.0));
	float sum_1 = 0.0;
	float area_1 = (radius_1 * radius_1) / taps_1;
	float tap_1 = 0.0;
	for (; (tap_1 < taps_1); tap_1++) {
		float out_1 = roughRoot_(((tap_1 + ((phase_1 + 0.5) * 0.25)) * area_1));
		float dx_1 = out_1 * cos_1;
		float dy_1 = out_1 * sin_1;
		float threshold_1 = (r_1.Distance + min(((r_1.SlopeX * dx_1) + (r_1.SlopeY * dy_1)), 0.0)) - ((0.4 * out_1) * d_1.Camera.Pixel);
		sum_1 += passes_(Distances_At(d_1, (r_1.X + dx_1), (r_1.Y + dy_1)), threshold_1, Saturate((taps_1 - tap_1)));
		float t_1 = (cos_1 * (-0.7373689)) - (sin_1 * 0.6754903);
		float t_2 = (cos_1 * 0.6754903) + (sin_1 * (-0.7373689));
		cos_1 = t_1;
		sin_1 = t_2;
	}
	return sum_1 / taps_1;
}

float Facing(Shade s_1, Probed p_1, Distances key_1) {
	if (s_1.Facing == 3.0) {
		return 3.0;
	}
	return 0.02 + Saturate(((-5.0) * dot(p_1.Normal, key_1.Camera.Forward)));
}

Shade Contact_Unblurred(Contact c_1, Probed p_1, int column_1, int row_1, bool keyed_1, Distances key_1, Penumbra penumbra_1) {
	Shade s_1 = Contact_Unshadowed(c_1, p_1, column_1, row_1);
	if (keyed_1) {
		Receiver r_2 = Distances_Receive(key_1, p_1.Position, p_1.Normal, Camera_Footprint(c_1.View.Camera, p_1.Distance));
		float t_1;
		float t_2;
		Distances_Edge(key_1, penumbra_1, r_2, Distances_At(key_1, r_2.X, r_2.Y), t_1, t_2);
		float lit_1 = t_1;
		float radius_1 = t_2;
		if (radius_1 > 0.0) {
			lit_1 = Distances_Filtered(key_1, r_2, radius_1, Phase(column_1, row_1));
		}
		float t_3 = s_1.Lit * lit_1;
		float t_4 = Facing(s_1, p_1, key_1);
		s_1.Lit = t_3;
		s_1.Facing = t_4;
	}
	return s_1;
}
