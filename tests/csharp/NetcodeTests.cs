using System;
using System.Collections.Generic;
using System.Numerics;
using static Fpssim.Tests.Support;

namespace Fpssim.Tests {
  internal static class NetcodeTests {
    private const uint GuestNumber = 7;

    // With two players.
    private static World NewGame() => new(Scenario.FromJson(Yard.Replace("robot", "player")));

    private static void Carry(Session from, Session to) {
      while (from.NextPacket(out _, out ReadOnlySpan<byte> packet)) to.Receive(GuestNumber, packet);
    }

    private static void Tick(Session host, Session guest, Input? hostInput, Input? guestInput) {
      host.Advance(hostInput);
      guest.Advance(guestInput);
      Carry(host, guest);
      Carry(guest, host);
    }

    public static void TwoSessionsAgreeOverALossyLink() {
      static void Rule(World world) => world.SetVariable("bell", world.Variables().All()[1] + 1);
      using var host = new Session(NewGame(), minPlayers: 2, afterTick: Rule);
      using var guest = new Session(NewGame(), guest: true, inputDelay: 1, afterTick: Rule);
      Equal(SessionStatus.Joining, guest.Status);
      var hashes = new Dictionary<uint, ulong>();
      var random = new Random(1);
      int compared = 0, shots = 0;
      for (int tick = 0; tick < 300; ++tick) {
        host.Advance(new Input { Right = tick / 20 % 2 == 0 ? 1 : -1 });
        guest.Advance(new Input { TurnLeft = 1, Fire = tick % 30 == 0, LookUp = 1 });
        hashes[host.Info.ConfirmedTick] = host.Info.ConfirmedHash;
        SessionInfo info = guest.Info;
        if (info.ConfirmedTick > 0 && hashes.TryGetValue(info.ConfirmedTick, out ulong hash)) {
          Equal(hash, info.ConfirmedHash);
          ++compared;
        }
        foreach (Event each in host.ConfirmedEvents.All())
          shots += each.Kind == EventKind.Shot && each.Actor == 2 ? 1 : 0;
        while (host.NextPacket(out uint peer, out ReadOnlySpan<byte> packet)) {
          Equal(GuestNumber, peer);
          if (random.Next(10) != 0) guest.Receive(0, packet);
        }
        if (tick % 4 == 0) Carry(guest, host);
      }
      True(compared > 50 && shots > 5 && guest.Desync.Ok);
      Peer other = host.Peers.All()[0];
      Equal((GuestNumber, 1, SessionStatus.Playing), (other.Number, other.Player, other.Status));
      guest.RestoreConfirmed();
      Equal(guest.Info.ConfirmedHash, guest.World.Hash());
      Equal(3.0 + guest.World.Tick, guest.World.Evaluate("bell"));

      Throws<InputException>("packet", () => host.Receive(GuestNumber, new byte[40]));
      Throws<InputException>("packet", () => host.Receive(GuestNumber, default));
      host.Drop(GuestNumber);
      Tick(host, guest, null, null);
      True(guest.Status == SessionStatus.Closed && guest.Info.Reason != "");
    }

    public static void ADesyncIsNamed() {
      using var host = new Session(NewGame());
      using var guest = new Session(NewGame(), guest: true, afterTick: world => {
        if (world.Tick == 40) world.Damage(1, 5);
      });
      for (int tick = 0; tick < 150; ++tick) Tick(host, guest, null, null);
      Equal((false, "hero", 1u), (guest.Desync.Ok, guest.Desync.Actor, guest.Info.Desyncs));
    }

    public static void AnExceptionComesOutOfASession() {
      using var host = new Session(NewGame(), afterTick: world => world.Step());
      Throws<InvalidOperationException>("World", () => host.Advance());
      host.Close();
      Equal(SessionStatus.Closed, host.Status);
    }

    public static void SessionsMakeNoGarbage() {
      using var host = new Session(NewGame(), afterTick: world => _ = world.Events);
      using var guest = new Session(NewGame(), guest: true);
      Equal(0, Garbage(() => {
        for (int tick = 0; tick < 100; ++tick) Tick(host, guest, Scripted(tick), Scripted(tick));
      }));
      True(guest.Info.ConfirmedTick > 150);
    }

    public static void AClientPredictsItsActorExactly() {
      using World server = NewWorld(), client = NewWorld();
      server.Step(new Input { Right = 1, Jump = true }, 10);
      Equal(1u, client.SetActorState(server.ActorState(1)));
      for (int tick = 0; tick < 30; ++tick) {
        server.Step(Scripted(tick));
        client.StepActor(1, Scripted(tick));
      }
      Equal((40u, server.Actor(1).Position), (client.Tick, client.Actor(1).Position));
      Items(client.ActorState(1).ToArray(), server.ActorState(1).ToArray());
      True(server.ActorState(1, objects: true).Length > server.ActorState(1).Length);
    }

    public static void AHostMovesBodiesAndPlatforms() {
      using World world = NewWorld();
      Point Lift() =>
          Array.Find(world.Objects.ToArray(), it => it.Kind == ObjectKind.Platform).Position;
      Point goal = Lift() + new Point(3, 0, 0);
      world.MovePlatform("lift", goal, seconds: 0.25);
      world.Step(new Input { UseDisplacement = true, Displacement = new Vector3(0, -0.1f, 0) }, 20);
      Near(-2, world.Actor(1).Position.Y);
      Near(goal.X, Lift().X);
    }
  }
}
