using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Fpssim.Interop;

namespace Fpssim {
  /// <summary>A position in metres, or a direction. In fpssim's own axes, Z is up.</summary>
  [StructLayout(LayoutKind.Sequential)]
  public readonly struct Point : IEquatable<Point> {
    public Point(double x, double y, double z) => (X, Y, Z) = (x, y, z);

    public double X { get; }
    public double Y { get; }
    public double Z { get; }

    public static implicit operator Point(Vector3 v) => new(v.X, v.Y, v.Z);
    public static explicit operator Vector3(Point p) => new((float)p.X, (float)p.Y, (float)p.Z);
    public static Point operator +(Point a, Point b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
    public static Point operator -(Point a, Point b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
    public static bool operator ==(Point a, Point b) => a.Equals(b);
    public static bool operator !=(Point a, Point b) => !a.Equals(b);

    /// <summary>This, along an engine's axes.</summary>
    public unsafe Point ToHost(Axes axes) {
      Point self = this;
      return Api.fps_vector_to_host((uint)axes, &self);
    }

    /// <summary>This, which is along an engine's axes, along fpssim's.</summary>
    public unsafe Point FromHost(Axes axes) {
      Point self = this;
      return Api.fps_vector_from_host((uint)axes, &self);
    }

    public bool Equals(Point other) => X.Equals(other.X) && Y.Equals(other.Y) && Z.Equals(other.Z);
    public override bool Equals(object? obj) => obj is Point other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(X, Y, Z);
    public override string ToString() =>
        FormattableString.Invariant($"({X:0.###}, {Y:0.###}, {Z:0.###})");
  }
}
