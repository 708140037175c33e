// URP's side of the shader: it hands the decayed surface to the pipeline's own lighting.
#include "Packages/com.unity.render-pipelines.universal/ShaderLibrary/Lighting.hlsl"

UNITY_INSTANCING_BUFFER_START(Patina)
	UNITY_DEFINE_INSTANCED_PROP(float4, _Condition)
	UNITY_DEFINE_INSTANCED_PROP(float4, _ToModelX)
	UNITY_DEFINE_INSTANCED_PROP(float4, _ToModelY)
	UNITY_DEFINE_INSTANCED_PROP(float4, _ToModelZ)
	UNITY_DEFINE_INSTANCED_PROP(float, _Seed)
UNITY_INSTANCING_BUFFER_END(Patina)

// URP sets these for the shadow pass.
float3 _LightDirection;
float3 _LightPosition;

struct Attributes
{
	float4 position : POSITION;
	float3 normal : NORMAL;
	float4 tangent : TANGENT;
	float2 uv0 : TEXCOORD0;
	float2 uv1 : TEXCOORD1;
	UNITY_VERTEX_INPUT_INSTANCE_ID
};

struct Varyings
{
	float4 positionCS : SV_POSITION;
	float4 uvs : TEXCOORD0;
	float3 position : TEXCOORD1;
	float3 normal : TEXCOORD2;
	float3 tangent : TEXCOORD3;
	float3 bitangent : TEXCOORD4;
	float3 modelPosition : TEXCOORD5;
	float3 modelNormal : TEXCOORD6;
	nointerpolation float4 condition : TEXCOORD7;
	nointerpolation float seed : TEXCOORD8;
	float fog : TEXCOORD9;
	UNITY_VERTEX_INPUT_INSTANCE_ID
	UNITY_VERTEX_OUTPUT_STEREO
};

Varyings Vertex(Attributes input)
{
	Varyings output = (Varyings)0;
	UNITY_SETUP_INSTANCE_ID(input);
	UNITY_TRANSFER_INSTANCE_ID(input, output);
	UNITY_INITIALIZE_VERTEX_OUTPUT_STEREO(output);
	VertexNormalInputs frame = GetVertexNormalInputs(input.normal, input.tangent);
	float3x4 toModel = float3x4(
		UNITY_ACCESS_INSTANCED_PROP(Patina, _ToModelX), UNITY_ACCESS_INSTANCED_PROP(Patina, _ToModelY),
		UNITY_ACCESS_INSTANCED_PROP(Patina, _ToModelZ));
	output.position = TransformObjectToWorld(input.position.xyz);
	output.positionCS = TransformWorldToHClip(output.position);
	output.uvs = float4(input.uv0, input.uv1);
	output.normal = frame.normalWS;
	output.tangent = frame.tangentWS;
	output.bitangent = frame.bitangentWS;
	output.modelPosition = mul(toModel, float4(input.position.xyz, 1.0));
	output.modelNormal = mul(toModel, float4(input.normal, 0.0));
	output.condition = UNITY_ACCESS_INSTANCED_PROP(Patina, _Condition);
	output.seed = UNITY_ACCESS_INSTANCED_PROP(Patina, _Seed);
	output.fog = ComputeFogFactor(output.positionCS.z);
	return output;
}

Varyings ShadowVertex(Attributes input)
{
	Varyings output = Vertex(input);
#if defined(_CASTING_PUNCTUAL_LIGHT_SHADOW)
	float3 toLight = normalize(_LightPosition - output.position);
#else
	float3 toLight = _LightDirection;
#endif
	output.positionCS = TransformWorldToHClip(ApplyShadowBias(output.position, output.normal, toLight));
#if UNITY_REVERSED_Z
	output.positionCS.z = min(output.positionCS.z, UNITY_NEAR_CLIP_VALUE);
#else
	output.positionCS.z = max(output.positionCS.z, UNITY_NEAR_CLIP_VALUE);
#endif
	return output;
}

void CutHoles(Varyings input)
{
#if PATINA_HOLES
	clip(patina_coverage_of(float2(input.uvs.z, 1.0 - input.uvs.w), float2(input.uvs.x, 1.0 - input.uvs.y)) - 0.5);
#endif
}

float4 Depth(Varyings input) : SV_Target
{
	CutHoles(input);
	return input.positionCS.z;
}

float4 Normals(Varyings input) : SV_Target
{
	CutHoles(input);
	return float4(normalize(input.normal), 0.0);
}

float4 Lit(Varyings input, FRONT_FACE_TYPE face : FRONT_FACE_SEMANTIC) : SV_Target
{
	UNITY_SETUP_INSTANCE_ID(input);
	UNITY_SETUP_STEREO_EYE_INDEX_POST_VERTEX(input);
	float3 view = GetWorldSpaceNormalizeViewDir(input.position);
	PatinaFragment f = PatinaFragmentOf(input.uvs.xy, input.uvs.zw, input.modelPosition, input.modelNormal,
		input.position, input.normal, input.tangent, input.bitangent, view, IS_FRONT_VFACE(face, 1.0, -1.0), input.condition, input.seed);
	PatinaShaded shaded = patina_shade_item(f);
#if PATINA_FIRE
	return float4(shaded.emission * shaded.alpha, 0.0);
#else
	CutHoles(input);
	PatinaStandard s = patina_standard_of(shaded, f.view);
	float solid = PATINA_GLASS ? s.cloudiness : 1.0;

	SurfaceData surface = (SurfaceData)0;
	surface.albedo = s.base_color * (1.0 - s.metallic) * solid;
	surface.specular = lerp(s.reflectance, s.base_color, s.metallic * solid);
	surface.smoothness = 1.0 - s.roughness;
	surface.occlusion = s.occlusion;
	surface.emission = shaded.emission;
	surface.alpha = 1.0;

	InputData place = (InputData)0;
	place.positionWS = input.position;
	place.normalWS = PatinaMirrored(shaded.normal);
	place.viewDirectionWS = view;
	place.shadowCoord = TransformWorldToShadowCoord(input.position);
	place.bakedGI = SampleSH(place.normalWS);
	place.normalizedScreenSpaceUV = GetNormalizedScreenSpaceUV(input.positionCS);
	place.shadowMask = 1.0;

	float opacity = PATINA_GLASS ? 1.0 - dot(s.transmission, 1.0 / 3.0) : 1.0;
	float3 color = UniversalFragmentPBR(place, surface).rgb;
	return float4(MixFog(color, InitializeInputDataFog(float4(input.position, 1.0), input.fog)), opacity);
#endif
}
