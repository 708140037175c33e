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
varying vec3 v_noise_position;
varying vec3 v_noise_normal;

uniform vec3 model_origin;
uniform float wear_scale; // the wear noise's repeats in one unit

void main() {
	vec4 world = instancingTransform * vec4(a_vertex, 1.0);
	mat3 turn = mat3(instancingTransform);
	v_world = world.xyz;
	v_normal = turn * a_normal;
	v_tangent = vec4(turn * a_tangent.xyz, a_tangent.w);
	v_uvs = vec4(a_uv1, a_uv0);

	// The game is left-handed. Where an item stands shifts its wear, so that no two are alike.
	const vec3 unmirror = vec3(1.0, 1.0, -1.0);
	vec3 shift = fract(dot(instancingTransform[3].xz, vec2(0.731, 1.193)) * vec3(0.8191725, 0.6710436, 0.5497005));
	v_noise_position = (a_vertex * unmirror - model_origin) * wear_scale + shift;
	v_noise_normal = a_normal * unmirror;

	gl_Position = transform * world;
	calculatePositionInShadowSpace(world);
	calculateLOSCoordinates(world.xz);
}
