using System;
using System.Linq;
using System.Numerics;
using static Fpssim.Tests.Support;

namespace Fpssim.Tests {
  internal static class WorldTests {
    public static void AShotHurtsWhatIsInFront() {
      using World world = NewWorld();
      Equal(2u, world.Hud(1).CrosshairActor);
      Event[] events = world.Step(new Input { Fire = true }, 60).ToArray();
      Equal(1u, events.First(each => each.Kind == EventKind.Shot).Actor);
      float lost = events.Where(each => each.Kind == EventKind.Damage).Sum(each => each.Amount);
      True(lost > 0);
      Equal(1000 - lost, world.Actor("post").Health);
      Equal((60u, GameStatus.Playing), (world.Tick, world.Status));
      True(events.First(each => each.Kind == EventKind.Shot).ToString().Contains("Kind = Shot"));
    }

    public static void InputsGoToTheActorsNamed() {
      using World world = NewWorld();
      var aim = new Input { UseAim = true, Aim = new Vector2(30, 10), Crouch = true };
      world.Step(new[] { new Input { TurnLeft = 2 }, aim }, new uint[] { 2, 1 }, ticks: 5);
      Actor hero = world.Actors.All()[0], post = world.Actors.All()[1];
      Equal((30f, 10f, true), (hero.Yaw, hero.Pitch, hero.Crouched));
      Equal((10f, false), (post.Yaw, post.Crouched));
    }

    public static void Queries() {
      using World world = NewWorld();
      Point chest = new(0, 0, 1), ahead = new(1, 0, 0);
      Equal(2u, world.Raycast(chest, ahead, ignore: 1)!.Value.Actor);
      Equal(null, world.Raycast(chest, ahead, maxDistance: 5, ignore: 1));
      Near(14.5, world.Sweep(new Point(0, 3, 0.1), ahead, radius: 0.5f)!.Value.Distance, 0.05);
      var ball = new Shape { Kind = ShapeKind.Sphere, Position = new(10, 0, 1), Radius = 0.5f };
      Equal(2u, world.Overlap(ball).ToArray().Single().Actor);
      Point[] hull = { new(-1, -1, 1), new(1, -1, 1), new(0, 1, 1), new(0, 0, 1.5) };
      Equal(1u, world.Overlap(new Shape { Kind = ShapeKind.Hull }, hull).ToArray().Single().Actor);

      Route route = world.FindRoute(new Point(12, 0, 0), new Point(18, 0, 0));
      True(route.Complete && route.Points.ToArray().Any(each => Math.Abs(each.Y) > 5));
      Equal(route.Points.Length - 1, route.Kinds.ToArray().Count(each => each == LegKind.Walk));
      Near(0, world.NearestPoint(new Point(2, 2, 1))!.Value.Z);
      True(world.RandomPoint(1, around: chest)!.Value != world.RandomPoint(2)!.Value);
    }

    public static void Edits() {
      using World world = NewWorld();
      world.Damage(1, 30, other: 2);
      world.Heal(1, 5);
      world.Run("heal('hero', 2)");
      Equal(77, world.Actor(1).Health);
      world.Set(2, "health", 12.5);
      Equal(12.5f, world.Actor(2).Health);
      var spawn = new Placement { PositionKind = PositionKind.Spawn, Yaw = 45, UseYaw = true };
      world.Teleport(1, spawn);
      Actor hero = world.Actor(1);
      Equal((3d, 4d, 45f), (hero.Position.X, hero.Position.Y, hero.Yaw));
      uint guest = world.Spawn("robot", new Point(-5, 0, 0), "guest", team: 3);
      Equal((3u, "guest", 3), (guest, world.ActorName(guest), world.Actor(guest).Team));
      world.Order(guest, "go_to", position: new Point(-5, 15, 0));
      world.Signal("gong", 1, 4);
      Event signal = world.Step().ToArray().Single(each => each.Kind == EventKind.Signal);
      Equal(("gong", 4f), (world.Scenario.StateName(signal.State), signal.Amount));
      world.Step(30);
      Near(15, world.ActorRoute(guest).All()[^1].Y, 0.3);
      world.Disable("crate");
      Object crate = world.Objects.ToArray().Single(each => each.Kind == ObjectKind.Prop);
      Equal(("crate", false), (world.Scenario.ObjectName(crate.Id), crate.Active));
      world.End();
      world.Step();
      Equal((GameStatus.Draw, EndReason.Edit), (world.Status, world.Info.EndReason));
    }

    public static void VariablesAndUserBytes() {
      using World world = NewWorld();
      world.SetVariable("bell", 0.5);
      world.SetVariable("keys", 7, Scope.Actor, 2);
      Items(world.Variables().ToArray(), 2, 0.5);
      Items(world.Variables(Scope.Actor, 2).ToArray(), 7);
      Equal(2.5, world.Evaluate("alarm + bell"));
      world.SetUserBytes(new byte[] { 8, 9 }, offset: 1);
      Items<byte>(world.UserBytes.ToArray(), 0, 8, 9, 0);
    }

    public static void EverySnapshotBringsBackTheHash() {
      using World world = NewWorld();
      world.Reset(seed: 5);
      world.Step(Scripted(0), 10);
      ulong hash = world.Hash();
      var memory = new byte[world.Scenario.SnapshotBytes];
      world.SnapshotInto(memory);
      using var snapshot = Snapshot.FromBytes(world.Snapshot().ToBytes());
      Equal((10u, 5ul, hash), (snapshot.Tick, world.Info.Seed, world.Clone().Hash()));
      foreach (Action restore in new Action[] {
        () => world.RestoreFrom(memory), () => world.Restore(snapshot),
      }) {
        world.Step();
        True(world.Hash() != hash);
        restore();
        Equal(hash, world.Hash());
      }
      Throws<InputException>("bytes", () => world.SnapshotInto(memory.AsSpan(1)));
      Throws<InputException>("", () => world.RestoreFrom(default));
    }
  }
}
