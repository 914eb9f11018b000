// Plays what minimal.c plays, and prints the world's hash. docs/csharp.md says how to build it.
using System;
using Fpssim;

internal static class Minimal {
  private static void Main() {
    using (var scenario = Scenario.Load("arena"))
    using (var world = new World(scenario)) {
      int shots = 0;
      for (int tick = 0; tick < 300; ++tick) {
        var input = new Input { Forward = 1, TurnLeft = 0.5f, Fire = tick % 20 == 0 };
        foreach (Event each in world.Step(input)) {
          if (each.Kind == EventKind.Shot && each.Actor == 1) ++shots;
        }
      }
      Point eye = world.Actor("hero").Eye.ToHost(Axes.YUpLeft);
      Console.WriteLine($"{shots} shots; in Unity, the camera is at {eye}");
      Console.WriteLine($"{world.Hash():x16}");
    }
  }
}
