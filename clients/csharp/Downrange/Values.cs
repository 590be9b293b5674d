using static System.FormattableString;

namespace Downrange
{
    /// <summary>A point or direction, in the world's frame.</summary>
    public struct Vec3
    {
        public double X, Y, Z;

        public Vec3(double x, double y, double z) { X = x; Y = y; Z = z; }

        public override string ToString() => Invariant($"[{X}, {Y}, {Z}]");
    }

    /// <summary>A rotation, as a quaternion.</summary>
    public struct Quat
    {
        public double X, Y, Z, W;

        public Quat(double x, double y, double z, double w) { X = x; Y = y; Z = z; W = w; }

        public override string ToString() => Invariant($"[{X}, {Y}, {Z}, {W}]");
    }

    /// <summary>Degrees to the right, and up.</summary>
    public struct YawPitch
    {
        public double Yaw, Pitch;

        public YawPitch(double yaw, double pitch) { Yaw = yaw; Pitch = pitch; }

        public override string ToString() => Invariant($"[{Yaw}, {Pitch}]");
    }
}
