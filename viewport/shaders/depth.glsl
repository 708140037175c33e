uniform sampler2D depths;
uniform vec2 near_far;

// The distance along the camera's axis.
float depth_at(ivec2 at) {
	float stored = texelFetch(depths, clamp(at, ivec2(0), textureSize(depths, 0) - 1), 0).r;
	return near_far.x * near_far.y / mix(near_far.y, near_far.x, stored);
}
