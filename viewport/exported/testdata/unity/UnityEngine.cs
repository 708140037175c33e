// Stands in for Unity's scripting API: the names that Patina's component uses, with the signatures that they have there.
using System;

namespace UnityEngine
{
	public struct Vector4 { public Vector4(float x, float y, float z, float w) { } }

	public struct Matrix4x4
	{
		public Vector4 GetRow(int index) { return new Vector4(); }
		public static Matrix4x4 operator *(Matrix4x4 left, Matrix4x4 right) { return left; }
	}

	public class Component
	{
		public Transform transform { get { return null; } }
		public T[] GetComponentsInChildren<T>(bool includeInactive) { return null; }
	}

	public class MonoBehaviour : Component { }

	public class Transform : Component
	{
		public Matrix4x4 worldToLocalMatrix { get; set; }
		public Matrix4x4 localToWorldMatrix { get; set; }
	}

	public class Renderer : Component
	{
		public void GetPropertyBlock(MaterialPropertyBlock properties) { }
		public void SetPropertyBlock(MaterialPropertyBlock properties) { }
	}

	public class MaterialPropertyBlock
	{
		public void SetVector(string name, Vector4 value) { }
		public void SetFloat(string name, float value) { }
	}

	public class ExecuteAlways : Attribute { }
	public class SerializeField : Attribute { }
	public class AddComponentMenu : Attribute { public AddComponentMenu(string menuName) { } }
	public class TooltipAttribute : Attribute { public TooltipAttribute(string tooltip) { } }
	public class RangeAttribute : Attribute { public RangeAttribute(float min, float max) { } }
}
