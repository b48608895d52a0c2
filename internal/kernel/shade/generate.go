package shade

//go:generate go -C ../_generate run ./glsl ../shade ../../../render/opengl/shaders/shade.glsl
