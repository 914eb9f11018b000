using System;
using System.Linq;
using System.Reflection;
using static Fpssim.Tests.Support;

namespace Fpssim.Tests {
  internal static class LifetimeTests {
    public static void UseAfterDisposeThrows() {
      var scenario = Scenario.FromJson(Yard);
      var world = new World(scenario);
      var stepper = new Stepper(world);
      var batch = new Batch(scenario, 1, threads: 1);
      var task = new Task(scenario);
      var step = new Step(task);
      Snapshot snapshot = world.Snapshot();

      scenario.Dispose();
      scenario.Dispose();
      Throws<ObjectDisposedException>("Scenario", () => _ = new World(scenario));
      world.Scenario.Dispose();
      Equal("Höfchen", world.Scenario.Name);
      snapshot.Dispose();
      Throws<ObjectDisposedException>("Snapshot", () => world.Restore(snapshot));
      Throws<ObjectDisposedException>("Snapshot", () => batch.RestoreEach(new[] { snapshot }));
      task.Dispose();
      Throws<ObjectDisposedException>("Task", () => task.Step(batch, step));
      batch.Dispose();
      Throws<ObjectDisposedException>("Batch", () => batch.Step());

      ReadOnlySpan<Actor> actors = world.Actors;
      Interop.WorldHandle handle = world.Handle;
      world.Dispose();
      Equal(1000, actors.All()[1].Health);
      Throws<ObjectDisposedException>("World", () => world.Step());
      Throws<ObjectDisposedException>("World", () => _ = world.Scenario);
      Throws<ObjectDisposedException>("World", () => stepper.Advance(1));
      Throws<ObjectDisposedException>("", () => Interop.Native.fps_world_hash(handle));
    }

    // A recording's file is finished only when its world is destroyed.
    public static void DisposingInACallbackWaitsForTheCall() {
      World world = NewWorld();
      world.Record("disposed.fpsr");
      using var stepper = new Stepper(world, afterTick: self => self.Dispose());
      Equal(6u, stepper.Advance(0.1).Ticks);
      using var replay = Replay.Load("disposed.fpsr");
      Equal((6u, false), (replay.Ticks, replay.Info.CutShort));
    }

    public static void WhatNativeCodeCallsIsStaticAndMarkedForIl2Cpp() {
      const BindingFlags Hidden = BindingFlags.NonPublic | BindingFlags.Static;
      Type scope = typeof(World).Assembly.GetType("Fpssim.Interop.CallbackScope");
      MethodInfo[] methods = scope.GetFields(Hidden).Select(field => field.GetValue(null))
                                 .OfType<Delegate>().Select(each => each.Method).ToArray();
      Equal(2, methods.Length);
      foreach (MethodInfo method in methods) {
        True(method.IsStatic);
        Equal("MonoPInvokeCallbackAttribute", method.CustomAttributes.Single().AttributeType.Name);
      }
    }
  }
}
