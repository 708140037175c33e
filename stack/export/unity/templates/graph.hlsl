// This material's decay for a Custom Function node, called PatinaDecay, at single precision.
// The graph needs a Texture2D property with each of these references:
{{- range .Folder.Samplers}}
//   {{.Name}}_map
{{- end}}
#ifndef PATINA_GRAPH_INCLUDED
#define PATINA_GRAPH_INCLUDED
{{range .Program.Uniforms}}
static {{hlslType .}} {{.Name}} = {{hlslType .}}({{numbers (index $.Values .Name)}});
{{- end}}

#include "../Shaders/item_{{.Style}}.hlsl"

// ObjectPosition and ObjectNormal are in object space, and the other vectors in the world's.
void PatinaDecay_float(float2 UV0, float2 UV1, float3 ObjectPosition, float3 ObjectNormal,
	float3 Position, float3 Normal, float3 Tangent, float3 Bitangent, float3 View, float4 Condition, float Seed, float PlaneHeight,
	out float3 BaseColor, out float3 WorldNormal, out float Metallic, out float Smoothness, out float3 Emission, out float Occlusion,
	out float Alpha)
{
	plane_height = PlaneHeight;
	PatinaFragment f = PatinaFragmentOf(UV0, UV1, ObjectPosition, ObjectNormal, Position, Normal, Tangent, Bitangent, normalize(View), 1.0,
		Condition, Seed);
	PatinaShaded shaded = patina_shade_item(f);
	PatinaStandard s = patina_standard_of(shaded, f.view);
	BaseColor = s.base_color;
	WorldNormal = PatinaMirrored(shaded.normal);
	Metallic = s.metallic;
	Smoothness = 1.0 - s.roughness;
	Emission = shaded.emission;
	Occlusion = s.occlusion;
	Alpha = shaded.alpha;
}

#endif
