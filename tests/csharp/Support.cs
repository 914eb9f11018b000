using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.InteropServices;

namespace Fpssim.Tests {
  internal static class Support {
    // The hero stands at the origin and faces a post 10 m away, with a wall behind that at x = 15.
    internal const string Yard = @"{
      ""name"": ""Höfchen"",
      ""level"": {""boxes"": [{""min"": [-20, -20, -1], ""max"": [20, 20, 0]},
                            {""min"": [15, -5, 0], ""max"": [16, 5, 4]}],
                ""spawns"": [{""position"": [3, 4, 0]}]},
      ""actors"": [
        {""name"": ""hero"", ""archetype"": ""player"", ""position"": [0, 0, 0],
         ""health"": {""max"": 100}},
        {""name"": ""post"", ""archetype"": ""robot"", ""position"": [10, 0, 0], ""brain"": null,
         ""health"": {""max"": 1000}}],
      ""props"": [{""name"": ""crate"", ""position"": [0, 8, 0]}],
      ""platforms"": [{""name"": ""lift"", ""min"": [-12, -12, 0], ""max"": [-10, -10, 0.2],
                     ""waypoints"": [[0, 0, 2]]}],
      ""variables"": {""world"": {""alarm"": 2, ""bell"": 3}, ""actor"": {""keys"": 0}},
      ""rules"": {""mode"": ""sandbox""},
      ""capacity"": {""user_bytes"": 4, ""actors"": 64}
    }";

    internal static World NewWorld() {
      using var scenario = Scenario.FromJson(Yard);
      return new World(scenario);
    }

    // As in examples/minimal.c.
    internal static Input Scripted(int tick) =>
        new() { Forward = 1, TurnLeft = 0.5f, Fire = tick % 20 == 0 };

    // Debian's Mono cannot index a ReadOnlySpan in a program that the .NET SDK has compiled.
    internal static Span<T> All<T>(this ReadOnlySpan<T> items) =>
        MemoryMarshal.CreateSpan(ref MemoryMarshal.GetReference(items), items.Length);

    internal static void True(bool condition) => Equal(true, condition);

    internal static void Equal<T>(T expected, T actual) {
      if (!EqualityComparer<T>.Default.Equals(expected, actual))
        throw new InvalidOperationException($"expected {expected}, got {actual}");
    }

    internal static void Items<T>(IEnumerable<T> actual, params T[] expected) {
      if (!actual.SequenceEqual(expected))
        Equal(string.Join(" ", expected), string.Join(" ", actual) + ".");
    }

    internal static void Near(double expected, double actual, double within = 1e-3) {
      if (!(Math.Abs(expected - actual) <= within)) Equal(expected, actual);
    }

    internal static void Throws<T>(string words, Action action) where T : Exception {
      try {
        action();
      } catch (T failure) {
        if (!failure.Message.Contains(words)) Equal(words, failure.Message);
        return;
      }
      Equal(typeof(T).Name, "no exception");
    }

    // The bytes that a second run allocates, once the first has grown the buffers.
    internal static long Garbage(Action action) {
      action();
      long before = GC.GetAllocatedBytesForCurrentThread();
      action();
      return GC.GetAllocatedBytesForCurrentThread() - before;
    }
  }
}
