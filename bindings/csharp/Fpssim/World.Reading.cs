using System;
using Fpssim.Interop;

namespace Fpssim {
  public sealed unsafe partial class World {
    private Event[] events = Array.Empty<Event>();
    private Actor[] actors = Array.Empty<Actor>();
    private Object[] objects = Array.Empty<Object>();
    private Projectile[] projectiles = Array.Empty<Projectile>();
    private PowerUp[] powerUps = Array.Empty<PowerUp>();
    private Effect[] effects = Array.Empty<Effect>();
    private Score[] scores = Array.Empty<Score>();
    private Drawing[] drawings = Array.Empty<Drawing>();
    private double[] variables = Array.Empty<double>();
    private byte[] userBytes = Array.Empty<byte>();

    public WorldInfo Info => Api.fps_world_get_info(Handle);

    /// <inheritdoc cref="WorldInfo.Tick"/>
    public uint Tick => Info.Tick;

    /// <inheritdoc cref="WorldInfo.Status"/>
    public GameStatus Status => Info.Status;

    /// <inheritdoc cref="Native.fps_world_events"/>
    public ReadOnlySpan<Event> Events => Api.fps_world_events(Handle, ref events);

    /// <inheritdoc cref="Native.fps_world_actors"/>
    public ReadOnlySpan<Actor> Actors => Api.fps_world_actors(Handle, ref actors);

    /// <inheritdoc cref="Native.fps_world_objects"/>
    public ReadOnlySpan<Object> Objects => Api.fps_world_objects(Handle, ref objects);

    public ReadOnlySpan<Projectile> Projectiles =>
        Api.fps_world_projectiles(Handle, ref projectiles);

    public ReadOnlySpan<PowerUp> PowerUps => Api.fps_world_power_ups(Handle, ref powerUps);
    public ReadOnlySpan<Effect> Effects => Api.fps_world_effects(Handle, ref effects);
    public ReadOnlySpan<Score> Scores => Api.fps_world_scores(Handle, ref scores);

    /// <summary>The host's own part of the state, of <c>capacity.user_bytes</c>.</summary>
    public ReadOnlySpan<byte> UserBytes => Api.fps_world_user_bytes(Handle, ref userBytes);

    /// <summary>The id of the actor with that name.</summary>
    public uint FindActor(string name) {
      uint actor;
      Api.fps_world_find_actor(Handle, name, &actor);
      return actor;
    }

    /// <inheritdoc cref="Native.fps_world_actor"/>
    public Actor Actor(uint actor) => Api.fps_world_actor(Handle, actor);

    public Actor Actor(string name) => Actor(FindActor(name));
    public string? ActorName(uint actor) => Api.fps_world_actor_name(Handle, actor);
    public Hud Hud(uint actor) => Api.fps_world_hud(Handle, actor);

    /// <inheritdoc cref="Native.fps_world_transform"/>
    public Transform Transform(Actor actor, Part part, Axes axes) =>
        Api.fps_world_transform(Handle, &actor, (uint)part, (uint)axes);

    /// <inheritdoc cref="Native.fps_world_variables"/>
    public ReadOnlySpan<double> Variables(Scope scope = Scope.World, int owner = 0) =>
        Api.fps_world_variables(Handle, (uint)scope, owner, ref variables);

    /// <inheritdoc cref="Native.fps_world_evaluate"/>
    public double Evaluate(string expression) {
      double value;
      Api.fps_world_evaluate(Handle, expression, &value);
      return value;
    }

    /// <summary><c>kinds</c> is a sum of flags such as <see cref="Constants.DrawRoute"/>.</summary>
    public ReadOnlySpan<Drawing> DebugDraw(uint kinds = Constants.DrawAll) =>
        Api.fps_world_debug_draw(Handle, kinds, ref drawings);
  }
}
