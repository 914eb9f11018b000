using Fpssim.Interop;

namespace Fpssim {
  /// <summary>What the native library is, and what it holds.</summary>
  public static class Library {
    public static string Version => Api.fps_version()!;

    /// <inheritdoc cref="Native.fps_rules_revision"/>
    public static uint RulesRevision => Api.fps_rules_revision();

    /// <summary>The kernels that this machine can run, best first. All agree.</summary>
    public static string[] SimdTargets() => Text.All(i => Api.fps_simd_target(i));

    public static string[] BundledScenarios() => Text.All(i => Api.fps_bundled_scenario(i));
    public static string[] BundledPolicies() => Text.All(i => Api.fps_bundled_policy(i));

    /// <inheritdoc cref="Native.fps_class_name"/>
    public static string[] ClassNames() => Text.All(i => Api.fps_class_name(i));

    /// <inheritdoc cref="Native.fps_parameters"/>
    public static string Parameters() => Api.fps_parameters().TakeText();
  }
}
