using System;
using Fpssim.Interop;

namespace Fpssim {
  /// <summary>A recorded game, whose ticks count from its start. Threads may share it.</summary>
  /// <remarks>An exception from a <c>progress</c> function cancels the job.</remarks>
  public sealed unsafe class Replay : Resource<ReplayHandle> {
    private static readonly ScenarioHandle OwnScenario = new();

    private Replay(ReplayHandle handle) : base(handle) { }

    public ReplayInfo Info => Api.fps_replay_get_info(Handle);
    public uint Ticks => Info.Ticks;
    public ulong FinalHash => Info.FinalHash;

    public static Replay Load(string path) => new(Api.fps_replay_load(path));

    /// <inheritdoc cref="Native.fps_replay_scenario"/>
    public Scenario Scenario() => new(Api.fps_replay_scenario(Handle));

    public string? ActorName(uint actor) => Api.fps_replay_actor_name(Handle, actor);
    public string? StateName(uint state) => Api.fps_replay_state_name(Handle, state);
    public string? ObjectName(uint id) => Api.fps_replay_object_name(Handle, id);

    /// <summary>By tick and player: what each applied from that tick to the next.</summary>
    public Input[,] Inputs() {
      var inputs = new Input[Ticks, Info.Players];
      fixed (Input* first = inputs) Api.fps_replay_inputs(Handle, 0, Ticks, first);
      return inputs;
    }

    /// <summary>By tick and actor's slot. There is one row more than there are ticks.</summary>
    public Pose[,] Track() {
      var poses = new Pose[Ticks + 1, Info.ActorSlots];
      fixed (Pose* first = poses) Api.fps_replay_track(Handle, 0, Ticks + 1, first);
      return poses;
    }

    public Event[] Events() {
      Event[] buffer = Array.Empty<Event>();
      return Api.fps_replay_events(Handle, ref buffer).ToArray();
    }

    /// <inheritdoc cref="Native.fps_replay_event_ticks"/>
    public uint[] EventTicks() {
      uint[] buffer = Array.Empty<uint>();
      return Api.fps_replay_event_ticks(Handle, ref buffer).ToArray();
    }

    /// <inheritdoc cref="Native.fps_replay_world_at"/>
    public World WorldAt(uint tick) => new(Api.fps_replay_world_at(Handle, tick));

    /// <inheritdoc cref="Native.fps_replay_verify"/>
    public Verification Verify(Scenario? scenario = null, Action<string, double>? progress = null) {
      using var scope = new CallbackScope(progress);
      using ReplayHandle self = WithProgress();
      return Api.fps_replay_verify(self, scenario?.Handle ?? OwnScenario);
    }

    /// <inheritdoc cref="Native.fps_replay_diff"/>
    public Verification Diff(Replay other, Action<string, double>? progress = null) {
      using var scope = new CallbackScope(progress);
      using ReplayHandle self = WithProgress();
      return Api.fps_replay_diff(self, other.Handle);
    }

    /// <inheritdoc cref="Native.fps_replay_record_again"/>
    public void RecordAgain(string path, Scenario? scenario = null, bool track = true,
                            Action<string, double>? progress = null) {
      using var scope = new CallbackScope(progress);
      using ReplayHandle self = WithProgress();
      Api.fps_replay_record_again(self, scenario?.Handle ?? OwnScenario, path, Flags(track));
    }

    internal static uint Flags(bool track) => track ? 0 : Constants.RecordNoTrack;

    internal ReplayHandle WithProgress() =>
        Api.fps_replay_with_progress(Handle, CallbackScope.ProgressPointer, null);
  }

  /// <summary>A place in a replay, for watching it. It belongs to one thread at a time.</summary>
  public sealed class Playback : Resource<PlaybackHandle> {
    public Playback(Replay replay) : base(Api.fps_playback_create(replay.Handle)) { }

    /// <inheritdoc cref="Native.fps_playback_seek"/>
    public void Seek(uint tick, World world) =>
        Api.fps_playback_seek(Handle, tick, world.IdleHandle);
  }
}
