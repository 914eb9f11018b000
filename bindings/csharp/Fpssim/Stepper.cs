using System;
using Fpssim.Interop;

namespace Fpssim {
  /// <summary>Turns uneven frames into the ticks of one world, on that world's thread.</summary>
  /// <remarks>
  /// A span that it gives is its own buffer, which the next read of the same list overwrites.
  /// </remarks>
  public sealed unsafe class Stepper : Resource<StepperHandle> {
    private readonly Action<World>? afterTick;
    private Event[] events = Array.Empty<Event>();
    private Actor[] actors = Array.Empty<Actor>();
    private Object[] objects = Array.Empty<Object>();
    private Projectile[] projectiles = Array.Empty<Projectile>();

    /// <param name="world">It stays the caller's to dispose of.</param>
    /// <param name="afterTick">
    /// Is called after every tick. It may read and edit the world, but not step it. If it throws,
    /// the frame is finished, and then <c>Advance</c> throws that exception.
    /// </param>
    /// <param name="maxTicks">In one frame, so that a stall is dropped; 0 means 15.</param>
    public Stepper(World world, Action<World>? afterTick = null, uint maxTicks = 0)
        : base(Create(afterTick != null, maxTicks)) {
      World = world ?? throw new ArgumentNullException(nameof(world));
      this.afterTick = afterTick;
    }

    public World World { get; }

    /// <inheritdoc cref="Native.fps_stepper_events"/>
    public ReadOnlySpan<Event> Events => Api.fps_stepper_events(Handle, ref events);

    /// <inheritdoc cref="Native.fps_stepper_actors"/>
    public ReadOnlySpan<Actor> Actors => Api.fps_stepper_actors(Handle, World.Handle, ref actors);

    public ReadOnlySpan<Object> Objects =>
        Api.fps_stepper_objects(Handle, World.Handle, ref objects);

    public ReadOnlySpan<Projectile> Projectiles =>
        Api.fps_stepper_projectiles(Handle, World.Handle, ref projectiles);

    /// <summary>Lets <c>seconds</c> pass, with this frame's input of the first player.</summary>
    public Frame Advance(double seconds, Input input) =>
        Advance(seconds, new ReadOnlySpan<Input>(&input, 1));

    /// <inheritdoc cref="Native.fps_stepper_advance"/>
    public Frame Advance(double seconds, ReadOnlySpan<Input> inputs = default,
                         ReadOnlySpan<uint> actors = default) {
      Lists.RequireOrEmpty(actors.Length, inputs.Length, nameof(actors));
      var count = (nuint)inputs.Length;
      using var scope = new CallbackScope(this, World, afterTick);
      fixed (Input* first = &Lists.FirstOrNull(inputs))
      fixed (uint* ids = &Lists.FirstOrNull(actors))
        return Api.fps_stepper_advance(Handle, World.Handle, seconds, first, ids, count);
    }

    private static StepperHandle Create(bool callsBack, uint maxTicks) {
      var options = new StepperOptions {
        MaxTicks = maxTicks,
        AfterTick = callsBack ? CallbackScope.AfterTickPointer : default,
      };
      return Api.fps_stepper_create(&options);
    }
  }
}
