using System;
using System.Collections.Generic;
using Fpssim.Interop;

namespace Fpssim {
  /// <summary>Many worlds of one scenario. It belongs to one thread at a time.</summary>
  /// <remarks>
  /// A span that it gives is its own buffer, which the next read of the same list overwrites. A
  /// <c>mask</c> has an item for each world, and without one a call applies to all.
  /// </remarks>
  public sealed unsafe class Batch : Resource<BatchHandle> {
    private readonly int actorSlots;
    private readonly int[] variableCounts = new int[3];
    private Event[] events = Array.Empty<Event>();
    private Actor[]? actors;
    private WorldInfo[]? info;
    private ulong[]? hashes;
    private double[]? values;
    private double[] variables = Array.Empty<double>();

    /// <summary>
    /// With 0 <c>threads</c>, it has as many as it may use. Without <c>events</c>, it keeps none.
    /// </summary>
    public Batch(Scenario scenario, int worlds, ulong seed = 0, int threads = 0, bool events = true)
        : base(Create(scenario, worlds, seed, threads, events)) {
      (Worlds, Players, actorSlots) = (worlds, scenario.Players, scenario.ActorSlots);
      for (int scope = 0; scope < variableCounts.Length; ++scope)
        variableCounts[scope] = scenario.VariableNames((Scope)scope).Length;
    }

    public int Worlds { get; }
    public int Players { get; }
    public int Threads => (int)Api.fps_batch_threads(Handle);

    /// <inheritdoc cref="Native.fps_batch_events"/>
    public ReadOnlySpan<Event> Events => Api.fps_batch_events(Handle, ref events);

    /// <inheritdoc cref="Native.fps_batch_actors"/>
    public ReadOnlySpan<Actor> Actors {
      get {
        actors ??= new Actor[checked(Worlds * actorSlots)];
        fixed (Actor* first = actors) Api.fps_batch_actors(Handle, first);
        return actors;
      }
    }

    public ReadOnlySpan<WorldInfo> Info {
      get {
        fixed (WorldInfo* first = info ??= new WorldInfo[Worlds])
          Api.fps_batch_get_info(Handle, first);
        return info;
      }
    }

    /// <inheritdoc cref="Native.fps_batch_seed"/>
    public static ulong Seed(ulong seed, uint world) => Api.fps_batch_seed(seed, world);

    /// <summary>An input for each player of each world, world after world.</summary>
    public Input[] MakeInputs() => new Input[checked(Worlds * Players)];

    /// <summary>
    /// Players whose <c>control</c> is false, or all if there are no inputs, follow their script or
    /// brain. Both spans are laid out as by <see cref="MakeInputs"/>.
    /// </summary>
    public void Step(ReadOnlySpan<Input> inputs = default, uint ticks = 1,
                     ReadOnlySpan<bool> control = default) {
      RequireInputs(inputs, control);
      fixed (Input* first = &Lists.FirstOrNull(inputs))
      fixed (bool* controlled = &Lists.FirstOrNull(control))
        Api.fps_batch_step(Handle, first, (byte*)controlled, ticks);
    }

    /// <inheritdoc cref="Native.fps_batch_step_range"/>
    public void StepRange(uint worker, uint first, uint count, ReadOnlySpan<Input> inputs = default,
                          uint ticks = 1, ReadOnlySpan<bool> control = default) {
      RequireInputs(inputs, control);
      fixed (Input* all = &Lists.FirstOrNull(inputs))
      fixed (bool* controlled = &Lists.FirstOrNull(control))
        Api.fps_batch_step_range(Handle, worker, first, count, all, (byte*)controlled, ticks);
    }

    /// <summary>As <see cref="World.Reset"/>. Any of the spans may be left out.</summary>
    public void Reset(ReadOnlySpan<bool> mask = default, ReadOnlySpan<ulong> seeds = default,
                      ReadOnlySpan<int> levels = default) {
      RequireResets(mask, seeds, levels);
      fixed (bool* chosen = &Lists.FirstOrNull(mask))
      fixed (ulong* seed = &Lists.FirstOrNull(seeds))
      fixed (int* level = &Lists.FirstOrNull(levels))
        Api.fps_batch_reset(Handle, (byte*)chosen, seed, level);
    }

    /// <inheritdoc cref="Native.fps_batch_reseed"/>
    public void Reseed(ReadOnlySpan<ulong> seeds, ReadOnlySpan<bool> mask = default) {
      Lists.Require(seeds.Length, Worlds, nameof(seeds));
      fixed (bool* chosen = &Mask(mask))
      fixed (ulong* seed = &Lists.FirstOrNull(seeds))
        Api.fps_batch_reseed(Handle, (byte*)chosen, seed);
    }

