uniform sampler2D depths;
uniform vec2 near_far;

// The distance along the camera's axis.
float linear_depth(float stored) {
	return near_far.x * near_far.y / mix(near_far.y, near_far.x, stored);
}

float depth_at(ivec2 at) {
	return linear_depth(texelFetch(depths, clamp(at, ivec2(0), textureSize(depths, 0) - 1), 0).r);
}
