// Unity mirrors a model's X as it imports it. This goes either way.
float3 PatinaMirrored(float3 v)
{
	return float3(-v.x, v.y, v.z);
}

// Takes Unity's own axes and UVs. The model has the object UVs first, since Unity makes tangents for the first set.
PatinaFragment PatinaFragmentOf(float2 uv0, float2 uv1, float3 modelPosition, float3 modelNormal,
	float3 position, float3 normal, float3 tangent, float3 bitangent, float3 view, float side, float4 condition, float seed)
{
	return MakePatinaFragment(float2(uv1.x, 1.0 - uv1.y), float2(uv0.x, 1.0 - uv0.y), PatinaMirrored(modelPosition), PatinaMirrored(modelNormal),
		PatinaMirrored(position), PatinaMirrored(normalize(normal)) * side, PatinaMirrored(tangent), PatinaMirrored(bitangent),
		PatinaMirrored(view), side, condition, seed);
}
