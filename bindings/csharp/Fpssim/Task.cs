using System;
using System.Collections.Generic;
using System.Linq;
using Fpssim.Interop;

namespace Fpssim {
  /// <summary>
  /// Observations, actions and rewards for agents. It never changes, serves any world, batch or
  /// replay of its scenario, and may be shared by threads.
  /// </summary>
  public sealed unsafe class Task : Resource<TaskHandle> {
    /// <inheritdoc cref="Native.fps_task_create"/>
    public Task(Scenario scenario, string? changes = null)
        : base(Api.fps_task_create(scenario.Handle, changes)) {
      Players = scenario.Players;
      var sensors = new Sensor[Info.Sensors];
      for (uint i = 0; i < sensors.Length; ++i) sensors[i] = new Sensor(Handle, i);
      Sensors = sensors;
    }

    public TaskInfo Info => Api.fps_task_get_info(Handle);

    /// <inheritdoc cref="TaskInfo.ObservationSize"/>
    public int ObservationSize => (int)Info.ObservationSize;

    /// <inheritdoc cref="TaskInfo.ActionSize"/>
    public int ActionSize => (int)Info.ActionSize;

    public IReadOnlyList<Sensor> Sensors { get; }

    internal int Players { get; }

    public Sensor Sensor(string name) =>
        Sensors.FirstOrDefault(each => each.Name == name) ?? throw new InputException(
            $"there is no sensor {name}, only {string.Join(", ", Sensors.Select(s => s.Name))}");

    /// <summary>The controls that an action works, or its choices if it is discrete.</summary>
    public string[] ActionNames() => Text.All(i => Api.fps_task_action_name(Handle, i));

    /// <inheritdoc cref="Native.fps_task_action_choices"/>
    public uint ActionChoices(uint index) => Api.fps_task_action_choices(Handle, index);

    /// <summary>Those of <see cref="Step.RewardTerms"/>.</summary>
    public string[] TermNames() => Text.All(i => Api.fps_task_term_name(Handle, i));

    /// <summary>Plays the step's actions for the task's ticks, and fills in the rest.</summary>
    public void Step(World world, Step step) =>
        step.Run(this, 1, world.IdleHandle, static (task, source, arrays) =>
            Api.fps_task_step_world(task, source, arrays));

    /// <inheritdoc cref="Step(World, Fpssim.Step)"/>
    public void Step(Batch batch, Step step) =>
        step.Run(this, batch.Worlds, batch.Handle, static (task, source, arrays) =>
            Api.fps_task_step_batch(task, source, arrays));

    /// <inheritdoc cref="Native.fps_task_reset_world"/>
    public void Reset(World world, ulong? seed = null, int level = Constants.AnyLevel) {
      ulong given = seed ?? 0;
      Api.fps_task_reset_world(Handle, world.Handle, seed.HasValue ? &given : null, level);
    }

    /// <inheritdoc cref="Native.fps_task_reset_world"/>
    public void Reset(Batch batch, ReadOnlySpan<bool> mask = default,
                      ReadOnlySpan<ulong> seeds = default, ReadOnlySpan<int> levels = default) {
      batch.RequireResets(mask, seeds, levels);
      fixed (bool* chosen = &Lists.FirstOrNull(mask))
      fixed (ulong* seed = &Lists.FirstOrNull(seeds))
      fixed (int* level = &Lists.FirstOrNull(levels))
        Api.fps_task_reset_batch(Handle, batch.Handle, (byte*)chosen, seed, level);
    }

    /// <inheritdoc cref="Native.fps_task_observe_world"/>
    public void Observe(World world, uint actor, Span<float> observation) {
      Lists.Require(observation.Length, ObservationSize, nameof(observation));
      fixed (float* first = observation)
        Api.fps_task_observe_world(Handle, world.Handle, actor, first);
    }

    /// <summary>Fills in the step's observations with what the agents sense now.</summary>
    public void Observe(Batch batch, Step step) =>
        step.Run(this, batch.Worlds, batch.Handle, static (task, source, arrays) =>
            Api.fps_task_observe_batch(task, source, arrays));

    /// <summary>
    /// A teacher: sets the step's actions to those nearest to what each agent's script, policy or
    /// brain would do next.
    /// </summary>
    public void Suggest(World world, Step step) =>
        step.Run(this, 1, world.Handle, static (task, source, arrays) =>
            Api.fps_task_suggest_world(task, source, arrays, arrays->Actions));

    /// <inheritdoc cref="Suggest(World, Fpssim.Step)"/>
    public void Suggest(Batch batch, Step step) =>
        step.Run(this, batch.Worlds, batch.Handle, static (task, source, arrays) =>
            Api.fps_task_suggest_batch(task, source, arrays, arrays->Actions));

    /// <summary>
    /// A replay as a data set, with each of its steps in place of a world. The observations are
    /// from before that step, and the final observations from after it.
    /// </summary>
    public Step Transitions(Replay replay, ReadOnlySpan<uint> players = default,
                            Action<string, double>? progress = null) {
      using var scope = new CallbackScope(progress);
      using ReplayHandle reporting = replay.WithProgress();
      var none = new Interop.Step();
      nuint count;
      fixed (uint* player = &Lists.FirstOrNull(players)) {
        none.Players = player;
        none.Agents = (uint)players.Length;
        Api.fps_task_replay(Handle, reporting, &none, null, 0, &count);
      }
      var step = new Step(this, checked((int)count), players);
      step.KeepFinalObservations();
      step.Run(this, step.Worlds, reporting, (task, source, arrays) => {
        nuint written;
        Api.fps_task_replay(task, source, arrays, arrays->Actions, (nuint)step.Worlds, &written);
      });
      return step;
    }
  }
}
