using System;
using Fpssim.Interop;

namespace Fpssim {
  // Edits are part of the state, and of a recording.
  public sealed unsafe partial class World {
    /// <summary>Runs a statement of the triggers' language, such as "heal('hero', 5)".</summary>
    public void Run(string statement) => Api.fps_world_run(Handle, statement);

    /// <summary>Gives the new actor's id. Without a name, it is called archetype#id.</summary>
    public uint Spawn(string archetype, Placement placement, string? name = null,
                      int team = Constants.ArchetypeTeam) {
      uint actor;
      Api.fps_world_spawn(Handle, archetype, name, team, &placement, &actor);
      return actor;
    }

    public uint Spawn(string archetype, Point position, string? name = null,
                      int team = Constants.ArchetypeTeam) =>
        Spawn(archetype, new Placement { Position = position }, name, team);

    public void Teleport(uint actor, Placement placement) =>
        Api.fps_world_teleport(Handle, actor, &placement);

    public void Teleport(uint actor, Point position) =>
        Teleport(actor, new Placement { Position = position });

    /// <inheritdoc cref="Native.fps_world_damage"/>
    public void Damage(uint actor, float amount, uint other = 0) =>
        Api.fps_world_damage(Handle, actor, amount, other);

    /// <inheritdoc cref="Native.fps_world_remove"/>
    public void Remove(uint actor) => Api.fps_world_remove(Handle, actor);

    /// <inheritdoc cref="Native.fps_world_set"/>
    public void Set(uint actor, string parameter, string json) =>
        Api.fps_world_set(Handle, actor, parameter, json);

    public void Set(uint actor, string parameter, double value) =>
        Set(actor, parameter, FormattableString.Invariant($"{value:G17}"));

    public void Set(uint actor, string parameter, bool value) =>
        Set(actor, parameter, value ? "true" : "false");

    public void SetBrainState(uint actor, string state) =>
        Api.fps_world_set_brain_state(Handle, actor, state);

    public void Heal(uint actor, float amount) => Api.fps_world_heal(Handle, actor, amount);

    /// <inheritdoc cref="Native.fps_world_give"/>
    public void Give(uint actor, string weapon) => Api.fps_world_give(Handle, actor, weapon);

    public void Push(uint actor, Point velocity) => Api.fps_world_push(Handle, actor, &velocity);
    public void Respawn(uint actor) => Api.fps_world_respawn(Handle, actor);
    public void SetTeam(uint actor, int team) => Api.fps_world_set_team(Handle, actor, team);
    public void AddScore(int team, int points) => Api.fps_world_add_score(Handle, team, points);

    /// <inheritdoc cref="Native.fps_world_end"/>
    public void End(int winner = Constants.NoTeam) => Api.fps_world_end(Handle, winner);

    public void Open(string platform) => Api.fps_world_open(Handle, platform);
    public void Close(string platform) => Api.fps_world_close(Handle, platform);

    /// <inheritdoc cref="Native.fps_world_move_platform"/>
    public void MovePlatform(string platform, Point position, double seconds = 0) =>
        Api.fps_world_move_platform(Handle, platform, &position, seconds);

    public void Enable(string name) => Api.fps_world_enable(Handle, name);
    public void Disable(string name) => Api.fps_world_disable(Handle, name);

    /// <summary>Makes a copy of the object whose name is <c>like</c>.</summary>
    public void SpawnObject(string like, Point position) =>
        Api.fps_world_spawn_object(Handle, like, &position);

    /// <inheritdoc cref="Native.fps_world_order"/>
    public void Order(uint actor, string? action, uint target = 0, Point? position = null) {
      Point given = position ?? default;
      Api.fps_world_order(Handle, actor, action, target, position.HasValue ? &given : null);
    }

    public void Signal(string name, uint actor = 0, float amount = 0) =>
        Api.fps_world_signal(Handle, name, actor, amount);

    /// <summary><c>owner</c> is a team or an actor's id, as <c>scope</c> says.</summary>
    public void SetVariable(string name, double value, Scope scope = Scope.World, int owner = 0) =>
        Api.fps_world_set_variable(Handle, (uint)scope, owner, name, value);

    public void SetUserBytes(ReadOnlySpan<byte> data, uint offset = 0) {
      fixed (byte* bytes = &Lists.FirstOrNull(data))
        Api.fps_world_set_user_bytes(Handle, offset, bytes, (nuint)data.Length);
    }
  }
}
