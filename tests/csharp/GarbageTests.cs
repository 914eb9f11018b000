using System;
using static Fpssim.Tests.Support;

namespace Fpssim.Tests {
  internal static class GarbageTests {
    public static void TheMeasureSeesOneSmallObject() =>
        True(Garbage(() => GC.KeepAlive(new byte[1])) > 0);

    public static void SteppingAndReadingAWorld() {
      using var world = new World(Scenario.Load("arena"));
      var memory = new byte[world.Scenario.SnapshotBytes];
      int shots = 0, living = 0;
      Equal(0, Garbage(() => {
        world.Reset(seed: 0);
        for (int tick = 0; tick < 300; ++tick) {
          foreach (ref readonly Event each in world.Step(Scripted(tick)).All())
            shots += each.Kind == EventKind.Shot ? 1 : 0;
          foreach (ref readonly Actor each in world.Actors.All()) living += each.Alive ? 1 : 0;
          _ = world.Hud(1).Ammo + world.Projectiles.Length + world.Objects.Length + world.Tick;
          _ = world.Raycast(world.Actor("hero").Eye, new Point(1, 0, 0), ignore: 1);
          world.SnapshotInto(memory);
          world.RestoreFrom(memory);
        }
        _ = world.FindRoute(new Point(-17, 0, 0), new Point(17, 0, 1.8));
        world.Signal("gong");
      }));
      True(shots > 0 && living > 300);
    }

    public static void AFrameWithARule() {
      using World world = NewWorld();
      int events = 0;
      using var stepper = new Stepper(world, afterTick: self => events += self.Events.Length);
      Equal(0, Garbage(() => {
        for (int frame = 0; frame < 100; ++frame) {
          stepper.Advance(0.02, Scripted(frame));
          _ = stepper.Events;
          _ = world.Transform(stepper.Actors.All()[0], Part.Camera, Axes.YUpLeft);
        }
      }));
      True(events > 0);
    }

    public static void ATaskWithACameraOnABatch() {
      using var arena = Scenario.Load("arena");
      using var task = new Task(arena, TaskTests.Senses);
      using var batch = new Batch(arena, 2, threads: 1);
      var step = new Step(task, batch.Worlds);
      Sensor eyes = task.Sensor("eyes");
      Input[] inputs = batch.MakeInputs();
      Equal(0, Garbage(() => {
        for (int i = 0; i < 10; ++i) {
          task.Step(batch, step);
          batch.Step(inputs);
          _ = eyes.Bytes(step.Observation(1)).Length + batch.Actors.Length + batch.Events.Length;
        }
      }));
    }
  }
}
