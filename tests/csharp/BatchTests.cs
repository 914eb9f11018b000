using System;
using System.Linq;
using static Fpssim.Tests.Support;

namespace Fpssim.Tests {
  internal static class BatchTests {
    public static void EachWorldPlaysAsOneAloneWould() {
      using var yard = Scenario.FromJson(Yard);
      using var batch = new Batch(yard, 3, seed: 9, threads: 2);
      Input[] inputs = batch.MakeInputs();
      for (int i = 0; i < 3; ++i)
        inputs[i] = new Input { Forward = 1, TurnLeft = i, Fire = i == 1 };
      batch.Step(inputs, ticks: 10, control: new[] { true, true, false });
      Equal(1u, batch.Events.ToArray().First(each => each.Kind == EventKind.Shot).World);
      batch.StepRange(worker: 1, first: 1, count: 1, inputs, ticks: 5);
      Items(batch.Info.ToArray().Select(each => each.Tick), 10u, 15u, 10u);
      for (int i = 0; i < 3; ++i) {
        using var world = new World(yard, Batch.Seed(9, (uint)i));
        world.Step(inputs.AsSpan(i, i < 2 ? 1 : 0), ticks: batch.Info.All()[i].Tick);
        Equal(world.Hash(), batch.Hashes().All()[i]);
        Equal(world.Actor(1).Position, batch.Actors.All()[i * yard.ActorSlots].Position);
      }
    }

    public static void MasksChooseWorlds() {
      using var yard = Scenario.FromJson(Yard);
      using var batch = new Batch(yard, 2, threads: 1);
      batch.Run("alarm = 5", new[] { false, true });
      Items(batch.Variables().ToArray(), 2, 3, 5, 3);
      Equal(0, batch.Variables(Scope.Team).Length);
      using Snapshot alarmed = batch.Snapshot(1);
      batch.RestoreEach(new[] { alarmed, null });
      Items(batch.Evaluate("alarm").ToArray(), 5, 5);
      batch.Reset(new[] { false, true }, seeds: new ulong[] { 1, 44 });
      Items(batch.Evaluate("alarm").ToArray(), 5, 2);
      Equal(44ul, batch.World(1).Info.Seed);
    }

    public static void ASpanOfAnotherLengthIsRefused() {
      using var yard = Scenario.FromJson(Yard);
      using var batch = new Batch(yard, 2, threads: 1);
      Throws<InputException>("inputs has 1 items; expected 2", () => batch.Step(new Input[1]));
      Throws<InputException>("control", () => batch.StepRange(0, 0, 1, control: new bool[1]));
      Throws<InputException>("mask", () => batch.Run("alarm = 1", new bool[1]));
      Throws<InputException>("levels", () => batch.Reset(levels: new int[3]));
      Throws<InputException>("seeds", () => batch.Reseed(default));
      Throws<InputException>("snapshots", () => batch.RestoreEach(new Snapshot[1]));
      Throws<InputException>("scope", () => batch.Variables((Scope)3));
      Throws<InputException>("worlds", () => _ = new Batch(yard, -1));
    }
  }
}
