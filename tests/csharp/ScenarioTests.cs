using System;
using System.IO;
using System.Linq;
using System.Numerics;
using static Fpssim.Tests.Support;

namespace Fpssim.Tests {
  internal static class ScenarioTests {
    private const string NoLevel =
        @"{""actors"": [{""archetype"": ""player""}], ""rules"": {""mode"": ""sandbox""}}";

    public static void TheLibraryIsThatOfTheHeader() {
      Equal(Constants.Version, Library.Version);
      Equal("scalar", Library.SimdTargets()[^1]);
      True(Library.BundledScenarios().Contains("arena"));
      True(Library.Parameters().Contains("walk_speed"));
    }

    public static void AScenarioTellsWhatItHolds() {
      using var yard = Scenario.FromJson(Yard);
      Equal(("Höfchen", 1, 64), (yard.Name, yard.Players, yard.ActorSlots));
      Equal(("post", null), (yard.ActorName(2), yard.ActorName(3)));
      Items(yard.VariableNames(), "alarm", "bell");
      Items(yard.VariableNames(Scope.Actor), "keys");
      Equal(new Point(3, 4, 0), yard.LevelSpawns().Single().Position);
      Equal(new Point(20, 20, 4), yard.Level().Max);
      Triangle[] triangles = yard.LevelTriangles();
      Equal(2 * 12, triangles.Length);
      Equal(4, triangles.Max(each => each.Corners[2].Z));
      Throws<ArgumentOutOfRangeException>("index", () => _ = triangles[0].Corners[3]);
    }

    public static void ItSurvivesEachOfItsForms() {
      using var yard = Scenario.FromJson(Yard);
      string path = Path.Combine(new string('é', 100), "日本" + new string('x', 100) + ".fpsm");
      Directory.CreateDirectory(Path.GetDirectoryName(path));
      yard.Save(path);
      True(File.Exists(path));
      Equal(yard.Hash, Scenario.Load(path).Hash);
      Equal(yard.Hash, Scenario.FromBytes(yard.ToBytes()).Hash);
      Equal(yard.Hash, Scenario.FromJson(yard.ToJson()).Hash);
      using var slow = yard.Replace(@"{""actors.hero.health.max"": 7}");
      Equal(7, new World(slow).Actor("hero").MaxHealth);
    }

    public static void MeshesComeInTheHostsAxesAndUnits() {
      int[] square = { 0, 1, 2, 0, 2, 3 };
      float[] floor = { -9, 0, -9, 9, 0, -9, 9, 0, 9, -9, 0, 9 };
      float[] wall = { -900, 0, 500, 900, 0, 500, 900, 300, 500, -900, 300, 500 };
      using var scenario = Scenario.FromJson(NoLevel, new[] {
        new Mesh(floor, square, Axes.YUpLeft),
        new Mesh(wall, square, Axes.YUpLeft) { Scale = 0.01f, Layers = 4 },
      });
      using var world = new World(scenario);
      Hit hit = world.Raycast(new Point(7, 0, 1), new Point(0, 0, 1).FromHost(Axes.YUpLeft))!.Value;
      Near(5, hit.Distance);
      Equal((4u, -Vector3.UnitY), (hit.Layers, hit.Normal));
      Near(5, hit.Point.ToHost(Axes.YUpLeft).Z);
      Throws<InputException>("multiple of 3", () => _ = new Mesh(floor, new int[4], Axes.YUpLeft));
      var stray = new Mesh(floor, new[] { 0, 1, -1 }, Axes.YUpLeft);
      Throws<ScenarioException>("from 0 to 3", () => Scenario.FromJson(NoLevel, new[] { stray }));
    }

    public static void EachFaultHasItsException() {
      Throws<ScenarioException>("arena", () => Scenario.Load("arenna"));
      Throws<ScenarioException>("cut short", () => Scenario.FromJson(""));
      Throws<ReplayException>("né.fpsr", () => Replay.Load("né.fpsr"));
      Throws<InputException>("zero character", () => Scenario.Load("arena\0.json"));
      Throws<InputException>("source", () => Scenario.Load(null!));
      Throws<InputException>("FromJson", () => Scenario.Load("{\"name\": \"a\"}"));
      using World world = NewWorld();
      Throws<InputException>("forward", () => world.Step(new Input { Forward = float.NaN }));
      Throws<InputException>("actors has 2", () => world.Step(new Input[1], new uint[2]));
      Equal(0u, world.Tick);
      Throws<CapacityException>("capacity", () => {
        for (int i = 0; i < 64; ++i) world.Spawn("robot", new Point(-2 - i % 8 * 2, i / 8 * 2, 0));
      });
      // More than a list's first buffer holds.
      Items(world.Actors.ToArray().Select(each => (int)each.Id), Enumerable.Range(1, 64).ToArray());
    }

    public static void AnExceptionFromProgressCancelsAndComesOut() {
      int calls = 0;
      Throws<TimeoutException>("enough", () => Scenario.Load("arena", progress: (_, _) => {
        ++calls;
        throw new TimeoutException("enough");
      }));
      Equal(1, calls);
    }

    public static void ProgressMayItselfLoadAScenario() {
      int plain = 0, nested = 0;
      Scenario.FromJson(Yard, progress: (stage, fraction) => {
        True(stage != "" && fraction is >= 0 and <= 1);
        ++plain;
      });
      Scenario.FromJson(Yard, progress: (_, _) => {
        if (nested++ == 0) Scenario.FromJson(Yard);
      });
      True(plain > 1);
      Equal(plain, nested);
    }
  }
}
