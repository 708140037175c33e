// Unreal's side of the shader. Like all the rest, it becomes the code of a Custom node.

// What import_unreal.py wires to the node, in Unreal's axes and centimetres.
struct Geometry {
	vec3 uv0; // the model has the object UVs first, since Unreal makes tangents for the first set
	vec3 uv1;
	vec3 local_position;
	vec3 local_normal;
	vec3 position;
	vec3 normal;
	vec3 tangent;
	vec3 bitangent;
	vec3 view;
	float side;
	// Custom primitive data starts at 0, so glow is given as dimming, and all zeros is peak.
	float wear;
	float grime;
	float dust;
	float dimming;
	float dead;
	float seed;
	float is_glass;
	float is_fire;
};

struct Outputs {
	vec3 base_color;
	float out_metallic;
	float out_specular;
	float out_roughness;
	vec3 out_emissive_color;
	float out_opacity;
	float out_opacity_mask;
	vec3 out_normal;
	float out_ambient_occlusion;
};

// Unreal has Z up, and is left-handed. This goes either way.
vec3 swapped(vec3 v) {
	return v.xzy;
}

Outputs material_of(Geometry g) {
	vec4 condition = vec4(g.wear, g.grime, g.dust, mix(1.0 - g.dimming, -1.0, step(0.5, g.dead)));
	// Unreal's bitangent points down the picture.
	Fragment f = Fragment(g.uv1.xy, g.uv0.xy, 0.01 * swapped(g.local_position), swapped(g.local_normal), 0.01 * swapped(g.position),
		g.side * normalize(swapped(g.normal)), swapped(g.tangent), -swapped(g.bitangent), swapped(g.view), g.side, condition, g.seed);
	Shaded shaded = shade_item(f);
	Standard s = standard_of(shaded, f.view);
	float solid = mix(1.0, s.cloudiness, g.is_glass) * (1.0 - g.is_fire);
	float glass_opacity = (1.0 - dot(s.transmission, vec3(1.0 / 3.0))) * step(0.5, shaded.alpha);
	return Outputs(s.base_color * solid, s.metallic * solid, (1.0 - g.is_fire) * s.reflectance / 0.08, s.roughness, shaded.emission,
		mix(shaded.alpha, glass_opacity, g.is_glass), shaded.alpha, swapped(shaded.normal), s.occlusion);
}
