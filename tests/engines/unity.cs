// Declarations of the little of Unity and its Animation Rigging that an export uses, to compile one against.

namespace UnityEngine
{
    public struct Vector2 { public Vector2(float x, float y) { } }

    public struct Vector3
    {
        public Vector3(float x, float y, float z) { }
        public static Vector3 operator +(Vector3 a, Vector3 b) { return a; }
        public static Vector3 operator -(Vector3 a, Vector3 b) { return a; }
    }

    public struct Quaternion
    {
        public Quaternion(float x, float y, float z, float w) { }
        public static Vector3 operator *(Quaternion rotation, Vector3 point) { return point; }
    }

    public class Object
    {
        public string name;
        public static implicit operator bool(Object exists) { return true; }
    }

    public class Component : Object
    {
        public Transform transform;
        public T GetComponent<T>() { return default(T); }
        public T GetComponentInParent<T>() { return default(T); }
        public T[] GetComponentsInChildren<T>() { return null; }
    }

    public class Transform : Component
    {
        public Vector3 position, localPosition;
        public Quaternion rotation;
        public Transform parent;
        public void SetParent(Transform to, bool worldPositionStays = true) { }
    }

    public class GameObject : Object
    {
        public GameObject(string name) { }
        public Transform transform;
        public T AddComponent<T>() where T : Component { return null; }
    }

    public class MonoBehaviour : Component { }
    public class Animator : Component { }
    public class Renderer : Component { }
}

namespace UnityEngine.Animations.Rigging
{
    public class RigBuilder : MonoBehaviour { public bool Build() { return true; } }

    public struct WeightedTransform { public WeightedTransform(Transform transform, float weight) { } }

    public struct WeightedTransformArray : System.Collections.IEnumerable
    {
        public void Add(WeightedTransform item) { }
        public System.Collections.IEnumerator GetEnumerator() { return null; }
    }

    public class RigConstraint<Data> : MonoBehaviour
    {
        public float weight;
        public Data data;
    }

    public struct TwoBoneIKConstraintData
    {
        public Transform root, mid, tip, target, hint;
        public float targetPositionWeight, targetRotationWeight, hintWeight;
    }

    public struct ChainIKConstraintData
    {
        public Transform root, tip, target;
        public float chainRotationWeight, tipRotationWeight, tolerance;
        public int maxIterations;
    }

    public struct MultiAimConstraintData
    {
        public enum Axis { X, X_NEG, Y, Y_NEG, Z, Z_NEG }
        public Transform constrainedObject;
        public WeightedTransformArray sourceObjects;
        public Axis aimAxis;
        public Vector2 limits;
        public bool constrainedXAxis, constrainedYAxis, constrainedZAxis;
    }

    public struct MultiRotationConstraintData
    {
        public Transform constrainedObject;
        public WeightedTransformArray sourceObjects;
        public bool constrainedXAxis, constrainedYAxis, constrainedZAxis;
    }

    public class TwoBoneIKConstraint : RigConstraint<TwoBoneIKConstraintData> { }
    public class ChainIKConstraint : RigConstraint<ChainIKConstraintData> { }
    public class MultiAimConstraint : RigConstraint<MultiAimConstraintData> { }
    public class MultiRotationConstraint : RigConstraint<MultiRotationConstraintData> { }
}
