using System;
using System.IO;
using Fpssim.Interop;

namespace Fpssim {
  /// <summary>A trained network on its own. To have one play, name it in a scenario.</summary>
  public sealed class Policy : Resource<PolicyHandle> {
    /// <inheritdoc cref="Native.fps_policy_create"/>
    public Policy(string json) : base(Api.fps_policy_create(json)) { }

    public PolicyInfo Info => Api.fps_policy_get_info(Handle);

    /// <summary>Takes a bundled name, or the path of a .fpsp file.</summary>
    public static Policy Load(string source) {
      int index = Array.IndexOf(Library.BundledPolicies(), source);
      return new Policy(index < 0 ? File.ReadAllText(source)
                                  : Api.fps_bundled_policy_text((nuint)index)!);
    }

    /// <summary>
    /// Each span has a row for each observation. A recurrent network's memories start as zeros, and
    /// are updated in place.
    /// </summary>
    public unsafe void Run(ReadOnlySpan<float> observations, Span<float> outputs,
                           Span<float> memories = default) {
      PolicyInfo info = Info;
      long rows = Math.Max(observations.Length / Math.Max(info.ObservationSize, 1), 1);
      Lists.Require(observations.Length, rows * info.ObservationSize, nameof(observations));
      Lists.Require(outputs.Length, rows * info.OutputSize, nameof(outputs));
      Lists.Require(memories.Length, rows * info.MemorySize, nameof(memories));
      fixed (float* observation = &Lists.FirstOrNull(observations))
      fixed (float* output = outputs, memory = memories)
        Api.fps_policy_run(Handle, (nuint)rows, observation, memory, output);
    }
  }
}
