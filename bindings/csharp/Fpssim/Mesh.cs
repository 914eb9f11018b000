using System;
using System.Buffers;
using System.Collections.Generic;

namespace Fpssim {
  /// <summary>A host's own triangles, for a level. They may be wound either way.</summary>
  public sealed class Mesh {
    private readonly float[] vertices;
    private readonly int[] indices;

    /// <summary>Copies three numbers a vertex, and three indices a triangle.</summary>
    public Mesh(ReadOnlySpan<float> vertices, ReadOnlySpan<int> indices, Axes axes) {
      RequireTriples(vertices.Length, nameof(vertices));
      RequireTriples(indices.Length, nameof(indices));
      (this.vertices, this.indices, Axes) = (vertices.ToArray(), indices.ToArray(), axes);
    }

    public Axes Axes { get; }

    /// <summary>Metres in one unit.</summary>
    public float Scale { get; set; } = 1;

    public uint Layers { get; set; } = 1;

    /// <summary>It blocks bodies, but neither shots nor sight.</summary>
    public bool Clip { get; set; }

    /// <summary>The result is valid until the caller disposes of <c>pins</c>.</summary>
    internal unsafe Interop.Mesh Pin(List<MemoryHandle> pins) {
      pins.Add(vertices.AsMemory().Pin());
      pins.Add(indices.AsMemory().Pin());
      return new Interop.Mesh {
        Vertices = (float*)pins[^2].Pointer,
        Indices = (uint*)pins[^1].Pointer,
        VertexCount = (nuint)(vertices.Length / 3),
        TriangleCount = (nuint)(indices.Length / 3),
        Scale = Scale,
        Axes = Axes,
        Layers = Layers,
        Clip = Clip,
      };
    }

    private static void RequireTriples(int length, string name) {
      if (length == 0 || length % 3 != 0)
        throw new InputException($"{name} has {length} items; expected a positive multiple of 3");
    }
  }
}
