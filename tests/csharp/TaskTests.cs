using System;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;
using static Fpssim.Tests.Support;

namespace Fpssim.Tests {
  internal static class TaskTests {
    internal const string Senses = @"{""sensors"": {
      ""rays"": {""kind"": ""rays""},
      ""eyes"": {""kind"": ""camera"", ""width"": 33, ""height"": 21}}}";

    // test_csharp.py compares these files with what Python sees.
    public static void SensorsCutUpAnObservation() {
      using var arena = Scenario.Load("arena");
      using var world = new World(arena);
      using var task = new Task(arena, Senses);
      var seen = new float[task.ObservationSize];
      task.Observe(world, 1, seen);
      Sensor eyes = task.Sensor("eyes"), rays = task.Sensor("rays");
      Items(eyes.Shape, 21, 33, 3);
      Items(eyes.Fields, "red", "green", "blue");
      File.WriteAllBytes("eyes.bin", eyes.Bytes(seen).ToArray());
      File.WriteAllBytes("rays.bin", MemoryMarshal.AsBytes(rays.Values(seen)).ToArray());
      Throws<InputException>("gives Bytes", () => eyes.Values(seen));
      Throws<InputException>("eyes", () => task.Sensor("ears"));
      Throws<InputException>("observation", () => task.Observe(world, 1, seen.AsSpan(1)));
    }

    public static void ABatchAWorldAndAReplayGiveTheSameSteps() {
      using var scenario = Scenario.Load("basic_v0");
      using var task = new Task(scenario);
      using var world = new World(scenario);
      using var batch = new Batch(scenario, 2, threads: 1);
      task.Reset(world, seed: 7);
      task.Reset(batch, seeds: new ulong[] { 6, 7 });
      Step one = new(task), two = new(task, worlds: 2);
      task.Observe(batch, two);
      float[] first = two.Observation(1).ToArray();
      world.Record("steps.fpsr");
      one.Actions[0] = two.Actions[task.ActionSize] = 1;
      for (int i = 0; i < 3; ++i) {
        task.Step(world, one);
        task.Step(batch, two);
        Items(two.Observation(1).ToArray(), one.Observation().ToArray());
        Equal(one.Rewards.All()[0], two.Rewards.All()[1]);
        Near(one.Rewards.All()[0], one.RewardTerms.ToArray().Sum(), 1e-9);
      }
      world.StopRecording();
      Step steps = task.Transitions(Replay.Load("steps.fpsr"));
      Equal((3, 1f), (steps.Worlds, steps.Actions[0]));
      Equal(one.Rewards.All()[0], steps.Rewards.All()[2]);
      Items(steps.Observation(0).ToArray(), first);
      Items(steps.FinalObservations[^first.Length..].ToArray(), one.Observation().ToArray());
      Throws<InputException>("2 worlds", () => task.Step(world, two));
      Throws<InputException>("another task", () => new Task(scenario, Senses).Step(world, one));
    }

    public static void AnEpisodeIsCutOffAndStartsAgain() {
      using World world = NewWorld();
      using var task = new Task(world.Scenario);
      var step = new Step(task) { Autoreset = Autoreset.SameStep, MaxEpisodeSteps = 2 };
      task.Step(world, step);
      Equal((false, false), (step.Truncated.All()[0], step.Restarted.All()[0]));
      task.Step(world, step);
      Equal((true, true), (step.Truncated.All()[0], step.Restarted.All()[0]));
      Equal((false, 0u), (step.Terminated.All()[0], world.Tick));
      True(step.FinalObservations.ToArray().Any(each => each != 0));
    }

    public static void TheTeacherFillsInActions() {
      using var scenario = Scenario.Load("arena").Replace(@"{""task.teacher"": true}");
      using var task = new Task(scenario);
      var step = new Step(task);
      step.Actions.Fill(float.NaN);
      task.Suggest(new World(scenario), step);
      Equal(task.ActionNames().Length, step.Actions.ToArray().Count(float.IsFinite));
    }

    public static void APolicyRunsEachRowAlike() {
      using var policy = Policy.Load("flag_runner");
      int size = (int)policy.Info.ObservationSize, outputs = (int)policy.Info.OutputSize;
      float[] rows = new float[2 * size], both = new float[2 * outputs], last = new float[outputs];
      rows.AsSpan(size).Fill(0.5f);
      policy.Run(rows, both);
      policy.Run(rows.AsSpan(size), last);
      Items(both.Skip(outputs), last);
      True(!both.Take(outputs).SequenceEqual(last));
      Throws<InputException>("outputs", () => policy.Run(rows, last));
    }
  }
}
