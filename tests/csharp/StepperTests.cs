using System;
using System.Linq;
using static Fpssim.Tests.Support;

namespace Fpssim.Tests {
  internal static class StepperTests {
    public static void ARuleRunsOnEveryTickAtAnyFrameRate() {
      Equal(1, new[] { 20, 60, 144 }.Select(rate => {
        using World world = NewWorld();
        using var stepper = new Stepper(world, afterTick: self => {
          if (self.Tick == 30) GC.Collect();
          self.Damage(1, 1);
        });
        for (int frame = 0; frame < rate; ++frame)
          stepper.Advance(1.0 / rate, new Input { Right = 1 });
        Equal((60u, 40f), (world.Tick, world.Actor(1).Health));
        return world.Hash();
      }).Distinct().Count());
    }

    public static void ItDrawsBetweenTicksInTheHostsAxes() {
      using World world = NewWorld();
      using var stepper = new Stepper(world, maxTicks: 100);
      var walk = new Input { Forward = 1 };
      stepper.Advance(0.5, walk);
      double before = world.Actor(1).Position.X;
      Near(0.5, stepper.Advance(1.5 / 60, walk).Fraction);
      Actor drawn = stepper.Actors.All()[0];
      Near((before + world.Actor(1).Position.X) / 2, drawn.Position.X);
      Transform camera = world.Transform(drawn, Part.Camera, Axes.YUpLeft);
      Near(drawn.Eye.Z, camera.Position.Y);
      // A quarter turn about Y takes Unity's +Z to +X.
      Near(0.5, camera.Rotation.Y * camera.Rotation.W);
      Equal(2, stepper.Objects.Length);
    }

    public static void TheFirstExceptionComesOutOnceTheFrameIsOver() {
      using World world = NewWorld();
      int calls = 0;
      using var stepper = new Stepper(world, afterTick: self => {
        if (++calls is 2 or 3) throw new FormatException($"tick {self.Tick}");
      });
      Throws<FormatException>("tick 2", () => stepper.Advance(0.1));
      Equal((6, 6u), (calls, world.Tick));
      Equal(6u, stepper.Advance(0.1).Ticks);
    }

    public static void ARuleMayStepAnotherWorldButNotItsOwn() {
      using World world = NewWorld(), other = NewWorld();
      using var inner = new Stepper(other, afterTick: self => self.Damage(1, 2));
      using var outer = new Stepper(world, afterTick: self => {
        inner.Advance(1.0 / 60);
        Throws<InvalidOperationException>("World", () => self.Step());
        Throws<InvalidOperationException>("World", () => new Stepper(self).Advance(1));
        self.Damage(1, 1);
      });
      outer.Advance(0.1);
      world.Step();
      Equal((7u, 94f, 88f), (world.Tick, world.Actor(1).Health, other.Actor(1).Health));
    }
  }
}
