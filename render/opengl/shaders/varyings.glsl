// What a surface's vertices hand to its fragments. Each comes only when it is needed,
// since a driver that draws on the CPU pays for each one in each triangle.

#if LOCATED
VARYING(smooth, vec3, offset) // from the eye
#endif
#if NORMALS && !FLAT && !SPHERES
VARYING(smooth, vec3, normal) // of any length
#endif
#if UVS && !SPHERES
VARYING(smooth, vec2, uv)
#endif
#if SECOND_UVS
VARYING(smooth, vec2, uv2)
#endif
#if COLOURED && !SPHERES
VARYING(smooth, vec4, colour)
#endif
#if TANGENTS
VARYING(smooth, vec4, tangent)
#endif
#if TINTED
VARYING(flat, vec4, tint)
#endif
#if SPHERES
VARYING(flat, vec4, ball) // its offset and radius
#endif
#if UVS && SPHERES
VARYING(flat, mat3, unturn) // from the world's axes to its own
#endif
