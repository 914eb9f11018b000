using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using Fpssim.Interop;

namespace Fpssim {
  /// <summary>One of a task's sensors, and where it lies in an observation.</summary>
  public sealed class Sensor {
    private readonly int size = 1;

    internal unsafe Sensor(TaskHandle task, uint index) {
      SensorInfo info = Api.fps_task_sensor(task, index);
      (Name, Kind) = (Text.Decode(info.Name)!, Text.Decode(info.Kind)!);
      (Offset, IsBytes) = ((int)info.Offset, info.IsBytes);
      Fields = Text.All(i => Api.fps_task_field_name(task, index, i));
      var shape = new List<int>();
      // Every sensor has a first dimension, even if it is empty.
      for (int i = 0; i < UintArray3.Length && (i == 0 || info.Shape[i] != 0); ++i) {
        shape.Add((int)info.Shape[i]);
        size *= shape[i];
      }
      Shape = shape;
    }

    public string Name { get; }
    public string Kind { get; }

    /// <summary>The last index changes fastest. A camera's is height, width and channels.</summary>
    public IReadOnlyList<int> Shape { get; }

    /// <summary>They lie along the last dimension, or the first for rays and images.</summary>
    public IReadOnlyList<string> Fields { get; }

    public int Offset { get; }

    /// <summary>True for a camera or a map.</summary>
    public bool IsBytes { get; }

    /// <summary>Its part of one agent's observation.</summary>
    public ReadOnlySpan<float> Values(ReadOnlySpan<float> observation) =>
        IsBytes ? throw new InputException($"the sensor {Name} gives Bytes, and not Values")
                : observation.Slice(Offset, size);

    /// <summary>Its picture in one agent's observation, with the top row first.</summary>
    public ReadOnlySpan<byte> Bytes(ReadOnlySpan<float> observation) =>
        IsBytes ? MemoryMarshal.AsBytes(observation[Offset..])[..size]
                : throw new InputException($"the sensor {Name} gives Values, and not Bytes");
  }
}
