using System;
using System.Linq;
using static Fpssim.Tests.Support;

namespace Fpssim.Tests {
  internal static class ReplayTests {
    // test_csharp.py verifies this file from Python.
    public static void AReplayHoldsWhatWasPlayed() {
      using var arena = Scenario.Load("arena");
      using var world = new World(arena);
      world.Record("scripted.fpsr");
      var hashes = new ulong[301];
      int events = 0;
      for (int tick = 0; tick < 300; ++tick) {
        events += world.Step(Scripted(tick)).Length;
        hashes[tick + 1] = world.Hash();
      }
      world.StopRecording();

      using var replay = Replay.Load("scripted.fpsr");
      Equal((300u, world.Hash()), (replay.Ticks, replay.FinalHash));
      Equal(arena.Hash, replay.Scenario().Hash);
      Equal((true, false), (replay.Inputs()[40, 0].Fire, replay.Inputs()[41, 0].Fire));
      Equal(world.Actor(2).Position, replay.Track()[300, 1].Position);
      Equal(events, replay.Events().Length);
      Items(replay.EventTicks(), replay.Events().Select(each => each.Tick).ToArray());
      Equal(hashes[77], replay.WorldAt(77).Hash());
      using var playback = new Playback(replay);
      playback.Seek(123, world);
      Equal(hashes[123], world.Hash());
    }

    public static void ADifferenceIsNamed() {
      using World world = NewWorld();
      world.Record("walk.fpsr");
      world.Step(new Input { Forward = 1 }, 60);
      world.StopRecording();
      using var replay = Replay.Load("walk.fpsr");
      True(replay.Verify().Ok);
      using var slow = world.Scenario.Replace(@"{""actors.hero.movement.walk_speed"": 1}");
      Verification found = replay.Verify(slow);
      Equal((false, "hero"), (found.Ok, found.Actor));
      replay.RecordAgain("slow.fpsr", slow);
      Equal(found.FirstBadTick, replay.Diff(Replay.Load("slow.fpsr")).FirstBadTick);
      Throws<FormatException>("stop", () =>
          replay.Verify(progress: (_, _) => throw new FormatException("stop")));
    }
  }
}
