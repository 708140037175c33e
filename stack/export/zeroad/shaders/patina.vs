#version 120

#include "common/los_vertex.h"
#include "common/shadows_vertex.h"

uniform mat4 transform;
uniform mat4 instancingTransform;

// The game makes tangents for the first UV set only, so that is the object set, which forms needs them for.
attribute vec3 a_vertex;
attribute vec3 a_normal;
attribute vec2 a_uv0;
attribute vec2 a_uv1;
attribute vec4 a_tangent;

varying vec3 v_world;
varying vec3 v_normal;
varying vec4 v_tangent;
varying vec4 v_uvs;
varying vec3 v_model_position;
varying vec3 v_model_normal;
varying float v_seed;

uniform vec3 model_origin;
uniform float seed_by_place; // 1, or 0 for what moves, whose wear would otherwise crawl

void main() {
	vec4 world = instancingTransform * vec4(a_vertex, 1.0);
	mat3 turn = mat3(instancingTransform);
	v_world = world.xyz;
	v_normal = turn * a_normal;
	v_tangent = vec4(turn * a_tangent.xyz, a_tangent.w);
	v_uvs = vec4(a_uv1, a_uv0);

	// The game is left-handed.
	const vec3 unmirror = vec3(1.0, 1.0, -1.0);
	v_model_position = a_vertex * unmirror - model_origin;
	v_model_normal = a_normal * unmirror;
	// The game has no number for each item, so where it stands makes it differ from the others.
	v_seed = seed_by_place * floor(mod(dot(instancingTransform[3].xz, vec2(0.731, 1.193)), 251.0));

	gl_Position = transform * world;
	calculatePositionInShadowSpace(world);
	calculateLOSCoordinates(world.xz);
}
