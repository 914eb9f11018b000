using System;
using Fpssim.Interop;

namespace Fpssim {
  /// <summary>One game. It belongs to one thread at a time.</summary>
  /// <remarks>
  /// A span that it gives is its own buffer, which the next read of the same list overwrites.
  /// </remarks>
  public sealed unsafe partial class World : Resource<WorldHandle> {
    private Scenario? scenario;

    public World(Scenario scenario, ulong seed = 0) : base(Create(scenario, seed)) { }

    internal World(WorldHandle handle) : base(handle) { }

    /// <summary>The world's own handle to its scenario, which is disposed of with it.</summary>
    public Scenario Scenario =>
        scenario is { IsDisposed: false } ? scenario
                                          : scenario = new Scenario(Api.fps_world_scenario(Handle));

    /// <summary>Advances with every actor following its script or brain.</summary>
    public ReadOnlySpan<Event> Step(uint ticks = 1) => Step(default, default, ticks);

    /// <summary>Advances with the first player taking <c>input</c> on each tick.</summary>
    public ReadOnlySpan<Event> Step(Input input, uint ticks = 1) =>
        Step(new ReadOnlySpan<Input>(&input, 1), default, ticks);

    /// <summary>
    /// Advances by <c>ticks</c>, or until the game ends, and gives <see cref="Events"/>. Each input
    /// drives the actor whose id has its place in <c>actors</c>, or without those, that player.
    /// </summary>
    public ReadOnlySpan<Event> Step(ReadOnlySpan<Input> inputs, ReadOnlySpan<uint> actors = default,
                                    uint ticks = 1) {
      Lists.RequireOrEmpty(actors.Length, inputs.Length, nameof(actors));
      fixed (Input* first = &Lists.FirstOrNull(inputs))
      fixed (uint* ids = &Lists.FirstOrNull(actors))
        Api.fps_world_step(IdleHandle, first, ids, (nuint)inputs.Length, ticks);
      return Events;
    }

    /// <summary>Starts again. Without a seed, the next one follows from the last.</summary>
    public void Reset(ulong? seed = null, int level = Constants.AnyLevel) {
      ulong given = seed ?? 0;
      Api.fps_world_reset(Handle, seed.HasValue ? &given : null, level);
    }

    /// <inheritdoc cref="Native.fps_world_reseed"/>
    public void Reseed(ulong seed) => Api.fps_world_reseed(Handle, seed);

    /// <inheritdoc cref="Native.fps_world_hash"/>
    public ulong Hash() => Api.fps_world_hash(Handle);

    /// <inheritdoc cref="Native.fps_world_clone"/>
    public World Clone() => new(Api.fps_world_clone(Handle));

    public Snapshot Snapshot() => new(Api.fps_world_snapshot(Handle));

    /// <inheritdoc cref="Native.fps_world_restore"/>
    public void Restore(Snapshot snapshot) => Api.fps_world_restore(Handle, snapshot.Handle);

    /// <summary>
    /// Copies the state into <see cref="Scenario.SnapshotBytes"/> of memory, and allocates nothing.
    /// Only this version of the library can read the copy.
    /// </summary>
    public void SnapshotInto(Span<byte> memory) {
      fixed (byte* bytes = &Lists.First(memory))
        Api.fps_world_snapshot_into(Handle, bytes, (nuint)memory.Length);
    }

    public void RestoreFrom(ReadOnlySpan<byte> memory) {
      fixed (byte* bytes = &Lists.First(memory))
        Api.fps_world_restore_from(Handle, bytes, (nuint)memory.Length);
    }

    /// <summary>Writes a replay. Without a track, it leaves out the events and poses.</summary>
    public void Record(string path, bool track = true) =>
        Api.fps_world_record(Handle, path, Replay.Flags(track));

    /// <summary>Finishes the file. Disposing does too, but cannot report a failure.</summary>
    public void StopRecording() => Api.fps_world_stop_recording(Handle);

    private protected override void Release() {
      scenario?.Dispose();
      base.Release();
    }

    private static WorldHandle Create(Scenario scenario, ulong seed) {
      var options = new WorldOptions { Seed = seed };
      return Api.fps_world_create(scenario.Handle, &options);
    }
  }
}
