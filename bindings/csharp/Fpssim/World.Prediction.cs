using System;
using Fpssim.Interop;

namespace Fpssim {
  // A server gets an actor's state, and a client sets it and steps that actor alone.
  public sealed unsafe partial class World {
    private byte[] actorState = Array.Empty<byte>();

    /// <summary>
    /// All that the actor's own next ticks depend on. Equal states give equal bytes. With
    /// <c>objects</c>, it also holds the props, platforms and zones.
    /// </summary>
    public ReadOnlySpan<byte> ActorState(uint actor, bool objects = false) {
      uint flags = objects ? Constants.WithObjects : 0;
      return Api.fps_world_actor_state(Handle, actor, flags, ref actorState);
    }

    /// <summary>
    /// Makes that actor as it was, with the world's tick and seed, and gives its id. The bytes need
    /// not be trusted.
    /// </summary>
    public uint SetActorState(ReadOnlySpan<byte> state) {
      uint actor;
      fixed (byte* bytes = &Lists.First(state))
        Api.fps_world_set_actor_state(Handle, bytes, (nuint)state.Length, &actor);
      return actor;
    }

    /// <summary>
    /// One tick for this actor and the platforms alone. The events tell what it would do to others,
    /// but they stay as they are.
    /// </summary>
    public ReadOnlySpan<Event> StepActor(uint actor, Input input) {
      Api.fps_world_step_actor(IdleHandle, actor, &input);
      return Events;
    }
  }
}
