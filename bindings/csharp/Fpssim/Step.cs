using System;
using Fpssim.Interop;

namespace Fpssim {
  /// <summary>
  /// The arrays that a task's steps read and write, made once. All but <see cref="Restarted"/> have
  /// a row for each agent of each world, world after world.
  /// </summary>
  public sealed unsafe class Step {
    private readonly Task task;
    private readonly int observationSize;
    private readonly uint[] players;
    private readonly float[] actions, observations;
    private readonly double[] rewards, rewardTerms;
    private readonly bool[] control, terminated, truncated, restarted;
    private readonly Ending[] endings;
    private float[] finalObservations = Array.Empty<float>();
    private Autoreset autoreset;

    /// <param name="task">The only one that can use it.</param>
    /// <param name="worlds">Of a batch, or 1 for a world.</param>
    /// <param name="players">Which player each agent is. By default, every player is one.</param>
    public Step(Task task, int worlds = 1, ReadOnlySpan<uint> players = default) {
      TaskInfo info = task.Info;
      (this.task, observationSize) = (task, (int)info.ObservationSize);
      this.players = players.IsEmpty ? new uint[task.Players] : players.ToArray();
      for (uint i = 0; players.IsEmpty && i < Agents; ++i) this.players[i] = i;
      Worlds = (int)Lists.Count(worlds, nameof(worlds));
      long rows = (long)Worlds * Agents;
      actions = new float[rows * info.ActionSize];
      observations = new float[rows * observationSize];
      rewards = new double[rows];
      rewardTerms = new double[rows * info.RewardTerms];
      (control, terminated, truncated) = (new bool[rows], new bool[rows], new bool[rows]);
      restarted = new bool[Worlds];
      endings = new Ending[rows];
      Control.Fill(true);
    }

    internal delegate void Call<in TSource>(TaskHandle task, TSource source, Interop.Step* arrays);

    public int Worlds { get; }
    public int Agents => players.Length;

    public Autoreset Autoreset {
      get => autoreset;
      set {
        autoreset = value;
        if (value == Autoreset.SameStep) KeepFinalObservations();
      }
    }

    /// <inheritdoc cref="Interop.Step.MaxEpisodeSteps"/>
    public uint MaxEpisodeSteps { get; set; }

    /// <summary>For the caller to fill. Choices are whole numbers.</summary>
    public Span<float> Actions => actions;

    /// <summary>An agent with false here ignores its action, and follows its brain.</summary>
    public Span<bool> Control => control;

    public ReadOnlySpan<float> Observations => observations;
    public ReadOnlySpan<double> Rewards => rewards;

    /// <inheritdoc cref="Interop.Step.RewardTerms"/>
    public ReadOnlySpan<double> RewardTerms => rewardTerms;

    /// <inheritdoc cref="Interop.Step.Terminated"/>
    public ReadOnlySpan<bool> Terminated => terminated;

    /// <inheritdoc cref="Interop.Step.Truncated"/>
    public ReadOnlySpan<bool> Truncated => truncated;

    /// <inheritdoc cref="Interop.Step.Restarted"/>
    public ReadOnlySpan<bool> Restarted => restarted;

    /// <inheritdoc cref="Interop.Step.FinalObservations"/>
    public ReadOnlySpan<float> FinalObservations => finalObservations;

    public ReadOnlySpan<Ending> Endings => endings;

    /// <summary>One row of <see cref="Observations"/>.</summary>
    public ReadOnlySpan<float> Observation(int world = 0, int agent = 0) {
      if ((uint)world >= Worlds || (uint)agent >= Agents)
        throw new InputException($"the step has no agent {agent} in a world {world}");
      return Observations.Slice((world * Agents + agent) * observationSize, observationSize);
    }

    internal void KeepFinalObservations() {
      if (finalObservations.Length == 0) finalObservations = new float[observations.Length];
    }

    /// <summary>Pins the arrays for a call. A static <c>call</c> makes no garbage.</summary>
    internal void Run<TSource>(Task caller, int worlds, TSource source, Call<TSource> call) {
      if (caller != task) throw new InputException("the step was made for another task");
      if (worlds != Worlds)
        throw new InputException($"the step was made for {Worlds} worlds, and not {worlds}");
      fixed (uint* player = players)
      fixed (float* action = actions, observation = observations, final = finalObservations)
      fixed (double* reward = rewards, term = rewardTerms)
      fixed (bool* controlled = control, over = terminated, cut = truncated, reset = restarted)
      fixed (Ending* ending = endings) {
        var arrays = new Interop.Step {
          Players = player,
          Agents = (uint)Agents,
          Autoreset = autoreset,
          Actions = action,
          Observations = observation,
          Rewards = reward,
          RewardTerms = term,
          Terminated = (byte*)over,
          Truncated = (byte*)cut,
          Restarted = (byte*)reset,
          FinalObservations = final,
          Endings = ending,
          EndingStride = (uint)sizeof(Ending),
          MaxEpisodeSteps = MaxEpisodeSteps,
          Control = (byte*)controlled,
        };
        call(task.Handle, source, &arrays);
      }
    }
  }
}