    /// <inheritdoc cref="Native.fps_batch_run"/>
    public void Run(string statement, ReadOnlySpan<bool> mask = default) {
      fixed (bool* chosen = &Mask(mask))
        Api.fps_batch_run(Handle, statement, (byte*)chosen);
    }

    /// <summary>As <see cref="World.Variables"/>, world after world.</summary>
    public ReadOnlySpan<double> Variables(Scope scope = Scope.World, int owner = 0) {
      int count = scope <= Scope.Actor ? checked(Worlds * variableCounts[(int)scope]) : 0;
      Lists.Grow(ref variables, (nuint)Math.Max(count, 1));
      fixed (double* first = variables) Api.fps_batch_variables(Handle, (uint)scope, owner, first);
      return variables.AsSpan(0, count);
    }

    public ReadOnlySpan<double> Evaluate(string expression) {
      fixed (double* first = values ??= new double[Worlds])
        Api.fps_batch_evaluate(Handle, expression, first);
      return values;
    }

    public ReadOnlySpan<ulong> Hashes() {
      fixed (ulong* first = hashes ??= new ulong[Worlds]) Api.fps_batch_hashes(Handle, first);
      return hashes;
    }

    /// <inheritdoc cref="Native.fps_batch_world"/>
    public World World(uint index) => new(Api.fps_batch_world(Handle, index));

    public Snapshot Snapshot(uint index) => new(Api.fps_batch_snapshot(Handle, index));

    public void Restore(Snapshot snapshot, ReadOnlySpan<bool> mask = default) {
      fixed (bool* chosen = &Mask(mask))
        Api.fps_batch_restore(Handle, snapshot.Handle, (byte*)chosen);
    }

    /// <summary>Takes an item for each world, which is null for one that stays as it is.</summary>
    public void RestoreEach(IReadOnlyList<Snapshot?> snapshots) {
      Lists.Require(snapshots.Count, Worlds, nameof(snapshots));
      var addresses = new IntPtr[Worlds];
      var held = new List<SnapshotHandle>(Worlds);
      try {
        for (int i = 0; i < Worlds; ++i) {
          if (snapshots[i]?.Handle is not SnapshotHandle snapshot) continue;
          bool isHeld = false;
          snapshot.DangerousAddRef(ref isHeld);
          held.Add(snapshot);
          addresses[i] = snapshot.DangerousGetHandle();
        }
        fixed (IntPtr* first = addresses) Api.fps_batch_restore_each(Handle, first);
      } finally {
        foreach (SnapshotHandle snapshot in held) snapshot.DangerousRelease();
      }
    }

    /// <inheritdoc cref="Native.fps_batch_record"/>
    public void Record(uint index, string path, bool track = true) =>
        Api.fps_batch_record(Handle, index, path, Replay.Flags(track));

    public void StopRecording(uint index) => Api.fps_batch_stop_recording(Handle, index);

    /// <inheritdoc cref="Native.fps_batch_close"/>
    public void Close() => Api.fps_batch_close(Handle);

    internal void RequireResets(ReadOnlySpan<bool> mask, ReadOnlySpan<ulong> seeds,
                                ReadOnlySpan<int> levels) {
      Lists.RequireOrEmpty(mask.Length, Worlds, nameof(mask));
      Lists.RequireOrEmpty(seeds.Length, Worlds, nameof(seeds));
      Lists.RequireOrEmpty(levels.Length, Worlds, nameof(levels));
    }

    private void RequireInputs(ReadOnlySpan<Input> inputs, ReadOnlySpan<bool> control) {
      Lists.RequireOrEmpty(inputs.Length, (long)Worlds * Players, nameof(inputs));
      Lists.RequireOrEmpty(control.Length, (long)Worlds * Players, nameof(control));
    }

    private ref bool Mask(ReadOnlySpan<bool> mask) {
      Lists.RequireOrEmpty(mask.Length, Worlds, nameof(mask));
      return ref Lists.FirstOrNull(mask);
    }

    private static BatchHandle Create(Scenario scenario, int worlds, ulong seed, int threads,
                                      bool events) {
      var options = new BatchOptions {
        Seed = seed,
        Threads = Lists.Count(threads, nameof(threads)),
        Flags = events ? 0 : Constants.BatchNoEvents,
      };
      return Api.fps_batch_create(scenario.Handle, Lists.Count(worlds, nameof(worlds)), &options);
    }
  }
}
